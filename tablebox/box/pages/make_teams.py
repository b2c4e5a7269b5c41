"""The page that splits the players who are here into even teams."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import cycle
from random import Random

from tablebox.box.pages.joining import Joining
from tablebox.box.pages.menu import MenuItem
from tablebox.box.pages.page import (
    LEAVE_PAGE,
    Close,
    Commands,
    Open,
    Page,
    PageContext,
    Refuse,
    Replace,
)
from tablebox.presses import Button, Seat
from tablebox.rules import seating
from tablebox.rules.lineup import Lineup, Member
from tablebox.rules.players import Player
from tablebox.scene.pictures import Icon, Row
from tablebox.scene.scene import MORE_OR_LESS, Beads, Offer, View, lamps, offer
from tablebox.scene.sound import Cue, Sound
from tablebox.scene.text import said_as, text

MOST_IN_TEAMS = 36
_USUAL_TEAM = 4  # the most in a team, where nobody has said how many teams to make


def make_teams_item(joining: Joining, context: PageContext) -> MenuItem:
    row, here = Row(Icon.TEAMS, text("Make teams")), len(_here(context))
    if here < 2:
        return MenuItem(row, (Refuse(text("At least {count} must join", count=2)),))
    if here > MOST_IN_TEAMS:
        hint = text("Teams take {count} at most. Mark the others away.", count=MOST_IN_TEAMS)
        return MenuItem(row, (Refuse(said_as(hint, text("There are too many players."))),))
    usual = max(2, -(-here // _USUAL_TEAM)) if here >= 4 else 1
    page = MakeTeams(
        joining, len(joining.joined) if len(joining.joined) > 1 else usual, context.now
    )
    return MenuItem(row, (Open(page),))


def _here(context: PageContext) -> list[Player]:
    return [each for each in context.players if not each.is_away]


@dataclass(frozen=True)
class MakeTeams(Page):
    joining: Joining
    count: int
    seed: int

    def _all_seats(self, context: PageContext) -> tuple[Seat, ...]:
        """The seats that teams can have, those that have joined first."""
        most = min(self.joining.kind.newest.sizes[-1], len(_here(context)))
        return tuple(dict.fromkeys((*self.joining.joined, *context.seats)))[: max(1, most)]

    def _teams(self, context: PageContext) -> tuple[tuple[Seat, ...], Lineup]:
        seats, players = self._all_seats(context)[: self.count], _here(context)
        Random(self.seed).shuffle(players)
        # Those with extra time are dealt out first, so that the youngest do not share a team.
        players.sort(key=lambda each: not each.extra_seconds)
        return seats, Lineup(tuple(map(Member.of, players, cycle(seats))))

    def _counts(self, context: PageContext) -> dict[Button, int]:
        """The number of teams after ✗ and after +, where there can be so many."""
        most = len(self._all_seats(context))
        count = min(self.count, most)
        counts = {Button.NO: count - 1, Button.RAISE: count + 1}
        return {button: each for button, each in counts.items() if 1 <= each <= most}

    def names(self, context: PageContext) -> Mapping[Seat, str]:
        return context.seat_names(self._teams(context)[1])

    def view(self, context: PageContext) -> View:
        (seats, lineup), counts = self._teams(context), self._counts(context)
        labels = {Button.NO: text("Fewer teams"), Button.RAISE: text("More teams")}
        return View(
            text("Are these teams good?"),
            seating.picture(seats, seats, lineup, context.players),
            (
                offer(Button.YES, text("Yes")),
                offer(Button.SKIP, text("Shuffle")),
                *(Offer((each,) if each in counts else (), labels[each]) for each in labels),
                offer(Button.UNDO, text("Cancel")),
            ),
            lamps=lamps(seats),
            strip=Beads(tuple((seat, len(lineup.on(seat))) for seat in seats)),
            arrows=MORE_OR_LESS,
        )

    def press(self, button: Button, context: PageContext) -> Commands | None:
        if count := self._counts(context).get(button):
            cue = Cue.LESS if button is Button.NO else Cue.MORE
            return Replace(replace(self, count=count)), Sound(cue)
        if button is Button.SKIP:
            return Replace(replace(self, seed=self.seed + 1)), Sound(Cue.CHANGE)
        if button is Button.YES:
            return Close(), Replace(self.joining.with_(*self._teams(context))), Sound(Cue.JOIN)
        return None

    def undo(self, context: PageContext) -> Commands | None:
        return LEAVE_PAGE
