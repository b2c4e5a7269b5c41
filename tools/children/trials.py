"""One function for each thing that children do. Each plays a seeded case, and says how it went."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from tablebox.box.events import TimePassed
from tablebox.box.pages.little_hands import LittleHands
from tablebox.box.state import Show
from tablebox.games.catalogue import SETTING_KEYS
from tablebox.presses import SEATS, Button, Entry, Press
from tablebox.rules.record import GameRecord
from tablebox.rules.table import Table
from tools.children import honest
from tools.children.hands import WentWrong
from tools.family import Family, button_named

_SCORES = ("guessed", "skipped", "mistakes", "pot", "words", "winners", "away")
_GAMES_IN_STOCK = 200  # each case starts from some moment of one of these


class Step(NamedTuple):
    """Presses a button that many seconds after the last step. With no button it only waits."""

    pause: float
    button: str = ""


@dataclass(frozen=True)
class Reached(GameRecord):
    """A record with its table at hand, so that no case has to replay it."""

    reached: Table | None = field(default=None, compare=False)

    def table(self) -> Table:
        return self.reached or super().table()

    def then(self, steps: Iterable[Step]) -> Reached:
        """The record with more presses, as `tablebox replay` would play it."""
        table, entries = self.table(), list[Entry](self.entries)
        for step in steps:
            table = table.wait(table.now + round(step.pause * 1000)).table
            if step.button:
                entries.append(Press(button_named(step.button), table.now))
                table = table.enter(entries[-1]).table
        return replace(self, entries=tuple(entries), until=table.now, reached=table)


def seated(record: GameRecord) -> Family:
    family = Family()
    family.box._state = family.inner._replace(next_id=record.id + 1)
    return family.do(Show(record))


def take(family: Family, steps: Iterable[Step]) -> Family:
    """Leaves out the voice and the wake-ups in between, which would only slow the trials."""
    for step in steps:
        at = family.now + round(step.pause * 1000)
        family.box.handle(Press(button_named(step.button), at) if step.button else TimePassed(at))
    return family


@lru_cache(maxsize=_GAMES_IN_STOCK)
def _moments(seed: int) -> list[Reached]:
    """An honest game, just after each of its presses."""
    try:
        hands = honest.play(honest.NAMES[seed % len(honest.NAMES)], Random(seed))
    except WentWrong:  # `honest_play` counts those
        return _moments(seed + _GAMES_IN_STOCK)
    assert hands.inner.live
    game, entries = hands.inner.live.opening, tuple(hands.entries)
    start = Reached(game.kind, game.version, game.seats, game.rules, id=game.id)
    return [
        replace(start, entries=entries[:count], until=table.now, reached=table)
        for count, table in hands.tables
        if not (table.frozen or table.asking)
    ]


def some_moment(luck: Random, *phases: str, version: int | None = None) -> Reached:
    """A moment of an honest game, with all hands at rest. By default it is any before the end.

    With a `version`, the same presses are played by that version of the rules.
    """
    while True:
        moments = _moments(luck.randrange(_GAMES_IN_STOCK))
        fitting = [each for each in moments if not phases or each.table().game.phase in phases]
        if not fitting:
            continue
        moment = luck.choice(fitting)
        if version:
            if moment.kind.name not in ("alias", "assist"):  # the others began with later guards
                continue
            if not getattr(moment.rules, "teams", True) or not getattr(moment.rules, "turns", True):
                continue
            moment = replace(moment, version=moment.kind.versions[version - 1], reached=None)
        moment = moment.then([Step(luck.uniform(1.05, 2))])
        phase = moment.table().game.phase
        if phase in phases or not (phases or phase == "over"):
            return moment


@dataclass(frozen=True)
class Case:
    """What an eager child presses, and what the child meant."""

    start: Reached
    pressed: list[Step]
    meant: list[Step]
    or_meant: list[Step] | None = None

    @property
    def is_harmless(self) -> bool:
        """Whether it ends as the meant presses do, both as a record and at the whole box."""
        replayed = self.start.then(self.pressed).table().state()
        meanings = filter(None, (self.meant, self.or_meant))
        is_right = any(self.start.then(each).table().state() == replayed for each in meanings)
        return is_right and take(seated(self.start), self.pressed).state == replayed


def _drumming(luck: Random, button: str, seconds: float) -> list[Step]:
    rate = luck.uniform(2, 8)
    return [Step(luck.uniform(0.7, 1.3) / rate, button) for _ in range(round(rate * seconds))]


def _counts_once(start: Reached, steps: list[Step]) -> Case | None:
    """The child meant the first press. If that came too soon, the first in time will also do.

    None where the button counts an amount, since every press of it is then meant.
    """
    waits = [step._replace(button="") for step in steps]
    moment = start
    for index, step in enumerate(steps):
        if (latest := moment.then([step]).table().latest) is not start.table().latest:
            in_time = [*waits[:index], step, *waits[index + 1 :]]
            case = Case(start, steps, [steps[0], *waits[1:]], in_time)
            return None if latest and latest.counted else case
        moment = moment.then([waits[index]])
    return Case(start, steps, waits)


def drums(luck: Random, version: int | None = None) -> Case:
    while True:
        start = some_moment(luck, version=version)
        button = luck.choice(("yes", "no", "skip", "stop", *map(str, start.table().game.scores)))
        if case := _counts_once(start, _drumming(luck, button, luck.uniform(1, 20))):
            return case


def presses_again(luck: Random, version: int | None = None) -> Case:
    while True:
        start = some_moment(luck, version=version)
        if working := sorted(seated(start).on_offer - {"raise"}):
            button = luck.choice(working)
            steps = [Step(0, button), Step(luck.uniform(0.05, 0.95), button)]
            if case := _counts_once(start, steps):
                return case


def keeps_tapping(luck: Random, version: int | None = None) -> Case:
    """Buzzes, and goes on tapping while an adult judges the answer."""
    start = some_moment(luck, "last_word", version=version)
    game: Any = start.table().game
    buzz = Step(0, str(luck.choice(game.may_try)))
    answering, judged = _drumming(luck, buzz.button, 3), Step(0.01, luck.choice(("yes", "no")))
    pressed = [buzz, *answering, judged, *_drumming(luck, buzz.button, luck.uniform(3, 15))]
    meant = [each if each is buzz or each is judged else Step(each.pause) for each in pressed]
    return Case(start, pressed, meant)


def hand_on_seat(luck: Random, version: int | None = None) -> Case:
    start = some_moment(luck, "turn", version=version)
    hand = Step(luck.randrange(300) / 1000, str(luck.choice(start.seats)))
    return Case(start, [Step(0, "yes"), hand], [Step(0, "yes"), Step(hand.pause)])


EAGER: Mapping[str, Callable[[Random, int | None], Case]] = {
    "drums one button": drums,
    "presses again": presses_again,
    "buzzes and keeps tapping": keeps_tapping,
    "has a hand on their seat": hand_on_seat,
}


def honest_play(luck: Random, name: str, version: int | None = None) -> str | None:
    """Plays an honest game, and returns what went wrong."""
    try:
        honest.play(name, luck, version)
    except WentWrong as wrong:
        return str(wrong)
    return None


def _mashing(luck: Random, style: str, buttons: list[Button]) -> Iterator[Step]:
    """4 to 8 presses a second for 3 to 20 s, unevenly."""
    rate, favourite = luck.uniform(4, 8), luck.choice(buttons)
    left = round(rate * luck.uniform(3, 20))
    while left > 0:
        hit = [luck.choice(buttons)]
        if style == "palms":  # two to four buttons that lie side by side
            first = luck.randrange(len(buttons))
            hit = luck.sample((buttons * 2)[first : first + 4], luck.randint(2, 4))
        elif style == "a favourite" and luck.random() < 0.5:
            hit = [favourite]
        yield Step(min(0.95, len(hit) * luck.uniform(0.4, 1.6) / rate), hit[0])
        yield from (Step(luck.uniform(0, 0.03), button) for button in hit[1:])
        left -= len(hit)


TODDLERS = ("any button", "palms", "a favourite")


def _what_counts(family: Family) -> object:
    live, settings = family.inner.live, SETTING_KEYS.values_of(family.inner.chosen)
    if live is None:
        return settings
    state, game = live.table.state(), live.table.game
    return settings, live.id, game.running_scores, game.next_rules, [state.get(x) for x in _SCORES]


def toddler(luck: Random, style: str) -> str | None:
    """Returns None if no score and no setting has changed once the question, if any, has had ✓."""
    start = some_moment(luck, *(["over"] if luck.random() < 0.1 else []))
    family = seated(start)
    place = luck.random()
    if place < 0.05:
        family = Family()
    elif place < 0.1:
        family = Family().choose("Settings")
    elif place < 0.2:
        family.press("stop")
    seats = SEATS[: max((7, *start.table().game.scores))]
    buttons = [button for button in Button if button.seat in (None, *seats)]
    before = _what_counts(family.wait(1))
    take(family, _mashing(luck, style, buttons))
    if was_noticed := isinstance(family.inner.page, LittleHands):
        family.press("yes", pause=3)
    if _what_counts(family) == before:
        return None
    return "noticed too late" if was_noticed else "not noticed"
