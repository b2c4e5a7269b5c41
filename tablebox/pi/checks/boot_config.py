"""Checks config.txt: that it sets up what the box needs, and leaves the box's pins alone."""

from tablebox.config import wiring
from tablebox.pi import config_txt, header, overlays
from tablebox.pi.checks.context import REINSTALL_AND_REBOOT, CheckContext, CheckFailed, Skipped
from tablebox.pi.config_txt import KernelPart

_LEAST_HOLD_MILLIS = 1000
_USUAL_HOLD_MILLIS = 100  # gpio-shutdown's own default
_STRIP_CLOCK_PIN = 11


def pins(pi: CheckContext) -> str:
    ours, on_pi5 = _other_pins(pi) | header.pins_in_use(pi.settings), "pi5" in pi.family
    clashes, losers = [], set()
    for line, taken in header.taken(pi.boot, on_pi5=on_pi5):
        if lost := [
            pin for pin in sorted(taken & ours.keys()) if not header.sets_up(line, ours[pin])
        ]:
            each = (f"header pin {wiring.header_pin(pin)} from {ours[pin]}" for pin in lost)
            clashes.append(f"{line} takes {', '.join(each)}")
            losers |= {ours[pin] for pin in lost}
    if clashes:
        raise CheckFailed("\n".join(clashes), _ways_out(pi, losers))
    if unknown := header.unknown_overlays(pi.boot, on_pi5=on_pi5):
        raise Skipped(f"cannot tell which pins are taken by {', '.join(unknown)}")
    return "nothing in config.txt takes one of ours"


def _ways_out(pi: CheckContext, losers: set[str]) -> str:
    ways = ["take that out of config.txt and reboot"]
    if pi.live and pi.refitted_config() != pi.config_text():
        ways.insert(0, "`sudo tablebox install` and `sudo reboot` drop our own lines that clash")
    if KernelPart.STRIP in losers:
        ways.append('do without the strip: kind = "none" under [strip]')
    if losers & set(header.pins_in_use(pi.settings).values()):
        ways.append('under [pins] choose another pin, or backend = "none" for USB buttons alone')
    return ";\nor ".join(ways)


def _other_pins(pi: CheckContext) -> dict[int, str]:
    """Returns the pins that the kernel drives for the box."""
    ours: dict[int, str] = {}
    for overlay in pi.boot.overlays_named("gpio-shutdown"):
        ours |= dict.fromkeys(overlays.pins_of(overlay, on_pi5=False), KernelPart.POWER_BUTTON)
    if pi.settings.strip.kind != "none":
        ours[wiring.STRIP_DATA_PIN] = KernelPart.STRIP
    if pi.settings.strip.kind not in ("none", "ws2812b"):
        ours[_STRIP_CLOCK_PIN] = KernelPart.STRIP
    if pi.boot.overlays_named("max98357a"):
        ours |= dict.fromkeys(overlays.I2S, KernelPart.AMPLIFIER)
    return ours


def power_button(pi: CheckContext) -> str:
    # A later line for the same pin replaces an earlier one.
    holds = {
        frozenset(overlays.pins_of(overlay, on_pi5=False)): overlay.number("debounce")
        for overlay in pi.boot.overlays_named("gpio-shutdown")
    }
    if not holds and "pi5" in pi.family:
        return "a Pi 5 has its own"
    if not holds:
        pi.skip_if_left_out(KernelPart.POWER_BUTTON)
        raise CheckFailed("config.txt has no dtoverlay=gpio-shutdown", REINSTALL_AND_REBOOT)
    hold = min(_USUAL_HOLD_MILLIS if each is None else each for each in holds.values())
    if hold < _LEAST_HOLD_MILLIS:
        raise CheckFailed(f"a brush of {hold} ms shuts the Pi down", restore_block(pi))
    return f"shuts the Pi down when held for {hold / 1000:g} s"


def core_clock(pi: CheckContext) -> str:
    if pi.settings.strip.kind != "ws2812b":
        raise Skipped("it matters only to a WS2812B strip")
    pi.skip_if_left_out(KernelPart.STRIP)
    for family, wanted in config_txt.STEADY_CLOCK.items():
        if family not in pi.family:
            continue
        lines = " and ".join(f"{key}={value}" for key, value in wanted.items())
        if any(pi.boot.values.get(key) != value for key, value in wanted.items()):
            raise CheckFailed(f"without {lines} the strip can turn white", restore_block(pi))
        if family == "pi4" and pi.boot.values.get("hdmi_enable_4kp60") == "1":
            raise CheckFailed(
                "hdmi_enable_4kp60=1 needs a faster core clock than the strip is timed for",
                "take that out of config.txt and reboot",
            )
        return "held steady for the strip"
    return "needs no setting on this board"


def restore_block(pi: CheckContext) -> str:
    """Returns the fix for a setting of our block that is missing or overridden."""
    if pi.has_block():
        return f"take out what overrides our block in config.txt, or {REINSTALL_AND_REBOOT}"
    return REINSTALL_AND_REBOOT
