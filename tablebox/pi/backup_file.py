"""The zip that holds a backup: writing it, and checking it whole. docs/store.md has its format."""

import errno
import json
import shutil
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from tablebox.config.toml_file import MEGABYTE, brief, escaped
from tablebox.errors import BadInput
from tablebox.pi import portable_settings, steps
from tablebox.storage import database
from tablebox.storage.trouble import StoreTrouble, TooNew

MOST_MEGABYTES = 200  # it must fit twice on a boot drive of 512 MB
MOST_FILES = 10_000
STORE = "games.db"
SETTINGS = "tablebox.toml"
RECORDINGS = "recordings/"  # and then each one's path from beside the settings file

_FORMAT = 1
_MANIFEST = "tablebox-backup.json"
_METHODS = zipfile.ZIP_DEFLATED, zipfile.ZIP_STORED
_FIRST_NAME_AT = 30  # in any zip
_NO_BACKUP = "is not a backup that tablebox has made"
_LIMIT = f"a backup holds at most {MOST_MEGABYTES} MB, in {MOST_FILES} files"
# What `zipfile` and `json` raise for a damaged file.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError),
    *(ValueError, LookupError, TypeError, RuntimeError, OverflowError),
)


@dataclass(frozen=True)
class Backup:
    """One that has passed every check, unpacked."""

    store: Path
    settings: Path | None
    recordings: dict[str, Path]


def write(path: Path, files: Mapping[str, Path | bytes]) -> None:
    """Writes the zip whole or not at all, for its owner's eyes only."""
    with steps.replacing(path, 0o600) as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr(_entry(_MANIFEST), json.dumps({"format": _FORMAT, "files": list(files)}))
        for name, content in files.items():
            if isinstance(content, bytes):
                archive.writestr(_entry(name), content)
                continue
            with content.open("rb") as source, archive.open(_entry(name), "w") as target:
                shutil.copyfileobj(source, target)


def require_within_limits(files: Mapping[str, Path | bytes]) -> None:
    """Refuses to make a backup that could not be restored."""
    sizes = [len(x) if isinstance(x, bytes) else x.stat().st_size for x in files.values()]
    if _is_too_large(sizes):
        raise BadInput(f"there is too much to back up, since {_LIMIT}: remove some recordings")


def is_ours(path: Path) -> bool:
    """Whether it begins as a backup does, even if it is torn further on."""
    with path.open("rb") as file:
        start = file.read(_FIRST_NAME_AT + len(_MANIFEST))
    return start.startswith(b"PK\3\4") and start.endswith(_MANIFEST.encode())


@contextmanager
def checked(path: Path) -> Iterator[Backup]:
    """Unpacks a backup into a temporary folder. Raises BadInput unless all of it is sound."""
    name = escaped(str(path))
    if not path.is_file():
        raise BadInput(f"there is no file {name}: name the zip itself, without unpacking it")
    if path.stat().st_size > (MOST_MEGABYTES + 10) * MEGABYTE:
        raise BadInput(f"{name} is too large: {_LIMIT}")
    if not (is_ours(path) or zipfile.is_zipfile(path)):
        raise BadInput(f"{name} {_NO_BACKUP}")
    with TemporaryDirectory() as folder:
        try:
            files = _unpacked(path, Path(folder))
            database.check_file(files[STORE])
        except TooNew:
            raise BadInput(f"{name} is from a newer tablebox: upgrade this one first") from None
        except BadInput as error:
            raise BadInput(f"{name} {error}") from None
        except (StoreTrouble, *_DAMAGE) as error:
            if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
                raise
            raise BadInput(f"{name} is damaged or cut short: copy it again") from None
        store, settings = files.pop(STORE), files.pop(SETTINGS, None)
        yield Backup(store, settings, {x.removeprefix(RECORDINGS): files[x] for x in files})


def _unpacked(path: Path, folder: Path) -> dict[str, Path]:
    """Goes by the manifest, since a computer that zips a backup anew adds folders and files."""
    with zipfile.ZipFile(path) as archive:
        manifests = [x for x in archive.infolist() if x.filename.split("/")[-1] == _MANIFEST]
        if len(manifests) > 1:
            raise BadInput("holds several backups: give one at a time")
        if not (manifests or is_ours(path)):
            raise BadInput(_NO_BACKUP)
        # `zipfile` never reads more than the size that an entry states.
        if manifests[0].file_size > 5 * MEGABYTE:
            raise BadInput(f"is too large: {_LIMIT}")
        if any(each.compress_type not in _METHODS for each in archive.infolist()):
            raise ValueError("only these methods are unpacked a piece at a time")
        about = json.loads(archive.read(manifests[0]))
        if about["format"] > _FORMAT:
            raise TooNew
        inside = manifests[0].filename.removesuffix(_MANIFEST)
        entries = {name: archive.getinfo(inside + name) for name in about["files"]}
        if _is_too_large([each.file_size for each in entries.values()]):
            raise BadInput(f"is too large: {_LIMIT}")
        files = {}
        for number, (name, entry) in enumerate(entries.items()):
            if not _belongs(name):
                raise BadInput(f"holds {brief(name)}, which is no part of a backup")
            files[name] = folder / str(number)
            with archive.open(entry) as source, files[name].open("wb") as target:
                shutil.copyfileobj(source, target)
    return files


def _belongs(name: str) -> bool:
    if name.startswith(RECORDINGS):
        return portable_settings.is_recording(name.removeprefix(RECORDINGS))
    return name in (STORE, SETTINGS)


def _is_too_large(sizes: list[int]) -> bool:
    return len(sizes) > MOST_FILES or sum(sizes) > MOST_MEGABYTES * MEGABYTE


def _entry(name: str) -> zipfile.ZipInfo:
    """It has no date, since a Pi may not know it."""
    entry = zipfile.ZipInfo(name)
    entry.compress_type, entry.external_attr = zipfile.ZIP_DEFLATED, 0o600 << 16
    return entry
