"""Lists every clip of the voice, with the words that it says.

python -m tools.script LANGUAGE      prints each clip's name and words
"""

import argparse
import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache

from unicode_rbnf import RbnfEngine

from tablebox.config.settings import LANGUAGES
from tablebox.games.catalogue import VOCABULARY
from tablebox.presses import CONTROLS, SEATS, Button
from tablebox.scene.speech import COLOURS, HUNDREDS, MARKS, MINUS, SHARING_THE_LEAD
from tablebox.scene.text import Text, Value, verbatim, who
from tablebox.show.language import Language
from tools.translations import KEYWORDS, SOURCE, SPOKEN, placeholders

# Only pages are read out. A game says its own words, from its `sounds.py`.
_SHOWN_ONLY = (
    "commands/*",
    "devices/*/*",
    "show/*",
    "games/*/drawing.py",
    "games/*/scenes.py",
    "scene/speech.py",  # its named clips and phrases are listed from the vocabulary
    "box/pages/notices.py",
    "box/warnings.py",
)
_UNSAID = {"said_as": 0, "setting": 2}  # the place of an argument that is only shown
_SEAT_KEYS = ("who", "team")
_engine = cache(RbnfEngine.for_language)


class _Number(str):
    """A number that is spelled out as it is formatted. `{n:feminine}` picks one of CLDR's forms."""

    language = "en"

    def __format__(self, form: str) -> str:
        engine = _engine(self.language)
        if form:
            rules = "spellout-numbering" if form == "counting" else f"spellout-cardinal-{form}"
        else:
            rules = "spellout-cardinal-masculine"
            rules = rules if rules in engine.rulesets else "spellout-cardinal"
        return str(engine.format_number(int(self), ruleset_names=[rules]).text)


class SpokenLanguage(Language):
    """Puts a message as the voice says it: with colours for names, and all in words."""

    def __init__(self, code: str) -> None:
        self._code = code
        self._marks: dict[str, str] = {}  # the names of the buttons are messages themselves
        super().__init__(code, {})

    def sentence(self, message: Text) -> str:
        words = re.sub(r"\d+", lambda digits: format(self._number(digits[0])), self.say(message))
        words = re.sub("[“”„«»]", "", re.sub(r"\s[-–—]\s", ", ", words))
        words = re.sub(r" (?=[,.:;!?])", "", " ".join(words.split()))
        words = words.removeprefix("…").replace("…", ",").replace("’", "'")
        words = re.sub(r"(^|[.!?] )\w", lambda start: start[0].upper(), words)
        return words + ("" if words[-1] in ",.!?" else ".")

    def button(self, button: Button) -> str:
        return self.say(MARKS[button]) if button in MARKS else super().button(button)

    def _pattern(self, message: Text) -> str:
        if message.id == "{words}" and isinstance(message.values[0][1], int):
            return "{words:counting}"
        if message.plural is not None and isinstance(count := dict(message.values)["n"], int):
            spoken = self._catalogue.npgettext(SPOKEN, message.id, message.plural, count)
        else:
            spoken = self._catalogue.pgettext(SPOKEN, message.id)
        return super()._pattern(message) if spoken in (message.id, message.plural) else spoken

    def _value(self, value: Value) -> str:
        return self._number(str(value)) if isinstance(value, int) else super()._value(value)

    def _number(self, digits: str) -> _Number:
        number = _Number(digits)
        number.language = self._code
        return number


@cache
def script(language: str) -> Mapping[str, str]:
    """Each clip's name and its words: no digits or symbols, and a closing . ! ? or comma."""
    say = SpokenLanguage(language).sentence
    words = {name: say(message) for name, message in clips().items()}
    return words | {name: words[name].replace(".", ",") for name in (*COLOURS, *map(str, HUNDREDS))}


@cache
def clips() -> Mapping[str, Text]:
    """Each clip's name and its message, with those whose names never change first."""
    found = dict(VOCABULARY.named)
    for message in speakable():
        (clip,) = VOCABULARY.clips(message)
        found.setdefault(clip.name, message)
    return found


def speakable() -> Iterator[Text]:
    """Every message that may be said, with every value that it may be said with."""
    yield from (MINUS, SHARING_THE_LEAD, *map(verbatim, HUNDREDS))
    phrases = VOCABULARY.phrases
    for message in dict.fromkeys((*(each.message for each in phrases.values()), *_in_source())):
        keys = {each[0] for each in placeholders(message.id) or ()} - set(CONTROLS)
        if not keys:
            yield message
        elif len(keys) == 1 and (key := keys.pop()):
            values: list[Value] = list(phrases[message.id].numbers if message.id in phrases else ())
            values += map(who, SEATS if key in _SEAT_KEYS else ())
            values += [(button,) for button in Button if key == "button"]
            yield from (replace(message, values=((key, value),)) for value in values)


@cache
def _in_source() -> list[Text]:
    """The messages in the source, but for those that are only shown."""
    found = []
    shown_only = {path for pattern in _SHOWN_ONLY for path in SOURCE.glob(pattern)}
    for path in sorted(set(SOURCE.rglob("*.py")) - shown_only):
        calls = [each for each in ast.walk(ast.parse(path.read_bytes())) if type(each) is ast.Call]
        named = [(ast.unparse(call.func), call) for call in calls]
        unsaid = [call.args[_UNSAID[name]] for name, call in named if name in _UNSAID]
        for name, call in named:
            if name in KEYWORDS and call not in unsaid:
                one, *many = map(ast.literal_eval, call.args[: len(KEYWORDS[name])])
                found.append(Text(one, plural=many[0] if many else None))
    return found


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Print each clip's name and words.")
    parser.add_argument("language", choices=LANGUAGES)
    for name, words in script(parser.parse_args().language).items():
        print(f"{name}\t{words}")
