"""Junior Alias as the lobby shows it."""

from tablebox.games.alias.icons import AliasIcon
from tablebox.games.alias.settings import Rules
from tablebox.rules.spec import GameCard
from tablebox.scene.scene import Tint
from tablebox.scene.text import verbatim

CARD = GameCard("alias", verbatim("Junior Alias"), AliasIcon.EXPLAINER, Tint.GREEN, Rules)
