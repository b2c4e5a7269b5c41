"""The scorepad as the lobby shows it."""

from enum import auto

from tablebox.games.scorepad.settings import Rules
from tablebox.rules.spec import GameCard
from tablebox.scene.pictures import AnyIcon
from tablebox.scene.scene import Tint
from tablebox.scene.text import text


class ScorepadIcon(AnyIcon):
    PAD = auto()


CARD = GameCard("scorepad", text("Scorepad"), ScorepadIcon.PAD, Tint.BLUE, Rules)
