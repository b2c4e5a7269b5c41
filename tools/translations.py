"""Brings the translations up to date with the source, and compiles them.

python -m tools.translations      rewrites tablebox/show/locale/, and lists what is left to do
"""

import io
import sys
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from string import Formatter

from babel import Locale
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

import tablebox
from tablebox.config.settings import LANGUAGES
from tablebox.presses import CONTROLS
from tablebox.show.language import LOCALE

MessageId = str | tuple[str, ...] | list[str]
Messages = Mapping[MessageId, Sequence[str]]

SOURCE = Path(tablebox.__file__).parent
CODES = tuple(code for code in LANGUAGES if code != "en")
KEYWORDS = {"text": (1,), "counted": (1, 2)}
# An entry with this context is optional. It holds what the voice says, if not the screen's words.
SPOKEN = "spoken"
HEADER = """\
# tablebox in {language}. Model-translated: no native speaker has checked it.
# docs/languages.md says how to correct it."""


class StableCatalog(Catalog):
    """A catalog without Babel's dates, version and made-up translator, so runs are alike."""

    def __init__(self, old: Catalog, header: str) -> None:
        super().__init__(old.locale, header_comment=header, fuzzy=False)
        # Babel's plural rules change between its versions, so a file keeps the one that it has.
        self._set_mime_headers([("Plural-Forms", old.plural_forms)])

    @property  # type: ignore[misc]  # read-only on purpose
    def mime_headers(self) -> list[tuple[str, str]]:
        return [
            ("Project-Id-Version", "tablebox"),
            ("Language", str(self.locale)),
            ("Plural-Forms", self.plural_forms),
            ("MIME-Version", "1.0"),
            ("Content-Type", "text/plain; charset=utf-8"),
            ("Content-Transfer-Encoding", "8bit"),
        ]


@cache
def messages(source: Path = SOURCE) -> Messages:
    """Each message, or its singular and plural, with the files that use it."""
    found: dict[MessageId, set[str]] = {}
    for file, _, message, *_ in extract_from_dir(source, keywords=KEYWORDS):
        found.setdefault(message, set()).add(Path(file).as_posix())
    return {message: sorted(files) for message, files in found.items()}


def forms(message: MessageId) -> tuple[str, ...]:
    return (message,) if isinstance(message, str) else tuple(message)


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, locale=path.stem, abort_invalid=True)


def updated(path: Path, wanted: Messages) -> Catalog:
    """The file's catalog with just the wanted messages. A reworded message starts empty."""
    code = path.stem
    old = read(path) if path.exists() else Catalog(code)
    header = old.header_comment if path.exists() else HEADER
    header = header.replace("{language}", Locale.parse(code).english_name or code)
    new = StableCatalog(old, header)
    for message in sorted(wanted, key=lambda each: (wanted[each], forms(each))):
        entry = new.add(message, locations=[(file, 0) for file in wanted[message]])
        if (known := old.get(message)) and known.id == message:
            entry.string, entry.user_comments = known.string, known.user_comments
            entry.flags |= known.flags & {"fuzzy"}
        if (spoken := old.get(message, SPOKEN)) and spoken.id == message:
            new.add(message, spoken.string, user_comments=spoken.user_comments, context=SPOKEN)
    return new


def po_bytes(catalogue: Catalog) -> bytes:
    file = io.BytesIO()
    write_po(file, catalogue, width=0, include_lineno=False, sort_output=True)
    return file.getvalue().rstrip() + b"\n"


def mo_bytes(catalogue: Catalog) -> bytes:
    file = io.BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()


def placeholders(pattern: str) -> set[tuple[str | None, ...]] | None:
    """The placeholders of a message, or None where the braces do not pair up."""
    try:
        return {part[1:] for part in Formatter().parse(pattern) if part[1] is not None}
    except ValueError:
        return None


def _fits(translated: str, english: str, context: str | None) -> bool:
    """The voice's words may give a number's gender, and may leave out a button's picture."""
    has, needs = placeholders(translated), placeholders(english)
    if context != SPOKEN or has is None or needs is None:
        return has == needs
    marks = {button.value for button in CONTROLS}
    return {each[0] for each in has} - marks == {each[0] for each in needs} - marks


def flaws(catalogue: Catalog) -> Iterator[str]:
    for entry in (entry for entry in catalogue if entry.id):
        english, translated = forms(entry.id), forms(entry.string or "")
        needed = catalogue.num_plurals if entry.pluralizable else 1
        if entry.fuzzy or len(translated) != needed or not all(map(str.strip, translated)):
            yield f"not translated: {english[0]}"
        elif not all(_fits(each, english[-1], entry.context) for each in translated):
            yield f"other placeholders than in English: {english[0]}"


def refresh(path: Path, wanted: Messages) -> list[str]:
    """Rewrites a .po file and returns what is left to do. Only a complete one is compiled."""
    catalogue = updated(path, wanted)
    path.write_bytes(po_bytes(catalogue))
    found = list(flaws(catalogue))
    if not found:
        path.with_suffix(".mo").write_bytes(mo_bytes(catalogue))
    return found


if __name__ == "__main__":
    paths = (LOCALE / f"{code}.po" for code in CODES)
    left = [f"{path.name}: {flaw}" for path in paths for flaw in refresh(path, messages())]
    print("\n".join(left) or f"{len(messages())} messages in {', '.join(CODES)}")
    sys.exit(bool(left))
