"""The hourglass as the lobby shows it."""

from tablebox.games.hourglass.settings import Rules
from tablebox.rules.spec import GameCard
from tablebox.scene.pictures import Icon
from tablebox.scene.scene import Tint
from tablebox.scene.text import text

CARD = GameCard("hourglass", text("Hourglass"), Icon.HOURGLASS, Tint.WHITE, Rules)
