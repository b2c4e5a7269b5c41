"""Every game that the box knows. To add one, add the name of its folder here."""

from importlib import import_module

from tablebox.config.keys import Keys
from tablebox.rules.spec import Catalogue
from tablebox.scene.sound import AnyCue, Cue
from tablebox.scene.speech import Vocabulary

_FOLDERS = ("alias", "assist", "hourglass", "quiz", "scorepad")  # in the lobby's order

GAMES = Catalogue(
    tuple(import_module(f"tablebox.games.{name}.card").CARD for name in _FOLDERS),
    lambda name: import_module(f"tablebox.games.{name}.spec").GAME,
)

# The shared settings keys, words and cues, together with those of every game.
SETTING_KEYS = Keys({card.name: card.rules for card in GAMES.cards})
VOCABULARY = Vocabulary(GAMES.values())


def all_cues() -> tuple[AnyCue, ...]:
    return *Cue, *(cue for kind in GAMES.values() for cue in kind.cues)
