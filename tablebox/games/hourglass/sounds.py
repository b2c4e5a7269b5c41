"""The sentences, cues and spoken words of the hourglass."""

from __future__ import annotations

from collections.abc import Mapping
from enum import Enum

from tablebox.games.hourglass.rules import Did, Hourglass, Phase
from tablebox.presses import Millis, Seat
from tablebox.rules import sand
from tablebox.rules.game import Event
from tablebox.scene.scene import WARNING
from tablebox.scene.sound import AnyCue, Cue, Sound
from tablebox.scene.text import Text, labelled, text, verbatim, who
from tablebox.scene.units import minutes_and_seconds


def tell(event: Event) -> Text:
    match event.kind:
        case Did.PASS:
            what = labelled(text("Done"), minutes_and_seconds(*event.numbers))
        case Did.TURN:
            what = text("The sand is running")
        case Did.RUN_OUT:
            what = text("Time is up!")
        case _:
            what = text("Put down")
    return labelled(who(*event.seats), what) if event.seats else what


def hint(_why: Enum, seat: Seat) -> Text:
    return text("{who}, your turn!", who=who(seat))


class HourglassCue(AnyCue):
    HOURGLASS = "G7:45 E7:45 D7:45 C7:45 A6:45 G6:45 -:60 C7:160"  # sand trickling down


def sound(kind: Enum, event: Event | None, game: Hourglass) -> Sound:
    match kind:
        case Did.TURN if game.turn:
            # Only the colour, since turns can be a second long.
            return Sound(Cue.GO, (verbatim(who(game.turn)),), rings_bell=True)
        case Did.TURN:
            return sand.GO
        case Did.RUN_OUT:
            return sand.STOP
        case Did.PUT_DOWN:
            return Sound(Cue.BACK, prompt(game))
    return Sound(Cue.HINT)


def prompt(game: Hourglass) -> tuple[Text, ...]:
    if game.sand_runs:
        return ()
    if game.next_up and not game.is_decided:
        return (text("{who}, your turn!", who=who(game.next_up)),)
    return (text("Time is up!") if game.is_decided else text("Turn the hourglass!"),)


def reminder(game: Hourglass) -> tuple[Text, ...]:
    """Only before the first turn: later the table is busy with its own game."""
    is_new = game.phase is Phase.READY and not game.sand
    return (*prompt(game), text("When you are ready, press {yes}.")) if is_new else ()


def chimes(game: Hourglass) -> Mapping[Millis, Sound]:
    return sand.chimes(game.timer, warns=game.sand >= 2 * WARNING) if game.timer else {}
