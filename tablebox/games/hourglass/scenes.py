"""What each phase of the hourglass shows."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from tablebox.games.hourglass.rules import Hourglass, Phase
from tablebox.presses import Button, Millis, Seat
from tablebox.rules.guards import MOMENT
from tablebox.rules.offers import end_of, working
from tablebox.rules.spec import ViewContext
from tablebox.scene.pictures import Tint
from tablebox.scene.scene import MORE_OR_LESS, Offer, Sand, View, lamps, offer
from tablebox.scene.text import Text, joined, text, who
from tablebox.scene.units import minutes_and_seconds


class Timer(NamedTuple):
    """The hourglass and its clock, beside the seats that take turns."""

    sand: Sand
    seats: tuple[Seat, ...]
    banks: Mapping[Seat, Millis]  # of those who are waiting, on a chess clock
    may_join: bool

    def lines(self) -> tuple[Text, ...]:
        def bank(seat: Seat) -> str:
            return minutes_and_seconds(self.banks[seat] + 999) if seat in self.banks else ""

        return tuple(
            joined(">" if seat == self.sand.tint else " ", who(seat), bank(seat))
            for seat in self.seats
        )


def view(game: Hourglass, context: ViewContext[Hourglass]) -> View:
    playing = game.roster.playing
    seat = game.next_up if game.phase is Phase.READY else game.turn
    sand = _sand(game, seat or Tint.GOLD, context)
    banks = {each: game.sand_of(each) for each in playing if game.has_banks and each != game.up}
    wanted = tuple(filter(None, [game.up or game.next_up]))
    return View(
        _prompt(game, seat),
        Timer(sand, playing, banks, game.turn is None and not game.sand_runs),
        working(game, context.clock, *_offers(game, tuple(map(Button.of, wanted)))),
        _instructions(game),
        lamps(game.still_in, wanted),
        sand,
        end_of(MOMENT, game.since if game.phase is Phase.RUN_OUT else None, context),
        MORE_OR_LESS,
    )


def _sand(game: Hourglass, tint: Seat | Tint, context: ViewContext[Hourglass]) -> Sand:
    """A bank starts a turn as full as it was left."""
    total = max(1000 * game.rules.seconds, game.sand if game.sand_runs else 0)
    if game.timer is None:
        return Sand(tint, total, standing=game.sand_left(context.clock))
    return context.sand(tint, game.timer - (total if game.has_banks else game.sand), game.timer)


def _prompt(game: Hourglass, seat: Seat | None) -> Text:
    if game.phase is Phase.RUN_OUT:
        return text("Time is up!")
    if seat:
        return text("{who}, your turn!", who=who(seat))
    return text("The sand is running") if game.sand_runs else text("Turn the hourglass!")


def _offers(game: Hourglass, seat: tuple[Button, ...]) -> list[Offer]:
    if game.sand_runs:
        turn = text("Done") if seat else text("Turn again")
        return [Offer((Button.YES, *seat), turn), offer(Button.NO, text("Put down"))]
    offers = [Offer((Button.YES, *seat), text("Finish") if game.is_decided else text("Start"))]
    if not (game.has_banks and game.used):
        offers += offer(Button.NO, text("Less")), offer(Button.RAISE, text("More"))
        other = text("Fresh sand") if game.rules.bank else text("Chess clock")
        offers += [offer(Button.SKIP, other)] if game.roster.playing else []
    return offers


def _instructions(game: Hourglass) -> tuple[Text, ...]:
    if game.turn is not None or game.sand_runs:
        return ()
    if not game.roster.playing:
        return (text("To take turns, everyone presses their colour."),)
    if game.rules.bank:
        return (text("Each player's sand must last the whole game."),)
    return (text("Each turn gets fresh sand."),)
