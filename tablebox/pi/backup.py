"""Backs up a family's games, players, settings and recordings, and puts them back."""

import itertools
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tablebox.config.template import template
from tablebox.config.toml_file import escaped
from tablebox.errors import BadInput, warn
from tablebox.games.catalogue import SETTING_KEYS
from tablebox.paths import Paths
from tablebox.pi import backup_file, portable_settings, steps
from tablebox.pi.backup_file import RECORDINGS, SETTINGS, STORE, Backup
from tablebox.storage import archive
from tablebox.storage.state_folder import FolderLock
from tablebox.storage.trouble import Taken


def save(paths: Paths, file: Path) -> None:
    """Works also while a box is running."""
    with _store_files(paths) as store:
        files = {**store, **_settings_files(paths.config)}
        backup_file.require_within_limits(files)
        backup_file.write(file, files)


def give_to_user(file: Path) -> None:
    """A backup is private, so under sudo it must become the user's. FAT has no owners."""
    with suppress(KeyError, OSError):
        os.chown(file, int(os.environ["SUDO_UID"]), int(os.environ["SUDO_GID"]))


@contextmanager
def box_stopped(paths: Paths) -> Iterator[None]:
    """Keeps any box from starting meanwhile. Raises BadInput if one is running."""
    try:
        with FolderLock(paths.state_dir):
            yield
    except Taken:
        how = " with `sudo systemctl stop tablebox`" if paths.installed else ""
        raise BadInput(f"the box is running: stop it{how}, and run this again") from None


def keep(paths: Paths, backup: Backup, folder: Path) -> Path | None:
    """Saves in `folder` what the backup would replace. Returns the file, if there was anything."""
    beside = {RECORDINGS + name: paths.config.parent / name for name in backup.recordings}
    files: dict[str, Path | bytes] = {name: path for name, path in beside.items() if path.is_file()}
    files |= _settings_files(paths.config)
    store = {path.name: path for path in paths.state_dir.glob(f"{STORE}*") if path.is_file()}
    if not store and files in ({}, {SETTINGS: template(SETTING_KEYS).encode()}):
        return None
    names = (folder / f"tablebox-before-restore-{number}.zip" for number in itertools.count(1))
    file = next(name for name in names if not name.exists())
    try:
        with _store_files(paths) as sound:
            backup_file.write(file, {**sound, **files})
    except BadInput:  # The store is ruined or too new, so its files are kept as they are.
        backup_file.write(file, {**store, **files})
    return file


def restore(paths: Paths, backup: Backup) -> None:
    """Call it inside `box_stopped`. After a power cut, each file is the old one or the new."""
    beside = {paths.config.parent / name: path for name, path in backup.recordings.items()}
    if backup.settings:
        beside[paths.config] = backup.settings
    for path, source in beside.items():
        steps.replace(path, source.read_bytes())
    archive.replace_store(paths, backup.store)


@contextmanager
def _store_files(paths: Paths) -> Iterator[dict[str, Path]]:
    with TemporaryDirectory() as folder:
        archive.copy_store(paths, Path(folder, STORE))
        yield {STORE: Path(folder, STORE)}


def _settings_files(path: Path) -> dict[str, Path | bytes]:
    if not path.is_file():
        return {}
    try:
        settings = portable_settings.gather(path)
    except BadInput as mistake:  # which must not keep anyone from saving the games
        warn(f"{escaped(str(mistake))}; it is saved as it is, without any recordings")
        return {SETTINGS: path}
    recordings = {RECORDINGS + name: each for name, each in settings.recordings.items()}
    return {SETTINGS: settings.content, **recordings}
