"""What each phase of the scorepad shows."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from tablebox.games.scorepad.rules import PICKERS, ROWS, Amount, Scorepad
from tablebox.games.scorepad.settings import WINNERS, Rules
from tablebox.presses import Button, Seat
from tablebox.rules.offers import working
from tablebox.rules.spec import ViewContext
from tablebox.scene.scene import MORE_OR_LESS, Beads, Offer, View, lamps, offer, offer_seats
from tablebox.scene.text import Text, joined, labelled, text, verbatim, who

_ROUNDS_SHOWN = 8
_BEADS = 24


class Pad(NamedTuple):
    """A column for each seat: its latest rounds, ending with the one in play, and its total."""

    totals: Mapping[Seat, int]
    rounds: tuple[Mapping[Seat, int], ...]
    number: int  # of the last round
    leaders: tuple[Seat, ...]

    def lines(self) -> tuple[Text, ...]:
        def line(seat: Seat) -> Text:
            amounts = "".join(f"{each.get(seat, '·'):>6}" for each in self.rounds[-5:])
            return joined(amounts, f"= {self.totals[seat]:>6}", who(seat))

        return tuple(map(line, self.totals))


class Entry(NamedTuple):
    """An amount that is being set, and the score that it will be added to."""

    seat: Seat
    amount: Amount
    total: int

    @property
    def figures(self) -> str:
        sign = "−" if self.amount.is_negative else "+"
        return sign + (
            "…" if self.amount.on_keypad and not self.amount.size else str(self.amount.size)
        )

    def lines(self) -> tuple[Text, ...]:
        return (joined(self.total, self.figures, "→", self.total + self.amount.value),)


def goal(rules: Rules) -> Text:
    parts = [labelled(text("Who wins"), WINNERS[rules.winner])]
    if rules.target:
        parts.append(labelled(text("Play up to"), rules.target))
    return joined(*parts, between="   ·   ")


def view(game: Scorepad, context: ViewContext[Scorepad]) -> View:
    return _ready(game, context) if game.scorer is None else _amount(game, game.scorer, context)


def _ready(game: Scorepad, context: ViewContext[Scorepad]) -> View:
    playing, number = game.roster.playing, game.rounds.number + 1
    totals = {seat: game.scores[seat] for seat in playing}
    leaders = game.leaders if len(game.leaders) < len(playing) else ()
    most = max(1, sum(max(0, total) for total in totals.values()))
    return View(
        text("This is the last round") if game.is_last_round else text("Who scores?"),
        Pad(totals, (*game.rounds.latest(_ROUNDS_SHOWN - 1), game.round), number, leaders),
        working(
            game,
            context.clock,
            offer_seats(playing, text("Score")),
            offer(Button.SKIP, text("Finish") if game.is_last_round else text("Next round")),
        ),
        (goal(game.rules),),
        lamps(playing, game.yet_to_score),
        Beads(tuple((seat, max(0, total) * _BEADS // most) for seat, total in totals.items())),
    )


def _amount(game: Scorepad, seat: Seat, context: ViewContext[Scorepad]) -> View:
    amount = game.amount
    offers: list[Offer]
    if amount.on_keypad:
        keys = ROWS if amount.row is None else [(digit,) for digit in ROWS[amount.row]]
        labels = [verbatim(" ".join(map(str, digits))) for digits in keys]
        offers = [*map(offer, PICKERS, labels), offer(Button.of(seat), verbatim(0))]
    else:
        labels = [text("One less"), text("Big number"), text("One more")]
        offers = list(map(offer, PICKERS, labels))
    return View(
        text("{who}, how many points?", who=who(seat)),
        Entry(seat, amount, game.scores[seat]),
        working(game, context.clock, offer(Button.YES, text("Done")), *offers),
        () if amount.on_keypad else (text("For a big number below zero, press {no} first."),),
        lamps(game.roster.playing, (seat,)),
        Beads(((seat, amount.size),), backwards=amount.is_negative),
        arrows=MORE_OR_LESS,
    )
