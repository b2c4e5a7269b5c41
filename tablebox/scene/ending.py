"""The picture of a game that is over, as plain data."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from tablebox.presses import Millis, Seat
from tablebox.scene.pictures import Medal, Scores, Sign
from tablebox.scene.text import Text, joined, verbatim, who

RACE_IS_RUN: Millis = 2600  # how long the lines of the race take to grow


class Award(NamedTuple):
    """A medal, and the seat or the child who has earned it."""

    seat: Seat
    face: Sign
    name: str  # the child's; without one, the seat's is shown
    medal: Medal


class ScoreLines(NamedTuple):
    """Each seat's score at the start and after each turn. One who joined late has fewer."""

    lines: tuple[tuple[Seat, tuple[int, ...]], ...]


class Podium(NamedTuple):
    """The standings with the seats' medals. Beside them is an award, the race, or the winners."""

    standings: Scores
    medals: Mapping[Seat, Medal]
    feature: Award | ScoreLines | None
    since: Millis | None  # when the feature came up; None once the show is over

    @property
    def ranking(self) -> list[Seat]:
        return self.standings.ranking

    def lines(self) -> tuple[Text, ...]:
        rows = zip(self.ranking, self.standings.lines(), strict=True)
        lines = [
            joined(row, self.medals[seat].words, between=" · ") if seat in self.medals else row
            for seat, row in rows
        ]
        match self.feature:
            case Award(seat, _, name, medal):
                lines += verbatim(""), joined("★", name or who(seat), "·", medal.words)
            case ScoreLines(race):
                lines += verbatim(""), *_sparklines(race)
        return tuple(lines)


def _sparklines(race: tuple[tuple[Seat, tuple[int, ...]], ...]) -> list[Text]:
    bars = "▁▂▃▄▅▆▇█"
    scores = [score for _, line in race for score in line]
    low, span, turns = min(scores), max(scores) - min(scores), max(len(line) for _, line in race)
    return [
        joined(
            "".join(bars[7 * (score - low) // (span or 1)] for score in line).rjust(turns),
            who(seat),
        )
        for seat, line in race
    ]
