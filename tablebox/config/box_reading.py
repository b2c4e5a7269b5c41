"""Reads the settings file for the box, which must start whatever is wrong with it.

A file with a mistake is read one section at a time, so that the mistake costs no other section.
"""

import re
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, field, replace
from typing import Any

from tablebox.config import pin_map, settings_file, toml_file
from tablebox.config.keys import Keys, Values, settings_of
from tablebox.config.limits import NOT_FITTED
from tablebox.config.toml_file import Mistake
from tablebox.errors import BadInput
from tablebox.paths import Paths

_BEFORE_A_HEADER = r"(?m)^(?=[^\S\n]*+\[[^=\n#]*+(?:#|$))"
_MOST_LINES = 2000  # more than this is some other file


@dataclass(frozen=True)
class BoxReading:
    values: Values  # those that could be read
    problems: tuple[str, ...] = ()  # one line each; the first names the file
    unsure: Set[str] = frozenset()  # the keys that a mistake may have hidden
    precautions: Values = field(default_factory=dict)  # override the rest, and are never stored

    def over(self, last_good: Values | None) -> Values:
        """The file's values, with the last good one for each key that is unsure."""
        kept = {key: value for key, value in (last_good or {}).items() if key in self.unsure}
        return {**kept, **self.values}


def read(paths: Paths, keys: Keys, last_good: Values | None) -> BoxReading:
    """Takes all that can be read, and names the mistakes. It never raises BadInput."""
    try:
        return BoxReading(settings_file.values_if_any(paths, keys))
    except BadInput as refusal:
        problems: tuple[str, ...] = (str(refusal),)
    try:
        source = toml_file.read(paths.config, settings_file.MOST_MEGABYTES, lossy=True)
    except Mistake:
        source = None
    if source is None or source.count("\n") > _MOST_LINES:
        reading, doubtful = BoxReading({}, problems, keys.leaves.keys()), {"pins", "strip"}
    else:
        sections = _Sections(source, keys)
        settings_file.resolve_folders(sections.values, paths.config)
        if sections.problems:
            first, *others = sections.problems
            problems = (str(Mistake(first).in_file(paths.config)), *others)
        unsure = {key for key in keys.leaves if not sections.is_sound_about(key)}
        reading = BoxReading(sections.values, problems, unsure)
        # Wiring that the file used to describe may have been lost with the part that is broken.
        lost = {key.partition(".")[0] for key in unsure & {*(last_good or ())}}
        doubtful = sections.doubtful | lost
    return replace(reading, precautions=_precautions(reading.over(last_good), doubtful))


class _Sections:
    """What each section of a file says by itself."""

    def __init__(self, source: str, keys: Keys) -> None:
        self.values: dict[str, Any] = {}
        self.problems: list[str] = []
        self._sound: set[str] = set()  # the names of the sections without a mistake; "" is the top
        self.doubtful: set[str] = set()  # of those that a mistake may be about
        self._keys = keys
        lines_before, has_nameless = 0, False
        for text in re.split(_BEFORE_A_HEADER, source):
            name, known = self._name_of(text), len(self.problems)
            self._read("\n" * lines_before + text)
            lines_before += text.count("\n")
            if len(self.problems) == known:
                self._sound.add(name or "")
                continue
            has_nameless |= name is None
            words = set(re.findall(r"\w+", toml_file.without_text(text).lower()))
            self.doubtful |= {x.partition(".")[0] for x in keys.leaves if words & {*x.split(".")}}
        if has_nameless:
            self.doubtful |= keys.sections.keys() - self._sound
        # A section that ends early or comes twice may have lost keys to the one with the mistake.
        self._sound -= self.doubtful & {"pins", "strip"}

    def is_sound_about(self, key: str) -> bool:
        """Whether the key's section is there with no mistake, so that a missing key is meant."""
        section = key.rpartition(".")[0]
        return section in self._sound or section.partition(".")[0] in self._sound - {"seats"}

    def _name_of(self, text: str) -> str | None:
        """None if its header is not that of any section."""
        if not (header := re.match(r"[^\S\n]*\[([^\]\n]*)", text)):
            return ""
        name = "".join(header[1].lower().split())
        return name if name in self._keys.sections else None

    def _read(self, text: str) -> None:
        try:
            document = toml_file.parse(text, forgiving=True)
        except Mistake as mistake:
            self.problems.append(str(mistake))
            return
        found = []
        for one in _one_key_at_a_time(document):
            try:
                for key, value in settings_file.walk(one, "", self._keys):
                    self._take(key, value)
            except Mistake as mistake:
                found.append(str(mistake))
        self.problems += dict.fromkeys(found)

    def _take(self, key: str, value: object) -> None:
        if toml_file.LOST_LETTER in str(value):
            raise Mistake(f"`{key}`: {toml_file.NOT_UTF_8}")
        value = settings_file.checked_value(key, value, self._keys.leaves[key])
        if self.values.setdefault(key, value) != value:
            del self.values[key]
            raise Mistake(f"`{key}` is given twice; keep only one")


def _one_key_at_a_time(table: Mapping[str, Any], depth: int = 3) -> Iterator[dict[str, Any]]:
    for name, value in table.items():
        if isinstance(value, dict) and value and depth:
            yield from ({name: each} for each in _one_key_at_a_time(value, depth - 1))
        else:
            yield {name: value}


def _precautions(values: Values, doubtful: Set[str]) -> dict[str, object]:
    """Switches off whatever a mistake could make unsafe to drive. A button's pin is only read."""
    safe: dict[str, object] = {}
    if "pins" in doubtful or pin_map.first_clash(settings_of(values)):
        safe["pins.buzzer"] = NOT_FITTED
    # A button may be on one of the strip's pins, and data for the wrong kind can light every LED.
    if safe or "strip" in doubtful:
        safe["strip.kind"] = "none"
    while clash := pin_map.first_clash(settings_of({**values, **safe})):
        safe[clash.key] = NOT_FITTED
    return safe
