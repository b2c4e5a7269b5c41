"""Lists the files of an installed box, and plans the steps that install or remove them."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tablebox import paths
from tablebox.config import settings_file
from tablebox.config.settings import Settings
from tablebox.config.template import template
from tablebox.errors import BadInput
from tablebox.games.catalogue import SETTING_KEYS
from tablebox.paths import shipped_folder
from tablebox.pi import board, config_txt, header, steps
from tablebox.pi.steps import Step

USER = "tablebox"
SCRIPT = "sudo sh systemd/install.sh"
HOME = Path("/opt/tablebox")
RELEASES = HOME / "releases"  # systemd/install.sh builds each venv here
CURRENT = HOME / "current"
BACKUP = config_txt.PATH.with_name("config-before-tablebox.txt")
RESTART_NEEDED = Path("/run/tablebox-restart-needed")  # gone after a boot, like all of /run
CARD_FOLDER = config_txt.PATH.with_name("tablebox-install")  # what `prepare-card` adds
FAILURE_NOTE = config_txt.PATH.with_name("tablebox-install-failed.txt")
RESTORE_NOTE = config_txt.PATH.with_name("tablebox-restore-failed.txt")
_UNFINISHED = HOME / "unfinished"  # files have changed, and systemd has not yet been told
_UNITS = Path("/etc/systemd/system")
UNIT = _UNITS / "tablebox.service"
_USERS = Path("/etc/sysusers.d/tablebox.conf")
ENABLED = _UNITS / "multi-user.target.wants/tablebox.service"
_REFIT = _UNITS / "tablebox-refit.service"
_REFIT_ENABLED = ENABLED.with_name(_REFIT.name)
_FIRST_BOOT_FILES = (
    _UNITS / "multi-user.target.wants/tablebox-first-boot.service",
    _UNITS / "tablebox-first-boot.service",
    FAILURE_NOTE,
    CARD_FOLDER,
)
_DEVICE_KINDS = ("gpio", "spidev", "pwm", "leds")  # those of systemd/tablebox.rules
_COMMAND = Path("/usr/local/bin/tablebox")
_CACHE = Path("/var/cache/tablebox")  # only the first release made it
_CLOUD_INIT_OFF = Path("/etc/cloud/cloud-init.disabled")
_CLOUD_INIT_OFF_TEXT = b"Written by `tablebox install`, because cloud-init slows every boot.\n"

# Where each file of systemd/ goes.
_FILES = {
    _USERS: "tablebox.sysusers",
    Path("/etc/udev/rules.d/60-tablebox.rules"): "tablebox.rules",
    _UNITS / "tablebox-poweroff.service": "tablebox-poweroff.service",
    _UNITS / "tablebox-poweroff.path": "tablebox-poweroff.path",
    _UNITS / "tablebox-backup@.service": "tablebox-backup@.service",
    _UNITS / "tablebox-backup.socket": "tablebox-backup.socket",
    _UNITS / "tablebox-restore.service": "tablebox-restore.service",
    _REFIT: "tablebox-refit.service",
    UNIT: "tablebox.service",
}
# A system that came on a prepared card is only a box, and its off switch is the plug. These keep
# it from writing to the card by itself, and from asking for a user's name.
_CARD_FILES = {
    _UNITS / "timer.d/tablebox.conf": "quiet/never-start.conf",
    _UNITS / "cron.service.d/tablebox.conf": "quiet/never-start.conf",
    _UNITS / "dphys-swapfile.service.d/tablebox.conf": "quiet/never-start.conf",
    _UNITS / "userconfig.service.d/tablebox.conf": "quiet/userconfig.conf",
    Path("/etc/systemd/journald.conf.d/tablebox.conf"): "quiet/journald.conf",
    Path("/etc/systemd/timesyncd.conf.d/tablebox.conf"): "quiet/timesyncd.conf",
    Path("/etc/rpi/swap.conf.d/tablebox.conf"): "quiet/swap.conf",
}
_LINKS = {_COMMAND: CURRENT / "bin/tablebox", _REFIT_ENABLED: _REFIT, ENABLED: UNIT}


@dataclass(frozen=True)
class Target:
    """The system to install into. `target / path` is where an absolute path lies in it."""

    root: Path
    live: bool  # True for the running system; False for a folder, where no command is run

    def __truediv__(self, path: Path) -> Path:
        return self.root / path.relative_to("/")


@contextmanager
def opened(root: Path | None, *, dry_run: bool) -> Iterator[Target]:
    """Yields the folder `root`, or else the running system, which must be a Pi under sudo."""
    if root is None and not dry_run:
        if board.model() is None:
            raise BadInput("this is not a Raspberry Pi (`--root DIR` works on a folder instead)")
        if os.geteuid() != 0:
            raise BadInput("this changes the system: run it again with sudo")
    with steps.file_errors_as_bad_input():
        yield Target((root or Path("/")).resolve(), live=root is None)


def running_release(target: Target) -> Path | None:
    """Returns the venv that this process runs from, if systemd/install.sh built it."""
    venv = Path(sys.prefix).resolve()
    return venv if venv.parent == (target / RELEASES).resolve() else None


def install(target: Target, release: Path | None, *, i2s_speaker: bool | None) -> list[Step]:
    """Returns the steps left to install `release`. `i2s_speaker` None keeps the last choice."""
    config = target / config_txt.PATH
    if not config.is_file() and (config.parent.parent / config.name).is_file():
        raise BadInput(f"there is no {config}: it needs Bookworm or newer, with that mounted")
    settings, model = target / paths.SERVICE_CONFIG, board.model(target.root)
    boot = boot_config(config.parent, settings, model, i2s_speaker=i2s_speaker)
    # The boot partition comes first: it is the likeliest to be full or read-only.
    plan = [*boot, *settings_template(settings)]
    plan += _system_files(target, release)
    if target.live and (plan or (target / _UNFINISHED).exists()):
        plan = _with_systemd_told(target, plan, boot_changes=bool(boot))
    plan += _switch_cloud_init_off(target)
    if release and (target / RELEASES).is_dir():
        for other in sorted((target / RELEASES).iterdir()):
            if other.name != release.name:
                plan += steps.remove(other)
    return plan


def boot_config(
    drive: Path, settings: Path, model: str | None, *, i2s_speaker: bool | None
) -> list[Step]:
    """Returns the steps that bring our block in the boot drive's config.txt up to date."""
    config, backup = drive / config_txt.PATH.name, drive / BACKUP.name
    old = config_txt.read(config) if config.is_file() else ""
    if i2s_speaker is None:
        i2s_speaker = config_txt.has_i2s_speaker(old)
    without = header.parts_to_leave_out(config, _settings(settings), model).keys()
    new = config_txt.with_block(old, i2s_speaker=i2s_speaker, without=without, backup=_read(backup))
    plan = list(steps.write(config, new.encode("latin-1")))
    if plan and old and not backup.exists():
        plan[:0] = steps.write(backup, config_txt.without_block(old).encode("latin-1"))
    return plan


def settings_template(path: Path) -> Iterator[Step]:
    """Yields the step that writes the commented settings file, unless there is one."""
    if not path.exists():
        yield from steps.write(path, template(SETTING_KEYS).encode())


def parts_to_leave_out(target: Target) -> dict[config_txt.KernelPart, str]:
    """Returns the parts that get no lines in config.txt, each with the reason."""
    settings = _settings(target / paths.SERVICE_CONFIG)
    return header.parts_to_leave_out(target / config_txt.PATH, settings, board.model(target.root))


def _settings(path: Path) -> Settings | None:
    """Returns None for a file with a mistake."""
    try:
        return settings_file.read(path, SETTING_KEYS) if path.exists() else Settings()
    except BadInput:
        return None


def _read(path: Path) -> str:
    return path.read_bytes().decode("latin-1") if path.is_file() else ""


def _switch_cloud_init_off(target: Target) -> Iterator[Step]:
    # Until it has finished once, it has yet to apply what Imager set.
    has_finished = any(target.root.glob("var/lib/cloud/instances/*/boot-finished"))
    if has_finished and not (target / _CLOUD_INIT_OFF).exists():
        yield from steps.write(target / _CLOUD_INIT_OFF, _CLOUD_INIT_OFF_TEXT)


def _system_files(target: Target, release: Path | None) -> Iterator[Step]:
    shipped = shipped_folder("systemd")
    from_card = _CARD_FILES if (target / CARD_FOLDER).is_dir() else {}
    for path, name in (_FILES | from_card).items():
        yield from steps.write(target / path, steps.unix_text(shipped / name))
    if release:
        yield from steps.link(target / CURRENT, Path(RELEASES.name, release.name))
    for path, destination in _LINKS.items():
        yield from steps.link(target / path, destination)


def _with_systemd_told(target: Target, changes: list[Step], *, boot_changes: bool) -> list[Step]:
    """Wraps the changes in the steps that make the running system take them up."""
    notes = [_UNFINISHED, RESTART_NEEDED] if boot_changes else [_UNFINISHED]
    # Started before the reboot, a new box would find no strip, and would hide what we print.
    start = "try-restart" if boot_changes or (target / RESTART_NEEDED).exists() else "restart"
    return [
        *(Step("", partial(steps.replace, target / note, b"")) for note in notes),
        *changes,
        steps.run("systemd-sysusers", str(_USERS)),
        steps.run("udevadm", "control", "--reload"),
        steps.run("udevadm", "trigger", "--settle", *(f"-s{kind}" for kind in _DEVICE_KINDS)),
        steps.run("systemctl", "daemon-reload"),
        steps.run("systemctl", start, "tablebox", advice="`journalctl -u tablebox -e` says why"),
        Step("", (target / _UNFINISHED).unlink),
    ]


def _cancel_card_install(target: Target) -> Iterator[Step]:
    """Yields the steps that keep a failed install from the card from being tried again."""
    cmdline = target / config_txt.PATH.with_name("cmdline.txt")
    # Only that script takes our words out of cmdline.txt.
    if not (cmdline.is_file() and CARD_FOLDER.name.encode() in cmdline.read_bytes()):
        for path in _FIRST_BOOT_FILES:
            yield from steps.remove(target / path)


def uninstall(target: Target) -> list[Step]:
    """Returns the steps that remove the box. The games, their user and the settings stay."""
    plan: list[Step] = []
    if target.live:
        for unit in ("tablebox.service", "tablebox-poweroff.path", "tablebox-backup.socket"):
            if (target / (_UNITS / unit)).exists():
                plan.append(steps.run("systemctl", "stop", unit))
    config, backup = target / config_txt.PATH, target / BACKUP
    if config.is_file():
        restored = config_txt.without_block(config_txt.read(config), _read(backup))
        plan += steps.write(config, restored.encode("latin-1"))
        if _read(backup) == restored:
            plan += steps.remove(backup)
    off = target / _CLOUD_INIT_OFF
    if off.is_file() and off.read_bytes() == _CLOUD_INIT_OFF_TEXT:
        plan += steps.remove(off)
    for path in (ENABLED, _REFIT_ENABLED, *_FILES, *_CARD_FILES, _CACHE):
        plan += steps.remove(target / path)
    plan += _cancel_card_install(target)
    if target.live and plan:
        plan.append(steps.run("systemctl", "daemon-reload"))
    # The program goes last, so that a run which fails can be repeated.
    return [*plan, *steps.remove(target / _COMMAND), *steps.remove(target / HOME)]
