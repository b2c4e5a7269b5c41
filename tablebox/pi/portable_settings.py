"""Gathers a settings file and the recordings that it names, to go on a card or into a backup."""

import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from tablebox.config import settings_file, toml_file
from tablebox.config.settings import LANGUAGES
from tablebox.errors import BadInput
from tablebox.games.catalogue import SETTING_KEYS

_KEY = "speaker.recordings"
_USUAL_FOLDER = "recordings"
_VALUE = re.compile(r"""(?im)^([^#\n]*?\brecordings["']?[ \t]*=[ \t]*)("[^"\n]*"|'[^'\n]*')""")
# What FAT or Windows cannot have in a name, and the dot that begins a Mac's extra files and "..".
_BAD_NAME = re.compile(r'^\.|[\x00-\x1f"*:<>?\\|\ud800-\udfff]')


@dataclass(frozen=True)
class PortableSettings:
    content: bytes
    recordings: dict[str, Path]  # by their paths from beside the settings file


def gather(path: Path) -> PortableSettings:
    """Raises BadInput for a file with a mistake.

    A folder of recordings that lies elsewhere could not be found on another computer, so it is
    moved beside the settings, and their line is changed to say so.
    """
    named = settings_file.read_values(path, SETTING_KEYS).get(_KEY)
    content = path.read_bytes()
    if not named:
        return PortableSettings(content, {})
    folder, beside = Path(named), path.absolute().parent
    text = toml_file.read(path, settings_file.MOST_MEGABYTES)
    as_written = _as_written(text)
    if beside / as_written != folder or not _is_below(as_written):
        as_written = _USUAL_FOLDER
        text = _VALUE.sub(rf'\1"{_USUAL_FOLDER}"', text)
        if _as_written(text) != _USUAL_FOLDER:
            raise BadInput(f'{path}: write `{_KEY}` on a line of its own, as recordings = "clips"')
        content = text.encode()
    found = {
        f"{PurePosixPath(as_written, each.parent.name, each.name)}": each
        for each in sorted(folder.glob("*/*"))
        if each.is_file()
    }
    return PortableSettings(content, {name: found[name] for name in found if is_recording(name)})


def is_recording(name: str) -> bool:
    """Whether it is a path such as clips/fi/red.wav, which stays below the settings' folder."""
    return _is_below(name) and PurePosixPath(name).parent.name.lower() in LANGUAGES


def _is_below(name: str) -> bool:
    path = PurePosixPath(name)
    return not path.is_absolute() and not any(map(_BAD_NAME.search, path.parts))


def _as_written(text: str) -> str:
    values = settings_file.checked(toml_file.parse(text, forgiving=True), SETTING_KEYS)
    return str(values[_KEY])
