"""Checks the power supply, the service and its files."""

from tablebox.config import settings_file
from tablebox.errors import BadInput
from tablebox.games.catalogue import SETTING_KEYS
from tablebox.pi import installation, status
from tablebox.pi.checks.context import (
    REINSTALL,
    REINSTALL_AND_REBOOT,
    SERVICE,
    CheckContext,
    CheckFailed,
    Skipped,
)

GROUPS = ("gpio", "spi", "video", "render", "input", "audio")  # as in the unit
_DEVICES = (
    "/dev/gpiochip*",
    "/dev/spidev0.0",
    "/dev/dri/card*",
    "/dev/snd/pcm*",
    "/dev/input/event*",
)
_LOW_NOW, _LOW_SINCE_BOOT = 1 << 0, 1 << 16  # bits of the firmware's get_throttled
_LEAST_FREE_MEGABYTES = 20
_ENABLE = "`sudo systemctl enable --now tablebox`"
_BETTER_SUPPLY = "use a stronger supply and a short, thick cable, or lower strip.max_milliamps"


def voltage(pi: CheckContext) -> str:
    if "pi0" in pi.family:
        # Its firmware answers all the same, and always that all is well.
        raise Skipped("a Zero cannot sense undervoltage: if it restarts, try a stronger supply")
    name, _, value = pi.system.ask("vcgencmd", "get_throttled").partition("=")
    if name == "throttled":
        flags = int(value, 16)
        if flags & (_LOW_NOW | _LOW_SINCE_BOOT):
            when = "now" if flags & _LOW_NOW else "at some time since the Pi started"
            raise CheckFailed(f"undervoltage {when}", _BETTER_SUPPLY)
        return "no undervoltage since the Pi started"
    for sensor in pi.system.find("/sys/class/hwmon/*"):
        alarm = pi.system.read(f"{sensor}/in0_lcrit_alarm")
        if pi.system.read(f"{sensor}/name") == "rpi_volt" and alarm:
            if alarm != "0":
                raise CheckFailed("undervoltage now", _BETTER_SUPPLY)
            return "no undervoltage now"
    raise Skipped("neither vcgencmd nor the kernel's sensor answers")


def settings(pi: CheckContext) -> str:
    path = pi.paths.config
    try:
        if path.exists():
            pi.settings = settings_file.read(path, SETTING_KEYS)
    except BadInput as error:
        raise CheckFailed(
            str(error), "correct that; the checks below go by the defaults"
        ) from error
    if advice := settings_file.misnamed_copy(path):
        cause, _, fix = advice.rpartition("; ")
        raise CheckFailed(cause, fix)
    return str(path) if path.exists() else f"there is no {path}, so the defaults hold"


def first_boot(pi: CheckContext) -> str:
    note = pi.boot_file(installation.FAILURE_NOTE)
    if note.is_file():
        raise CheckFailed("the install from the card has not finished", f"read {note}")
    if pi.boot_file(installation.CARD_FOLDER).is_dir():
        return "the card will install tablebox at the next boot"
    return "none is waiting on the card"


def restore(pi: CheckContext) -> str:
    note = pi.boot_file(installation.RESTORE_NOTE)
    if note.is_file():
        raise CheckFailed("a backup on the card was not restored", f"read {note}, and delete it")
    return "no backup on the card has been refused"


def restart(pi: CheckContext) -> str:
    if (pi.system / installation.RESTART_NEEDED).exists():
        raise CheckFailed(
            "the installer has changed config.txt since the Pi started", "`sudo reboot`"
        )
    return "the installer is not waiting for one"


def service(pi: CheckContext) -> str:
    if pi.boot_drive == pi.system.root:
        raise Skipped("its files are not on the boot drive")
    if not (pi.system / installation.UNIT).is_file():
        if pi.boot_file(installation.CARD_FOLDER).is_dir():
            raise Skipped("the Pi has yet to install tablebox from this card")
        raise CheckFailed("not installed", REINSTALL_AND_REBOOT)
    if not (pi.system / installation.ENABLED).is_symlink():
        raise CheckFailed("does not start at boot", _ENABLE)
    if not pi.live:
        return "starts at boot"
    if not (pi.system / installation.CURRENT / "bin/tablebox").is_file():
        raise CheckFailed(f"the program is missing from {installation.CURRENT}", REINSTALL)
    state = pi.unit(SERVICE)
    log = "`journalctl -u tablebox -e` says why"
    if state.get("UnitFileState") != "enabled":
        raise CheckFailed("does not start at boot", _ENABLE)
    if state.get("ActiveState") == "failed" or state.get("NRestarts", "0") != "0":
        raise CheckFailed("has crashed or hung since it was last started", log)
    if state.get("ActiveState") == "inactive":
        return "starts at boot; stopped for now (`sudo systemctl start tablebox`)"
    return "starts at boot; " + ("running" if state.get("ActiveState") == "active" else "starting")


def power_off(pi: CheckContext) -> str:
    if pi.unit(SERVICE).get("ActiveState") != "active":
        raise Skipped("the service is not running")
    if pi.unit("tablebox-poweroff.path").get("ActiveState") != "active":
        raise CheckFailed("the menu cannot switch the Pi off", REINSTALL_AND_REBOOT)
    return "the menu can switch the Pi off"


def parts(pi: CheckContext) -> str:
    """Passes on what the running service has found wrong."""
    state = pi.unit(SERVICE)
    if state.get("ActiveState") != "active":
        raise Skipped("the service is not running")
    if not state.get("StatusText"):
        raise Skipped("the service has not reported")
    if troubles := status.troubles(state["StatusText"]):
        raise CheckFailed(
            "\n".join(each.replace(": run `tablebox doctor`", "") for each in troubles),
            "see these lines and any failure above; `journalctl -u tablebox -e` has more",
        )
    return "the running service finds nothing wrong"


def permissions(pi: CheckContext) -> str:
    if not (pi.system / installation.UNIT).is_file():
        raise Skipped("the service is not installed")
    account = pi.system.account(installation.USER, GROUPS)
    if account is None:
        raise CheckFailed(f"there is no user {installation.USER}", "`sudo systemd-sysusers`")
    if missing := [group for group in GROUPS if group not in pi.system.groups()]:
        raise CheckFailed(f"there is no group {', '.join(missing)}", "`sudo systemd-sysusers`")
    devices = [device for pattern in _DEVICES for device in pi.system.find(pattern)]
    if shut := [device for device in devices if not account.may_use(pi.system / device)]:
        raise CheckFailed(
            f"the service may not open {', '.join(shut)}",
            f"{REINSTALL_AND_REBOOT}; if that fails, look for a rule in /etc/udev/rules.d",
        )
    return f"the service may open each device that is there ({len(devices)})"


def store(pi: CheckContext) -> str:
    mounts = [line.split() for line in pi.system.read("/proc/mounts").splitlines()]
    for _, place, kind, options, *_ in mounts:
        if place == "/" and kind == "overlay":
            raise CheckFailed(
                "the overlay file system forgets every game at power-off",
                "switch it off in `sudo raspi-config`, under Performance Options",
            )
        if place == "/" and "ro" in options.split(","):
            raise CheckFailed(
                "the SD card is read-only", "`sudo reboot`; if it stays so, replace the card"
            )
    free = pi.system.free_bytes(pi.paths.state_dir) // 1_000_000
    if free < _LEAST_FREE_MEGABYTES:
        raise CheckFailed(
            f"only {free} MB are free", "make room, for a start with `sudo apt clean`"
        )
    return f"{pi.paths.state_dir}, with {free} MB free"
