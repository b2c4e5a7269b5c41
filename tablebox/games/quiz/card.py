"""The quiz as the lobby shows it."""

from enum import auto

from tablebox.games.quiz.settings import Rules
from tablebox.rules.spec import GameCard
from tablebox.scene.pictures import AnyIcon
from tablebox.scene.scene import Tint
from tablebox.scene.text import text


class QuizIcon(AnyIcon):
    BUZZER = auto()


CARD = GameCard("quiz", text("Quiz"), QuizIcon.BUZZER, Tint.RED, Rules)
