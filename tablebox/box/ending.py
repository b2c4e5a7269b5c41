"""The show at the end of a game: the winners, the race, and then everyone's medal in turn.

It runs by itself, and nothing waits for it.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from tablebox.presses import Button, Millis, Seat
from tablebox.rules import awards, words
from tablebox.rules.game import winners
from tablebox.rules.players import PlayerId, Players
from tablebox.rules.spec import AnySpec
from tablebox.rules.table import Table
from tablebox.scene.animals import ANIMAL_NAMES
from tablebox.scene.ending import Award, Podium, ScoreLines
from tablebox.scene.pictures import Medal, Scores
from tablebox.scene.scene import Party, Tint, View, lamps
from tablebox.scene.sound import Cue, Sound
from tablebox.scene.text import text, verbatim, who

PART: Millis = 4000  # how long each part of the show stays up
_MOST_TURNS = 40  # in the picture of the race


class _Opening(Enum):
    WINNERS = auto()
    RACE = auto()


class _Presentation(NamedTuple):
    seat: Seat
    player: PlayerId | None  # None for a whole team, or a seat without players
    medal: Medal


class Ending:
    def __init__(self, kind: AnySpec, table: Table, since: Millis) -> None:
        game = self._game = table.game
        away = tuple(game.roster.away)
        self._standings = Scores(kind.icon, game.scores, away, winners(game), since)
        self._party = Party(winners(game) or (Tint.GOLD,), since)
        self._medals = awards.seat_medals(kind.prizes, table)
        self._presentations = tuple(self._each_presentation(kind, table))
        self._race = _race(table)
        opening = list(_Opening) if self._race else [_Opening.WINNERS]
        # The part that is up, and those that are to follow.
        self._parts: list[_Opening | _Presentation] = [*opening, *self._presentations]
        self._since = since

    def _each_presentation(self, kind: AnySpec, table: Table) -> Iterator[_Presentation]:
        """The seat's own, and in a team one for each child. The winners come last."""
        own = awards.explainer_medals(kind.prizes, table)
        for seat in reversed(self._standings.ranking):
            team = sorted(table.game.roster.lineup.on(seat))
            yield _Presentation(seat, team[0] if len(team) == 1 else None, self._medals[seat])
            in_the_team = Medal(Button.of(seat), text("Part of the team"))
            if len(team) > 1:
                yield from (_Presentation(seat, each, own.get(each, in_the_team)) for each in team)

    @property
    def due(self) -> Millis | None:
        return self._since + PART if self._parts else None

    def wait(self, now: Millis, players: Players) -> list[Sound]:
        before = self._since
        while (due := self.due) is not None and due <= now:
            self._parts, self._since = self._parts[1:], due
        return self._sound(players) if self._since != before else []

    def skip(self, now: Millis, players: Players) -> list[Sound]:
        """Goes on to the next medal, or starts them again."""
        later = self._parts[1:] if self._parts else self._presentations
        self._parts, self._since = [each for each in later if isinstance(each, _Presentation)], now
        return self._sound(players) or [Sound(Cue.NEXT)]

    def present(self, seat: Seat, now: Millis, players: Players) -> list[Sound]:
        """Brings a seat's medals forward. Those of the others that are still to come follow."""
        to_come = (each for each in self._parts[1:] if isinstance(each, _Presentation))
        own = (each for each in self._presentations if each.seat == seat)
        self._parts, self._since = [*own, *(each for each in to_come if each.seat != seat)], now
        return self._sound(players)

    def stop(self) -> None:
        self._parts = []

    def _sound(self, players: Players) -> list[Sound]:
        match self._parts:
            case [_Presentation(seat, player_id, medal), *_]:
                # A name cannot be spoken, and a child's medal may not be true of the whole team.
                player = players.get(player_id)
                whose = ANIMAL_NAMES[player.picture] if player else verbatim(who(seat))
                return [Sound(Cue.MEDAL, (whose, medal.words))]
            case [_Opening.RACE, *_]:
                return [Sound(Cue.RACE, (text("How the race went"),), gives_way=True)]
        return []

    def view(self, players: Players) -> View:
        """The prompt, picture and lights. Once the show is over, the race stays up."""
        playing, best = self._game.roster.playing, self._standings.winners
        is_alone = len(self._game.scores) == 1 and best
        podium = Podium(self._standings, self._medals, self._race, None)
        view = View(
            text("Well done, {who}!", who=who(*best)) if is_alone else words.cheer(best),
            podium,
            lamps=lamps(playing, best),
            strip=self._party,
        )
        match self._parts:
            case [_Presentation(seat, player_id, medal), *_]:
                player = players.get(player_id)
                face, name = (player.picture, player.name) if player else (Button.of(seat), "")
                return replace(
                    view,
                    picture=podium._replace(
                        feature=Award(seat, face, name, medal), since=self._since
                    ),
                    lamps=lamps(playing, (seat,)),
                    strip=Party((seat,), self._since),
                )
            case [part, *_]:
                feature = self._race if part is _Opening.RACE else None
                return replace(view, picture=podium._replace(feature=feature, since=self._since))
        return view


def _race(table: Table) -> ScoreLines | None:
    """None if no score ever changed."""
    turns = [game.scores for game in table.after_each_turn()]
    if all(scores == turns[0] for scores in turns):
        return None
    count = min(len(turns), _MOST_TURNS)
    turns = [turns[index * (len(turns) - 1) // (count - 1)] for index in range(count)]
    return ScoreLines(
        tuple(
            (seat, tuple(scores[seat] for scores in turns if seat in scores))
            for seat in table.game.scores
        )
    )
