"""The cues and spoken words of the scorepad."""

from enum import Enum

from tablebox.games.scorepad.rules import Did, Scorepad
from tablebox.rules.game import Event
from tablebox.scene.sound import SILENCE, AnyCue, Cue, Sound
from tablebox.scene.text import Text, labelled, text, verbatim, who
from tablebox.scene.units import points


class ScorepadCue(AnyCue):
    SCOREPAD = "D7:35 -:45 D7:35 -:45 D7:35 -:45 G6:70 C7:170"  # a pencil's strokes


def sound(kind: Enum, event: Event | None, game: Scorepad) -> Sound:
    if event is None:
        return Sound(Cue.HINT)
    match kind:
        case Did.PICK if game.closed:
            seat, amount = game.closed
            return Sound(Cue.RIGHT, (labelled(who(seat), points(amount)), *prompt(game)))
        case Did.PICK:
            return Sound(Cue.CHOOSE, prompt(game))
        case Did.CHANGE if game.amount.row is not None or not game.amount.size:
            return Sound(Cue.NEXT, (SILENCE,))
        case Did.CHANGE:
            return Sound(
                Cue.LESS if game.amount.is_negative else Cue.MORE, (verbatim(*event.numbers),)
            )
        case Did.SCORE:
            last = (text("This is the last round"),) if game.is_last_round else ()
            return Sound(Cue.RIGHT, (labelled(who(*event.seats), points(event.numbers[0])), *last))
    return Sound(Cue.MEND, (text("Next round"),))


def prompt(game: Scorepad) -> tuple[Text, ...]:
    if game.scorer:
        return (text("{who}, how many points?", who=who(game.scorer)),)
    return (text("When you score, press your button."),)


def reminder(game: Scorepad) -> tuple[Text, ...]:
    """Between scores the table is busy with its own game."""
    return (*prompt(game), text("When you are ready, press {yes}.")) if game.scorer else ()
