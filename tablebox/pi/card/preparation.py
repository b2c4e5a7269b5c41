"""The steps that put tablebox on a card's boot drive."""

import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path

from tablebox import paths
from tablebox.config.template import template
from tablebox.errors import BadInput
from tablebox.games.catalogue import SETTING_KEYS
from tablebox.pi import installation, portable_settings, steps
from tablebox.pi.card import archive, hooks, wheels
from tablebox.pi.card.drive import BootDrive
from tablebox.pi.steps import Step

_SCRIPTS = (
    "install.sh",
    "first-boot/run.sh",
    "first-boot/tablebox-first-boot.service",
    "first-boot/enable.sh",
)
_EARLIER_SETTINGS = "tablebox-before.toml"
_SPARE_BYTES = 2_000_000  # for the small files, and the ends of clusters


def plan(drive: BootDrive, settings: Path | None, *, i2s_speaker: bool | None) -> list[Step]:
    """Returns what is left to write. None keeps the card's settings, or its amplifier."""
    on_card = drive.folder / paths.SERVICE_CONFIG.name
    theirs = _settings_files(settings, on_card) if settings else {}
    # With these lines in place from the start, the Pi needs no restart after the install.
    config_lines = installation.boot_config(
        drive.folder, settings or on_card, None, i2s_speaker=i2s_speaker
    )
    hook = list(_hook(drive))
    folder = drive.folder / installation.CARD_FOLDER.name
    ours = {folder / name: content for name, content in _program().items()}
    stale = sorted(set(folder.glob("[!.]*")) - ours.keys())
    files = {**ours, **theirs}
    _require_room(drive.folder, files, stale)
    return [
        *(step for path in stale for step in steps.remove(path)),
        *(step for path, content in files.items() for step in steps.write(path, content)),
        *(() if settings else installation.settings_template(on_card)),
        *config_lines,
        # Last, so that a full or unplugged card never starts a script that is not there.
        *hook,
    ]


def _program() -> dict[str, bytes]:
    files = {"program.zip": archive.packed(), **wheels.for_a_pi()}
    scripts = [paths.shipped_folder("systemd") / name for name in _SCRIPTS]
    return {
        **files,
        wheels.SUMS: wheels.sums(files),
        **{path.name: steps.unix_text(path) for path in scripts},
    }


def _settings_files(settings: Path, on_card: Path) -> dict[Path, bytes]:
    """The settings and their recordings, and a copy of any settings that they replace."""
    new = portable_settings.gather(settings)
    files = {on_card.parent / name: path.read_bytes() for name, path in new.recordings.items()}
    untouched = (new.content, template(SETTING_KEYS).encode())
    if on_card.is_file() and on_card.read_bytes() not in untouched:
        files[on_card.with_name(_EARLIER_SETTINGS)] = on_card.read_bytes()
    return {**files, on_card: new.content}


def _hook(drive: BootDrive) -> Iterator[Step]:
    if hooks.runs_firstrun(drive.cmdline) and drive.has("firstrun.sh"):
        name, text = "firstrun.sh", hooks.in_firstrun(drive.read("firstrun.sh"))
    else:
        name, text = "cmdline.txt", hooks.in_cmdline(drive.cmdline)
    return steps.write(drive.folder / name, text.encode(errors="surrogateescape"))


def _require_room(drive: Path, files: Mapping[Path, bytes], stale: list[Path]) -> None:
    # A file that is replaced counts in full, since the old one stays until the new one is whole.
    needed = sum(len(each) for path, each in files.items() if any(steps.write(path, each)))
    free = shutil.disk_usage(drive).free + sum(path.stat().st_size for path in stale)
    if needed and needed + _SPARE_BYTES > free:
        raise BadInput(
            f"{drive} needs {(needed + _SPARE_BYTES) // 10**6 + 1} MB of room, "
            f"and has {free // 10**6} MB: take your own files off it, and run this again"
        )
