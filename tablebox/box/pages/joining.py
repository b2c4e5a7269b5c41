"""The page on which seats join a game, with or without players on them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from tablebox.box.effects import PlayersRequest
from tablebox.box.pages.guide import Guide
from tablebox.box.pages.page import (
    BACK,
    LEAVE_PAGE,
    Begin,
    Commands,
    Open,
    Page,
    PageContext,
    Refuse,
    Replace,
)
from tablebox.box.pages.rules import PresetMenu, RulesMenu
from tablebox.presses import Button, Seat
from tablebox.rules import seating
from tablebox.rules.actions import PLAYER
from tablebox.rules.lineup import NO_SEAT, NOBODY, Lineup, Member
from tablebox.rules.players import PlayerId
from tablebox.rules.spec import AnySpec
from tablebox.scene.pictures import Seats
from tablebox.scene.scene import Beads, Offer, View, lamps, offer
from tablebox.scene.sound import Cue, Sound
from tablebox.scene.speech import PRESS_YOUR_COLOURS, THEN_THE_TICK
from tablebox.scene.text import Text, labelled, text, verbatim, who

_AS_LAST_TIME = text("Same as last time")


@dataclass(frozen=True)
class Joining(Page):
    """Once the box knows any players, ■ leads to them, and the presets move in with the rules."""

    kind: AnySpec
    joined: tuple[Seat, ...] = ()
    lineup: Lineup = NOBODY  # a seat that leaves keeps its players here, in case it comes back
    before: Joining | None = None

    def with_(self, joined: tuple[Seat, ...], lineup: Lineup) -> Joining:
        return Joining(self.kind, joined, lineup, self)

    def with_player(self, player: PlayerId, seat: Seat) -> Joining:
        """Moves a player. A seat joins with its first player, and leaves with its last."""
        left = self.lineup.seat_of(player)
        others = tuple(
            each
            for each in self.lineup.members
            if each.player != player and (self.kind.has_teams or each.seat != seat)
        )
        lineup = Lineup(others if seat == NO_SEAT else (*others, Member(player, seat)))
        joined = [each for each in self.joined if each != left or lineup.on(each)]
        if seat not in (NO_SEAT, *joined):
            # Players are seated in the order of their names, which says nothing of who is next.
            joined = sorted([*joined, seat]) if joined == sorted(joined) else [*joined, seat]
        return self.with_(tuple(joined), lineup)

    @property
    def too_many(self) -> Refuse | None:
        most = self.kind.newest.sizes[-1]
        is_over = len(self.joined) > most
        return Refuse(text("There is room for only {count}", count=most)) if is_over else None

    def _lineup(self, context: PageContext) -> Lineup:
        return seating.for_new_game(self.lineup.members, self.joined, context.players)

    def _as_last_time(self, context: PageContext) -> Joining | None:
        """On offer until someone joins, if this game has been played with players."""
        if self.joined:
            return None
        seats, lineup = seating.last_time(self.kind.name, context.seats, context.players)
        return self.with_(seats, lineup) if lineup.members else None

    def names(self, context: PageContext) -> Mapping[Seat, str]:
        return context.seat_names(self._lineup(context))

    def greeting(self, context: PageContext) -> Commands:
        return Sound(Cue.CHOOSE, (PRESS_YOUR_COLOURS,)), PlayersRequest()

    def reminder(self, view: View) -> tuple[Text, ...]:
        if len(self.joined) in self.kind.newest.sizes:
            return (THEN_THE_TICK,)
        again = (text("To sit as last time, press {yes}."),)
        return PRESS_YOUR_COLOURS, *(again if view.offers[0].label == _AS_LAST_TIME else ())

    def view(self, context: PageContext) -> View:
        count, rules = len(self.joined), self.kind.rules_in(context.settings)
        presets, lineup = self.kind.presets, self._lineup(context)
        play = Offer((Button.YES,) if count in self.kind.newest.sizes else (), text("Play"))
        other_preset = presets[self._other_preset(context)].label if presets else None
        stop = PLAYER.label if context.players else other_preset
        offers = (
            offer(Button.YES, _AS_LAST_TIME) if self._as_last_time(context) else play,
            *([offer(Button.STOP, stop)] if stop else []),
            offer(Button.SKIP, text("How to play")),
            offer(Button.RAISE, text("Rules")),
            BACK,
        )
        in_force = [labelled(each.label, each.help) for each in presets if each.holds_in(rules)]
        return View(
            text("Shall we play?")
            if lineup.members and play.buttons
            else text("Press your colour!"),
            seating.picture(context.seats, self.joined, lineup, context.players)
            if lineup.members
            else Seats(context.seats, self.joined),
            offers,
            (*in_force[:1], *self.kind.join_instructions(count, rules)),
            lamps(context.seats, self.joined),
            Beads(tuple((seat, 3) for seat in self.joined)),
        )

    def press(self, button: Button, context: PageContext) -> Commands | None:
        if (seat := button.seat) is not None:
            if seat in self.joined:
                return self._leave(seat)
            return self._join(seat, context) if seat in context.seats else None
        match button:
            case Button.YES:
                return self._play(context)
            case Button.SKIP:
                return (Open(Guide(self.kind, self.kind.rules_in(context.settings))),)
            case Button.RAISE:
                rules = RulesMenu(self.kind, self.joined or context.seats)
                return (Open(replace(rules, has_presets=bool(context.players))),)
            case Button.NO:
                return LEAVE_PAGE
            case Button.STOP if context.players:
                from tablebox.box.pages.who_plays import BeforeGame  # late, for a quick start

                page = BeforeGame(replace(self, lineup=self._lineup(context))).opened(context)
                return Replace(page), Sound(Cue.CHOOSE), PlayersRequest()
            case Button.STOP if self.kind.presets:
                return (Open(PresetMenu(self.kind, cursor=self._other_preset(context))),)
        return None

    def _join(self, seat: Seat, context: PageContext) -> Commands:
        given = seating.in_the_file(seat, context.settings, context.players, self.kind.has_teams)
        free = (Member(each.id, seat) for each in given if not self.lineup.seat_of(each.id))
        page = self.with_((*self.joined, seat), Lineup((*self.lineup.members, *free)))
        if page.too_many:
            return (page.too_many,)
        return Replace(page), Sound(Cue.JOIN, (verbatim(who(seat)), *page._what_next))

    def _leave(self, seat: Seat) -> Commands:
        page = self.with_(tuple(each for each in self.joined if each != seat), self.lineup)
        return Replace(page), Sound(Cue.LEAVE, (text("{who} leaves", who=who(seat)),))

    def _play(self, context: PageContext) -> Commands:
        sizes = self.kind.newest.sizes
        if page := self._as_last_time(context):
            return Replace(page), Sound(Cue.JOIN, (_AS_LAST_TIME, *page._what_next))
        if len(self.joined) not in sizes:
            return (Refuse(text("At least {count} must join", count=sizes[0])),)
        lineup = seating.in_fair_order(self._lineup(context), context.players)
        return (Begin(self.kind, self.joined, lineup),)

    @property
    def _what_next(self) -> tuple[Text, ...]:
        return (THEN_THE_TICK,) if len(self.joined) in self.kind.newest.sizes else ()

    def _other_preset(self, context: PageContext) -> int:
        """The index of the first preset that is not in force, or else 0."""
        rules = self.kind.rules_in(context.settings)
        return next(
            (at for at, each in enumerate(self.kind.presets) if not each.holds_in(rules)), 0
        )

    def undo(self, context: PageContext) -> Commands | None:
        return (Replace(self.before), Sound(Cue.UNDO)) if self.before else None
