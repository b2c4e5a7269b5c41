"""The history on the box: everyone's games, wins and bests, the records, and the past games."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from tablebox.box.effects import READ_HISTORY
from tablebox.box.pages.menu import Menu, MenuItem, MenuItems, link
from tablebox.box.pages.page import Commands, Open, PageContext, Replace
from tablebox.box.pages.past_game import Result, heading
from tablebox.presses import Button, Seat
from tablebox.rules.players import Player
from tablebox.rules.record import Best, History, Identity, PastGame, Tally
from tablebox.scene.album import Album
from tablebox.scene.pictures import Icon, Medal, Row, Rows, Sign
from tablebox.scene.scene import View
from tablebox.scene.sound import Cue, Sound
from tablebox.scene.text import COLOUR_NAMES, Text, joined, own_words, said_as, text, verbatim

_GAMES_ROW, _RECORDS_ROW, _FIRST_TALLY_ROW = range(3)
_WAITING = (MenuItem(Row(Icon.CLOCK, said_as(text("Wait a moment")))),)
_NO_GAMES = (MenuItem(Row(Icon.CUP, text("No games yet"))),)


@dataclass(frozen=True)
class _ListOfThePast(Menu):
    shows_history = True

    def names(self, context: PageContext) -> Mapping[Seat, str]:
        return {}  # today's names may not be those that the past games had


class _Figures(NamedTuple):
    counts: tuple[Medal, ...] = ()
    bests: tuple[Medal, ...] = ()


@dataclass(frozen=True)
class HistoryMenu(_ListOfThePast):
    """The past games, the family's records, and then a row for everyone who has played."""

    def title(self, context: PageContext) -> Text:
        return text("History")

    def greeting(self, context: PageContext) -> Commands:
        return Sound(Cue.CHOOSE), *READ_HISTORY

    def instructions(self, context: PageContext) -> tuple[Text, ...]:
        lost = len(context.history.unreadable) if context.history else 0
        return (text("Unreadable: {count}", count=lost),) if lost else ()

    def items(self, context: PageContext) -> MenuItems:
        if context.history is None or not context.history.total:
            return _NO_GAMES if context.history else _WAITING
        return (
            link(Icon.DICE, text("Past games"), PastGames()),
            MenuItem(
                Row(Icon.CUP, text("Family records")),
                (Open(FamilyRecords()),) if context.history.bests else (),
            ),
            *(_item_for(each.who) for each in context.history.tallies),
        )

    def view(self, context: PageContext) -> View:
        view = super().view(context)
        rows = view.picture
        assert isinstance(rows, Rows)
        if context.history is None or not context.history.total:
            return view
        figures = _figures(rows.cursor, context.history, context)
        return replace(view, picture=Album(rows.rows, rows.cursor, None, *figures))

    def says(self, view: View) -> tuple[Text, ...]:
        album = view.picture
        figures = (*album.counts, *album.bests) if isinstance(album, Album) else ()
        # Joined, so that a figure is said even if the row before had the same.
        return *super().says(view), joined(*(each.words for each in figures))

    def press(self, button: Button, context: PageContext) -> Commands | None:
        """A seat's button finds those who sat there last, one after another."""
        if not (button.seat and context.history):
            return super().press(button, context)
        game = next((g for g in context.history.games if button.seat in g.standing.scores), None)
        sat = game.identities(button.seat) if game else ()
        tallies = enumerate(context.history.tallies, _FIRST_TALLY_ROW)
        rows = [row for row, each in tallies if each.who in sat]
        if not rows:
            return None
        cursor = next((row for row in rows if row > self.cursor), rows[0])
        return Replace(replace(self, cursor=cursor)), Sound(Cue.NEXT)


@lru_cache(maxsize=512)  # the list is made at every press, and may have hundreds of rows
def _item_for(one: Identity) -> MenuItem:
    return MenuItem(Row(*_face_and_name(one)))


def _face_and_name(one: Identity) -> tuple[Sign, Text]:
    if isinstance(one, Player):
        return one.picture, own_words(one.name)
    if isinstance(one, str):
        return Icon.TEDDY, own_words(one)
    return Button.of(one), said_as(COLOUR_NAMES[one])  # the voice says the sign's colour


def _figures(row: int, history: History, context: PageContext) -> _Figures:
    if row == _GAMES_ROW:
        played = ((kind, history.played.get(kind.name)) for kind in context.games.values())
        return _Figures(tuple(Medal(kind.icon, kind.title, n) for kind, n in played if n))
    if row == _RECORDS_ROW:
        return _Figures(bests=tuple(best.medal for best in history.bests))
    return _own_figures(history.tallies[row - _FIRST_TALLY_ROW], context)


def _own_figures(tally: Tally, context: PageContext) -> _Figures:
    """A child who has not won yet gets no line of wins, rather than a 0."""
    counts = (
        Medal(Icon.DICE, text("Games"), sum(tally.played.values())),
        Medal(Icon.CROWN, text("Wins"), sum(tally.won.values())),
    )
    feats = (each for kind in context.games.values() for each in kind.feats.items())
    return _Figures(
        tuple(each for each in counts if each.number),
        tuple(medal._replace(number=tally.bests[n]) for n, medal in feats if n in tally.bests),
    )


@dataclass(frozen=True)
class FamilyRecords(_ListOfThePast):
    def title(self, context: PageContext) -> Text:
        return text("Family records")

    def items(self, context: PageContext) -> MenuItems:
        if context.history is None:
            return _WAITING
        return tuple(map(_record_item, context.history.bests)) or _NO_GAMES


def _record_item(best: Best) -> MenuItem:
    face, name = _face_and_name(best.holder)
    row = Row(face, joined(best.medal.title, name, between=" · "), verbatim(best.feat.size))
    return MenuItem(row, (Open(Result(best.game)),))


@dataclass(frozen=True)
class PastGames(_ListOfThePast):
    def title(self, context: PageContext) -> Text:
        return text("Past games")

    def items(self, context: PageContext) -> MenuItems:
        if context.history is None:
            return _WAITING
        games = (
            MenuItem(Row(game.kind.icon, heading(game), _winners(game)), (Open(Result(game)),))
            for game in context.history.games
        )
        return tuple(games) or _NO_GAMES


def _winners(game: PastGame) -> Text:
    winners = game.standing.winners
    if len(winners) > 3:
        return joined(tuple(map(Button.of, winners[:3])), "…")
    return joined(tuple(map(Button.of, winners))) if game.standing.is_finished else verbatim("…")
