"""One function for each thing that children do. Each plays a seeded case, and says how it went."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice
from random import Random
from typing import Any

from tablebox.box.effects import EntryMade
from tablebox.config.settings import Settings
from tablebox.games.catalogue import GAMES, SETTING_KEYS
from tablebox.presses import SEATS, Button, Entry, Press
from tablebox.rules.record import GameRecord
from tablebox.rules.table import Table
from tablebox.scene.pictures import Correction, Dial, Rows
from tablebox.scene.sound import Cue, Sound
from tools.children import honest
from tools.children.honest import Step
from tools.family import Family, button_named

_SCORES = ("positions", "guessed", "skipped", "mistakes", "neurons", "pot", "words", "winners")
_GAMES_IN_STOCK = 200  # each case starts from some moment of one of these
_MOST_STEPS = 150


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
    family = Family(Settings())
    family.box.state.show(record)
    return family


def take(family: Family, steps: Iterable[Step]) -> Family:
    for step in steps:
        family.wait(step.pause).press(step.button, pause=0)
    return family


def new_game(luck: Random, version: int) -> Reached:
    name, seats, rules = honest.table_for(luck)
    kind = GAMES[name]
    return Reached(kind, kind.versions[version - 1], tuple(seats), kind.rules(**rules))


@lru_cache(maxsize=_GAMES_IN_STOCK)
def _moments(seed: int, version: int) -> list[Reached]:
    """An honest game, just after each of its steps."""
    luck = Random(seed)
    start = new_game(luck, version)
    family, moments = seated(start), [start]
    for step in islice(honest.play(family, luck), _MOST_STEPS):
        take(family, [step])
        assert family.box.state.live
        table = family.box.state.live.table
        if not table.frozen:
            entries = tuple(each.entry for each in family.of_kind(EntryMade))
            moments.append(replace(start, entries=entries, until=table.now, reached=table))
    return moments


def some_moment(luck: Random, version: int, *phases: str) -> Reached:
    """A moment of an honest game, with all hands at rest. By default it is any before the end."""
    while True:
        moment = luck.choice(_moments(luck.randrange(_GAMES_IN_STOCK), version))
        moment = moment.then([Step(luck.uniform(1.05, 2))])
        phase = moment.table().state()["phase"]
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


def _counts_once(start: Reached, steps: list[Step]) -> Case:
    """The child meant the first press. If that came too soon, the first in time will also do."""
    waits = [step._replace(button="") for step in steps]
    moment = start
    for index, step in enumerate(steps):
        if moment.then([step]).table().latest is not start.table().latest:
            in_time = [*waits[:index], step, *waits[index + 1 :]]
            return Case(start, steps, [steps[0], *waits[1:]], in_time)
        moment = moment.then([waits[index]])
    return Case(start, steps, waits)


def drums(luck: Random, version: int) -> Case:
    start = some_moment(luck, version)
    button = luck.choice(("yes", "no", "skip", "stop", *map(str, start.seats)))
    return _counts_once(start, _drumming(luck, button, luck.uniform(1, 20)))


def presses_again(luck: Random, version: int) -> Case:
    while True:
        start = some_moment(luck, version)
        if working := sorted(seated(start).on_offer - {"raise"}):
            button = luck.choice(working)
            return _counts_once(start, [Step(0, button), Step(luck.uniform(0.05, 0.95), button)])


def keeps_tapping(luck: Random, version: int) -> Case:
    """Buzzes, and goes on tapping while an adult judges the answer."""
    start = some_moment(luck, version, "last_word")
    game: Any = start.table().game
    buzz = Step(0, str(luck.choice(game.may_try)))
    answering, judged = _drumming(luck, buzz.button, 3), Step(0.01, luck.choice(("yes", "no")))
    pressed = [buzz, *answering, judged, *_drumming(luck, buzz.button, luck.uniform(3, 15))]
    meant = [each if each is buzz or each is judged else Step(each.pause) for each in pressed]
    return Case(start, pressed, meant)


def hand_on_seat(luck: Random, version: int) -> Case:
    start = some_moment(luck, version, "turn")
    hand = Step(luck.uniform(0, 0.3), str(luck.choice(start.seats)))
    return Case(start, [Step(0, "yes"), hand], [Step(0, "yes"), Step(hand.pause)])


EAGER: Mapping[str, Callable[[Random, int], Case]] = {
    "drums one button": drums,
    "presses again": presses_again,
    "buzzes and keeps tapping": keeps_tapping,
    "has a hand on their seat": hand_on_seat,
}


def honest_play(luck: Random) -> str | None:
    """Plays an honest game by the newest rules and by version 1. Returns what went wrong."""
    start = new_game(luck, version=2)
    family = seated(start)
    for step in islice(honest.play(family, luck), _MOST_STEPS):
        before = len(family.wait(step.pause).effects)
        family.press(step.button, pause=0)
        cues = [
            each.cue for each in family.effects[before:] if isinstance(each, Sound) and each.cue
        ]
        if Cue.LULLABY in cues:
            return "an alarm"
        if step.button and step.must_act and (not cues or Cue.HINT in cues):
            return f"a lost press of {step.button}"
    # The menus differ by version, so version 1 gets the presses that reached the game.
    entries = tuple(each.entry for each in family.of_kind(EntryMade))
    first = GameRecord(
        start.kind, start.kind.versions[0], start.seats, start.rules, entries, family.box.state.now
    )
    return None if first.table().state() == family.state else "another result than version 1"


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


def _scores(family: Family) -> object:
    live = family.box.state.live
    return live and (live.opening, [live.table.state().get(key) for key in _SCORES])


def toddler(luck: Random, style: str) -> str | None:
    """Returns None if no score and no setting has changed, and otherwise how bad it is."""
    start = some_moment(luck, 2, *(["over"] if luck.random() < 0.1 else []))
    family = seated(start)
    place = luck.random()
    if place < 0.05:
        family = Family()
    elif place < 0.1:
        family = Family().choose("Settings")
    elif place < 0.2:
        family.press("stop")
    seats = SEATS[: max(7, *start.seats)]
    buttons = [button for button in Button if button.seat in (None, *seats)]
    settings, scores = SETTING_KEYS.values_of(family.wait(1).box.state.settings), _scores(family)
    take(family, _mashing(luck, style, buttons))
    if SETTING_KEYS.values_of(family.box.state.settings) != settings:
        return "a setting changed"
    if _scores(family) == scores:
        return None
    return "mended by Go back" if scores is None or _mends(family, start) else "beyond Go back"


def _mends(family: Family, start: Reached) -> bool:
    """Whether the menu leads back to the last count or won pot before the toddler came."""
    outcomes = start.table().outcomes()
    right = next(each for each in outcomes if each.settled or not each.table.latest).table.game
    for _ in range(9):  # out of wherever the toddler left the box
        if family.wait(5).prompt == "Paused":
            break
        if family.prompt == "Shall we carry on?":
            family.press("yes")
        elif isinstance(family.view.picture, Dial | Correction):
            family.press("undo")
        else:
            family.press("no" if family.box.state.pages else "stop")
    family.choose("Go back")
    if family.box.state.live and family.box.state.live.opening is not start:
        family.choose(family.rows[-1], "Go back")
    for _ in family.rows:
        if isinstance(rows := family.view.picture, Rows) and rows.scores == right.scores:
            family.press("yes")
            return (
                family.box.state.live is not None
                and family.box.state.live.table.game.scores == right.scores
            )
        family.press("skip")
    return False
