"""The menu of a frozen game."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from tablebox.box.pages.actions import action_item
from tablebox.box.pages.go_back import GoBackMenu
from tablebox.box.pages.guide import Guide
from tablebox.box.pages.history import HistoryMenu
from tablebox.box.pages.joining import Joining
from tablebox.box.pages.lobby import Lobby
from tablebox.box.pages.menu import Menu, MenuItem, MenuItems, link
from tablebox.box.pages.page import (
    Close,
    Page,
    PageContext,
)
from tablebox.box.pages.rules import RulesMenu
from tablebox.box.pages.settings import SettingsMenu, power_items, volume_item
from tablebox.presses import Seat
from tablebox.rules.actions import GO_BACK, PLAYER, RESUME, RULE
from tablebox.scene.pictures import Icon, Row
from tablebox.scene.scene import View, lamps
from tablebox.scene.text import Text, text


def _players_item(context: PageContext) -> MenuItems:
    live = context.live
    if not (context.players and live and live.can(PLAYER.name)) or live.table.game.over:
        return ()
    if not live.table.game.scores:  # It began without joining, so there is no seat to put them on.
        return (link(PLAYER.icon, PLAYER.label, Joining(live.kind)),)
    from tablebox.box.pages.who_plays import InGame  # late, for a quick start

    return (link(PLAYER.icon, PLAYER.label, InGame()),)


@dataclass(frozen=True)
class StopMenu(Menu):
    undo_reaches_game = True

    def title(self, context: PageContext) -> Text:
        return text("Paused")

    def scores(self, context: PageContext) -> Mapping[Seat, int] | None:
        assert context.live
        game = context.live.table.game
        return {seat: game.scores[seat] for seat in game.roster.playing}

    def after_undo(self) -> Page:
        """Puts the cursor back on top, because the list has changed under it."""
        return replace(self, cursor=0)

    def items(self, context: PageContext) -> MenuItems:
        assert context.live
        kind, game = context.live.kind, context.live.table.game
        actions = {
            action: item
            for action in game.version.actions
            if action.unlisted is None and (item := action_item(action, context))
        }
        rules = RulesMenu(kind, game.roster.playing, context.live.can(RULE.name) and not game.over)
        go_back = (link(GO_BACK.icon, GO_BACK.label, GoBackMenu()),)
        return (
            MenuItem(Row(RESUME.icon, RESUME.label), (Close(),)),
            *(item for action, item in actions.items() if not action.confirm),
            *(go_back if context.live.can(GO_BACK.name) else ()),
            *_players_item(context),
            volume_item(context),
            link(Icon.BOOK, text("How to play"), Guide(kind, game.next_rules)),
            link(Icon.CUP, text("History"), HistoryMenu()),
            link(RULE.icon, RULE.label, rules),
            link(Icon.COG, text("Settings"), SettingsMenu()),
            link(Icon.CARDS, text("Another game"), Lobby()),
            *(item for action, item in actions.items() if action.confirm),
            *power_items(context),
        )

    def view(self, context: PageContext) -> View:
        assert context.live
        game = context.live.view(context.settings, context.players)
        view = replace(super().view(context), lamps=lamps(context.live.table.game.roster.playing))
        return view if self.cursor else replace(view, strip=game.strip)
