"""Assist as the lobby shows it."""

from tablebox.games.assist.icons import AssistIcon
from tablebox.games.assist.settings import Rules
from tablebox.rules.spec import GameCard
from tablebox.scene.scene import Tint
from tablebox.scene.text import verbatim

CARD = GameCard("assist", verbatim("Assist"), AssistIcon.NEURON, Tint.GOLD, Rules)
