"""The pages before play: choosing a game, and carrying on after a restart."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

from tablebox.box.effects import UnfinishedRequest
from tablebox.box.pages.menu import CardMenu, MenuItem, MenuItems
from tablebox.box.pages.page import (
    BACK,
    Close,
    Commands,
    Later,
    Open,
    Page,
    PageContext,
)
from tablebox.presses import Button
from tablebox.scene.pictures import Icon, Row, Scores
from tablebox.scene.scene import Offer, Sand, Tint, View, offer
from tablebox.scene.sound import Cue, Sound
from tablebox.scene.text import Text, text


@dataclass(frozen=True)
class Lobby(CardMenu):
    is_between_games = True

    def title(self, context: PageContext) -> Text:
        return text("What shall we play?")

    def items(self, context: PageContext) -> MenuItems:
        games = (
            MenuItem(Row(card.icon, card.title), (Later(partial(_choose, card.name)),))
            for card in context.games.cards
        )
        # History is last, so that + and ✓ open it however many games there are.
        return (
            *games,
            MenuItem(Row(Icon.COG, text("Settings")), (Later(_settings),)),
            MenuItem(Row(Icon.CUP, text("History")), (Later(_history),)),
        )

    def back(self, context: PageContext) -> Offer | None:
        return BACK if context.live else None

    def greeting(self, context: PageContext) -> Commands:
        return Sound(Cue.HELLO), UnfinishedRequest()

    def view(self, context: PageContext) -> View:
        tints = (*(card.tint for card in context.games.cards), Tint.WHITE, Tint.BLUE)
        return replace(super().view(context), strip=Sand(tints[self.cursor], 1, standing=1))

    def sound_at(self, cursor: int, context: PageContext) -> Sound:
        cards = context.games.cards
        return context.games[cards[cursor].name].jingle if cursor < len(cards) else Sound(Cue.NEXT)


# The pages behind the cards are imported late, so that the first picture does not wait for them.


def _choose(name: str, context: PageContext) -> Commands:
    from tablebox.box.pages.unfinished import choose

    return choose(context.games[name], context)


def _settings(_: PageContext) -> Commands:
    from tablebox.box.pages.settings import SettingsMenu

    return (Open(SettingsMenu()),)


def _history(_: PageContext) -> Commands:
    from tablebox.box.pages.history import HistoryMenu

    return (Open(HistoryMenu()),)


@dataclass(frozen=True)
class CarryOn(Page):
    """Asks whether to carry on with the game that was in play when the power went."""

    undo_reaches_game = True

    def greeting(self, context: PageContext) -> Commands:
        return (Sound(Cue.HELLO, (text("Shall we carry on?"),)),)

    def view(self, context: PageContext) -> View:
        assert context.live
        kind, game = context.live.kind, context.live.table.game
        return replace(
            context.live.view(context.settings, context.players),
            prompt=text("Shall we carry on?"),
            picture=Scores(kind.icon, game.scores, tuple(game.roster.away)),
            offers=(offer(Button.YES, text("Continue")), offer(Button.NO, text("New game"))),
            instructions=(kind.title,),
        )

    def press(self, button: Button, context: PageContext) -> Commands | None:
        # The lobby lies over this page, so the game is still there until another begins.
        commands: dict[Button, Commands] = {
            Button.YES: (Close(),),
            Button.NO: (Open(Lobby()),),
        }
        return commands.get(button)
