"""Checks the screen and the speaker."""

from tablebox.devices.audio import sound_cards
from tablebox.devices.screens import connectors, fbtft
from tablebox.pi import config_txt
from tablebox.pi.checks.context import CheckContext, CheckFailed, Skipped


def _needs_the_screen(pi: CheckContext) -> None:
    if pi.settings.display.kind in ("none", "window"):
        raise Skipped(f'display.kind is "{pi.settings.display.kind}"')


def pygame(pi: CheckContext) -> str:
    _needs_the_screen(pi)
    try:
        version = pi.system.load("tablebox.show.sdl").pygame.version.ver
    except ImportError as error:
        raise CheckFailed(
            f"pygame does not load: {error}", "`sudo apt install python3-pygame`"
        ) from error
    return f"version {version}"


def connected(pi: CheckContext) -> str:
    _needs_the_screen(pi)
    statuses = pi.system.find("/sys/class/drm/card*-*/status")
    sizes = {
        connectors.name(socket): pi.system.read(f"{socket}/modes").partition("\n")[0]
        for socket in (status.removesuffix("/status") for status in statuses)
        if pi.system.read(f"{socket}/status") != "disconnected"
    }
    if panel := fbtft.find(pi.system.root):
        sizes[fbtft.CONNECTOR] = (panel / "virtual_size").read_text().strip().replace(",", "x")
    if not panel and not pi.system.find("/dev/dri/card*"):
        raise CheckFailed(
            "the graphics driver is not loaded",
            f"put dtoverlay=vc4-kms-v3d under [all] in {config_txt.PATH}, and reboot",
        )
    try:
        chosen = connectors.choose(sizes, pi.settings.display.connector)
    except connectors.NoScreen as error:
        cause, _, fix = str(error).rpartition(": ")
        raise CheckFailed(cause, fix) from error
    return f"{chosen} {sizes[chosen]}".strip()


def desktop(pi: CheckContext) -> str:
    _needs_the_screen(pi)
    if pi.system.ask("systemctl", "is-active", "display-manager") == "active":
        raise CheckFailed(
            "a desktop holds the screen",
            "`sudo systemctl set-default multi-user.target`, then `sudo reboot`",
        )
    return "none holds the screen"


def speaker(pi: CheckContext) -> str:
    if pi.settings.speaker.use == "off":
        raise Skipped('speaker.use is "off"')
    cards = sound_cards.find(pi.system.root)
    names = [card.name for card in cards]
    if pi.boot.overlays_named("max98357a") and "MAX98357A" not in names:
        raise CheckFailed(
            "config.txt has the I2S amplifier, yet there is no such sound card",
            "`sudo reboot`; if it stays away, take out any other I2S overlay",
        )
    try:
        first = sound_cards.outputs_to_try(pi.settings.speaker.device, cards)[0]
    except LookupError as error:
        raise CheckFailed(str(error), "plug it in, or correct speaker.device") from error
    if cards:
        return f"sound goes to {first or 'the default card'} (cards: {', '.join(names)})"
    if pi.settings.speaker.use == "on":
        raise CheckFailed(
            "there is no sound card",
            "plug in a USB speaker, or for an amplifier run `sudo tablebox install --i2s-speaker`",
        )
    raise Skipped("there is no sound card, so only the buzzer sounds")
