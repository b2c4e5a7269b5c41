"""The sentences, cues and spoken words of the scorepad."""

from __future__ import annotations

from collections.abc import Mapping
from enum import Enum

from tablebox.games.scorepad.rules import Did, Scorepad, WhyNot
from tablebox.presses import Seat
from tablebox.rules.game import Event
from tablebox.scene.sound import SILENCE, AnyCue, Cue, Sound
from tablebox.scene.text import Text, labelled, text, verbatim, who
from tablebox.scene.units import points


def tell(event: Event) -> Text:
    player, (number, *_) = who(*event.seats), event.numbers or (0,)
    lines: Mapping[Enum, Text] = {
        Did.PICK: text("{who}, how many points?", who=player),
        Did.CHANGE: labelled(player, f"{number}…"),
        Did.SCORE: labelled(player, points(number)),
        Did.END_ROUND: text("Next round"),
    }
    return lines[event.kind]


def hint(why: Enum, seat: Seat) -> Text:
    if why is WhyNot.OTHERS_AMOUNT:
        return text("{who} was first", who=who(seat))
    return text("{who} has scored in this round", who=who(seat))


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
