"""What each phase of the quiz shows."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from tablebox.games.quiz.rules import Quiz
from tablebox.presses import Button, Millis, Seat
from tablebox.rules.spec import ViewContext
from tablebox.scene.scene import Beads, Sand, View, lamps, offer, offer_seats
from tablebox.scene.text import Text, joined, labelled, text, who


class Buzzers(NamedTuple):
    """Each seat's button and score. The buttons of those who are out of the question are dark."""

    scores: Mapping[Seat, int]
    out: tuple[Seat, ...]
    scorer: Seat | None  # who got the latest point
    scored_at: Millis

    def lines(self) -> tuple[Text, ...]:
        return tuple(
            joined(f"{score:3}", who(seat), "✗" if seat in self.out else "")
            for seat, score in self.scores.items()
        )


class Answer(NamedTuple):
    """The seat that buzzed first, beside the scores."""

    seat: Seat
    scores: Mapping[Seat, int]
    sand: Sand | None

    def lines(self) -> tuple[Text, ...]:
        return tuple(joined(f"{score:3}", who(seat)) for seat, score in self.scores.items())


def goal(target: int) -> tuple[Text, ...]:
    return (labelled(text("Points to win"), target),) if target else ()


def view(game: Quiz, context: ViewContext[Quiz]) -> View:
    playing = game.roster.playing
    scores = {seat: game.scores[seat] for seat in playing}
    if (seat := game.buzzed) is None:
        gained = (each for each in playing if scores[each] > context.before.scores.get(each, 0))
        scorer = next(gained, None)
        return View(
            text("Who else knows?")
            if game.tried
            else text("Question {number}", number=game.question),
            Buzzers(scores, game.tried, scorer, context.changed_at),
            (offer_seats(game.may_try, text("I know!")), offer(Button.SKIP, text("Next"))),
            goal(game.rules.target),
            lamps(game.may_try),
            Beads(((scorer, scores[scorer]),) if scorer else ()),
        )
    since = game.since or 0
    sand = context.sand(seat, since, since + game.answer_time) if game.answer_time else None
    return View(
        text("Time is up!") if game.is_late else text("{who}, your answer?", who=who(seat)),
        Answer(seat, scores, sand),
        (
            offer(Button.YES, text("Right")),
            offer(Button.NO, text("Wrong")),
            offer(Button.SKIP, text("Next")),
        ),
        lamps=lamps((), (seat,)),
        strip=sand or Sand(seat, 1, standing=1),
    )
