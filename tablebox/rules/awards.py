"""Finds true things to be proud of, in the moves of a game that is over."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from tablebox.presses import Seat
from tablebox.rules.spec import Deed, Prize
from tablebox.rules.table import Table
from tablebox.scene.pictures import Icon, Medal
from tablebox.scene.text import text

_LED = Medal(Icon.FLAG, text("Led the race"))


def seat_medals(prizes: Sequence[Prize], table: Table) -> dict[Seat, Medal]:
    """A medal for each seat that has earned one, also for those who left."""
    deeds: dict[int, list[Deed]] = {seat: [] for seat in table.game.scores}
    for deed in _deeds(table):
        deeds[deed.event.seats[0]].append(deed)
    earned = _earned(prizes, deeds, deeds)
    games = table.after_each_turn()
    leaders = {game.leaders for game in games if len(game.roster.playing) > 1}
    for seat, medals in earned.items():
        if (seat,) in leaders:
            medals.append(_LED)
    return _shared_out(earned)


def explainer_medals(prizes: Sequence[Prize], table: Table) -> dict[int, Medal]:
    """By player id, a medal for each child who has earned one as an explainer."""
    by_child: dict[int, list[Deed]] = defaultdict(list)
    by_seat: dict[int, list[Deed]] = defaultdict(list)
    for deed in _deeds(table):
        seat = deed.event.seats[0]
        by_seat[seat].append(deed)
        if child := deed.before.roster.lineup.explainer(seat):
            by_child[child].append(deed)
    own = [prize for prize in prizes if prize.for_explainers]
    return _shared_out(_earned(own, by_child, by_seat))


def _deeds(table: Table) -> Iterator[Deed]:
    for step in table.steps():
        yield from (Deed(event, step.game) for event in step.events if event.seats)


def _earned(
    prizes: Sequence[Prize], deeds: Mapping[int, list[Deed]], by_seat: Mapping[int, list[Deed]]
) -> dict[int, list[Medal]]:
    """All the medals that each has earned, in the order of the prizes."""
    earned: dict[int, list[Medal]] = {holder: [] for holder in deeds}
    for prize in prizes:
        best = max(map(prize.measure, by_seat.values()), default=0) if prize.only_the_best else 0
        for holder, own in deeds.items():
            if (size := prize.measure(own)) >= max(1, best):
                number = size if prize.shows_number else None
                earned[holder].append(Medal(prize.sign, prize.title, number))
    return earned


def _shared_out(earned: Mapping[int, list[Medal]]) -> dict[int, Medal]:
    """Gives each one medal, and different ones where it can. Those with fewest choose first."""
    given: dict[int, Medal] = {}
    for holder in sorted(earned, key=lambda holder: len(earned[holder])):
        taken = Counter(medal.title for medal in given.values())
        if earned[holder]:
            given[holder] = min(earned[holder], key=lambda medal: taken[medal.title])
    return given
