"""Tours of the end of a game, a new record, and the history."""

from collections.abc import Iterator
from dataclasses import replace

from tablebox.box.effects import EntryMade, GameBegun
from tablebox.box.state import Begin
from tablebox.games.alias.rules import BEST_TURN
from tablebox.games.assist.rules import BIGGEST_POT
from tablebox.games.catalogue import GAMES
from tablebox.presses import SEATS, Millis
from tablebox.rules.game import Feat
from tablebox.rules.players import Player, Players
from tablebox.rules.record import Best, GameLog, HighScores, History, PastGame, Tally, log
from tablebox.rules.roster import Lineup, Member
from tablebox.scene.animals import Animal
from tablebox.scene.ending import Award, Podium
from tools.family import Family

_NAMES = ("Aino", "Eero", "Léa", "Маша", "Otto")


def _children(family: Family, crowded: bool) -> list[Player]:
    names = list(family.inner.chosen.names.values()) if crowded else _NAMES
    return [Player(at, *each) for at, each in enumerate(zip(names, Animal, strict=False), 1)]


def _medals(game: str, family: Family) -> Iterator[tuple[str, Millis]]:
    """The whole show, with a stop at each kind of medal."""
    yield f"{game}-end-winner", 1500
    family.wait(4)
    yield f"{game}-end-race", 1400
    while isinstance(podium := family.press("skip").view.picture, Podium) and podium.since:
        assert isinstance(podium.feature, Award)
        yield f"medal-{podium.feature.medal.title.id.lower().replace(' ', '-')}", 1500
    yield f"{game}-end", 0


def alias_end(family: Family, crowded: bool) -> Iterator[tuple[str, Millis]]:
    seats = SEATS[:6] if crowded else (1, 2)
    children = _children(family, crowded)
    family.box.handle(Players({each.id: each for each in children}))
    lineup = Lineup(tuple(Member(each.id, 1 + each.id % 2) for each in children))
    family.do(Begin(GAMES["alias"], seats, lineup))
    family.box.handle(HighScores({BEST_TURN: 7}, {(BEST_TURN, 0, 2): 3}))
    turns = ("yes " * 4, "yes " * 8 + "skip", "no yes yes", "skip no", "", "yes " * 6, "yes " * 12)
    for number, marks in enumerate(turns + turns[:1] * (len(seats) - 2)):
        family.press(str(family.state["turn"])).wait(3).press(marks)
        family.wait(family.state["seconds_left"])
        family.press("2 yes" if number == 2 and not crowded else "skip").press("yes")
        if family.view.cheer:
            yield f"record-{'family' if number else 'personal'}", 900
    family.press("stop").choose("End the game").press("skip yes")
    yield from _medals("alias", family)


def assist_end(family: Family, crowded: bool) -> Iterator[tuple[str, Millis]]:
    family.begin("assist", *SEATS, neurons=99 if crowded else 10, words=5, turns=True)
    family.box.handle(HighScores({BIGGEST_POT: 9}))
    family.press("1 skip skip 4 no yes 2 2 raise 5 raise yes skip yes")
    family.press("5 raise 6 raise raise yes 7 skip no yes")
    yield "record-assist", 900
    family.press("7 yes 2 2 yes 7").wait(2)
    yield from _medals("assist", family)


def history(family: Family, crowded: bool) -> Iterator[tuple[str, Millis]]:
    """It follows a game that has ended."""
    began, entered = family.of_kind(GameBegun)[-1], family.of_kind(EntryMade)
    record = replace(began.record, entries=tuple(each.entry for each in entered))
    game = PastGame(1, record.kind, "2026-03-14", began.labels, entered[-1].standing)
    unfinished = replace(game, standing=began.standing)
    children, times = _children(family, crowded), 1000 if crowded else 1
    sizes = {name: 120 if crowded else 9 for kind in GAMES.values() for name in kind.feats}
    bests = tuple(
        Best(name, Feat(1, sizes[name]), replace(game, kind=kind), children[len(name) % 3])
        for kind in GAMES.values()
        for name in kind.feats
    )
    played = dict.fromkeys(GAMES, 5 * times)
    tallies = (
        *(Tally(each, played, dict.fromkeys(GAMES, 2 * times), sizes) for each in children),
        Tally("Tigers", played, {}, {}),
        Tally(3, played, {"alias": 1}, {BEST_TURN: 6}),
    )
    past = History((game, unfinished), played, bests, tallies=tallies)

    family.press("no raise")
    yield "lobby-history", 0
    family.press("yes").box.handle(History((), {}, ()))
    yield "history-empty", 0
    family.box.handle(past)
    yield "history", 0
    family.press("raise")
    yield "history-colour", 0
    family.press("skip skip")
    yield "history-records", 0
    family.press("yes")
    yield "history-record-list", 0
    family.press("no skip")
    yield "history-player", 0
    family.choose("Past games")
    yield "history-games", 0
    family.press("yes")
    yield "history-result", 0
    family.press("raise stop skip")
    yield "history-delete", 0
    family.press("no yes").box.handle(GameLog(tuple(log(record))))
    yield "history-log", 0
    family.press("skip skip")
    yield "history-log-earlier", 0
    family.box.handle(GameLog((), is_readable=False))
    yield "history-log-unreadable", 0
    family.press("no no no").box.handle(replace(past, unreadable=(2, 3)))
    yield "history-unreadable", 0
    family.offer_back(replace(record, entries=record.entries[:-2]))
    yield "carry-on", 0
