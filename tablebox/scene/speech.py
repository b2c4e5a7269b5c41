"""Finds the clips that say a message. A clip has the same name in every language.

A message has a clip if it has no values, a clip for each seat or button if that is its only value,
and a clip for each number if a `Phrase` lists it. Joined messages are said part by part. Any other
message is not said, unless `said_as` gives it other words.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple, Protocol

from tablebox.presses import SEATS, Button, Seat
from tablebox.scene.text import Text, Value, Who, counted, joined, labelled, text, verbatim, who

COLOURS = ("red", "blue", "yellow", "green", "purple", "orange", "white", "pink")
NUMBERS = range(100)
HUNDREDS = range(100, 1000, 100)
# What the buttons are called after the word "press". They go by shape, since colours are seats.
MARKS: Mapping[Button, Text] = {
    Button.YES: text("the tick"),
    Button.NO: text("the cross"),
    Button.SKIP: text("the double arrow"),
    Button.RAISE: text("the plus"),
    Button.STOP: text("the square"),
    Button.UNDO: text("the curved arrow"),
}
# And in the names of clips, after which families have named their recordings.
_IN_NAMES: Mapping[Button, str] = {
    Button.YES: "the green tick",
    Button.NO: "the red cross",
    Button.SKIP: "the blue arrows",
    Button.RAISE: "the yellow plus",
    Button.STOP: "the white square",
    Button.UNDO: "the grey arrow",
}
_LABELLED = labelled("", "").id


class Clip(NamedTuple):
    name: str
    parts: tuple[str, ...] = ()  # shorter clips that say the same, for a family's recordings


class Phrase(NamedTuple):
    """More about a message that has one value."""

    message: Text
    numbers: Collection[int] = ()  # those with a clip; others are said in parts, or else bare
    # From the name of the value's own clip, such as "red" or "4", to those of the phrase's parts.
    parts: Callable[[str], tuple[str, ...]] | None = None


THEN_THE_TICK = text("When you are ready, press {yes}.")
PRESS_YOUR_COLOURS = text("Everyone, press your colour.")
MINUS = text("Minus…")
THE_WINNERS_ARE = text("The winners are…")
SHARING_THE_LEAD = text("Sharing the lead")

# Families have named their recordings after these, so a name is never changed. "…" marks a part of
# a sentence. The colours and the numbers have such names too.
CLIPS: Mapping[str, Text] = {
    "press-your-colours": PRESS_YOUR_COLOURS,
    "then-the-tick": THEN_THE_TICK,
    "carry-on": text("Shall we carry on?"),
    "paused": text("Paused"),
    "take-it-back": text("Take it back?"),
    "taken-back": text("Taken back"),
    "go": text("Go!"),
    "ten-seconds": text("Ten seconds left."),
    "stop": text("Stop!"),
    "your-turn": text("…your turn!"),
    "your-answer": text("…your answer?"),
    "the-winner-is": text("The winner is…"),
    "the-winners-are": THE_WINNERS_ARE,
}
_USUAL_TIMES = (*range(5), *range(5, 61, 5))
PHRASES = (
    Phrase(text("{who}, your turn!"), parts=lambda colour: (colour, "your-turn")),
    Phrase(text("{who}, your answer?"), parts=lambda colour: (colour, "your-answer")),
    Phrase(text("The winner is {who}!"), parts=lambda colour: ("the-winner-is", colour)),
    Phrase(text("{who} is in the lead.")),
    Phrase(text("At least {count} must join"), SEATS[1:4]),
    Phrase(text("There is room for only {count}"), SEATS[3:]),
    Phrase(counted("{n} second", "{n} seconds", 0), (*_USUAL_TIMES, 75, 90, 120, 180, 300)),
    Phrase(counted("{n} point", "{n} points", 0), range(21)),
    Phrase(counted("{n} minute", "{n} minutes", 0), _USUAL_TIMES[1:]),
)


def in_the_lead(leaders: tuple[Seat, ...]) -> Text:
    if len(leaders) == 1:
        return text("{who} is in the lead.", who=who(*leaders))
    return joined(who(*leaders), SHARING_THE_LEAD)


class GameWords(Protocol):
    """What a game adds to the vocabulary."""

    @property
    def clips(self) -> Mapping[str, Text]: ...

    @property
    def phrases(self) -> tuple[Phrase, ...]: ...


class Vocabulary:
    """The named clips and the phrases of the box and its games."""

    def __init__(self, games: Collection[GameWords]) -> None:
        self._games = games

    @cached_property
    def phrases(self) -> Mapping[str, Phrase]:
        own = (phrase for game in self._games for phrase in game.phrases)
        return {phrase.message.id: phrase for phrase in (*PHRASES, *own)}

    @cached_property
    def _clips(self) -> Mapping[str, Text]:
        return {**CLIPS, **{name: x for game in self._games for name, x in game.clips.items()}}

    @cached_property
    def _names(self) -> Mapping[Text, str]:
        return {message: name for name, message in self._clips.items()}

    @property
    def named(self) -> Mapping[str, Text]:
        """The clips whose names never change."""
        return {
            **{name: verbatim(who(seat)) for seat, name in zip(SEATS, COLOURS, strict=True)},
            **self._clips,
            **{str(number): verbatim(number) for number in NUMBERS},
        }

    def clips(self, *values: Value) -> Iterator[Clip]:
        """The clips that say these, in order."""
        for value in values:
            match value:
                case Text():
                    yield from self._of_message(value)
                case Who(seats):
                    yield from (Clip(COLOURS[seat - 1]) for seat in seats)
                case tuple():
                    yield from (Clip(COLOURS[each.seat - 1]) for each in value if each.seat)
                case int() if abs(value) < HUNDREDS.stop:
                    rest = abs(value) % 100
                    hundreds = abs(value) - rest
                    yield from self.clips(MINUS) if value < 0 else ()
                    yield from (Clip(str(hundreds)),) if hundreds else ()
                    yield from (Clip(str(rest)),) if rest or not hundreds else ()

    def _of_message(self, message: Text) -> Iterator[Clip]:
        values = [value for _, value in message.values]
        if message.said is not None:
            yield from self.clips(*message.said)
        elif message in self._names:
            yield Clip(self._names[message])
        elif message.id == _LABELLED or not re.search(r"\w", re.sub("{.*?}", "", message.id)):
            yield from self.clips(*values)
        elif not values:
            yield Clip(self._name(message))
        elif len(values) == 1:
            yield from self._with_value(message, values[0])

    def _with_value(self, message: Text, value: Value) -> Iterator[Clip]:
        phrase = self.phrases.get(message.id, Phrase(message))
        match value:
            case Who((seat,)):
                word = COLOURS[seat - 1]
            case (Button() as button,) if message.values[0][0] == "button":
                word = COLOURS[button.seat - 1] if button.seat else _IN_NAMES[button]
            case int() if value in phrase.numbers:
                word = str(value)
            case int() if phrase.parts and value in NUMBERS:
                yield from map(Clip, phrase.parts(str(value)))
                return
            case int() if phrase.numbers:
                yield from self.clips(value)
                return
            case _:
                return
        yield Clip(self._name(message, word), phrase.parts(word) if phrase.parts else ())

    def _name(self, message: Text, word: str = "") -> str:
        """Makes a file name of the English words."""
        pattern = message.plural if message.plural and word != "1" else message.id
        marks = {button.value: name for button, name in _IN_NAMES.items()}
        words = pattern.format_map(marks | {key: word for key, _ in message.values})
        name = "-".join(re.findall("[a-z0-9]+", re.sub(r"\?$", " q", words.lower())))
        return f"{name}-alone" if name in self._clips else name
