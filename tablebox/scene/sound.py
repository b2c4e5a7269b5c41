"""What the players should hear, as plain data: a cue, then perhaps a few spoken messages."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum

from tablebox.scene.text import Text, verbatim


class AnyCue(Enum):
    """A short melody for the piezo and the speaker. A game lists its own in a subclass.

    A score is a list of notes such as `Eb6:150`: a pitch, or - for a rest, and its milliseconds.
    Stay between C6 and C8, because a small piezo fades below 1 kHz. Stay in C major, so that one
    cue can cut into another without clashing. Good news rises and bad news falls. An active buzzer
    has one pitch, so only the rests make its rhythm.
    """

    def __init__(self, score: str, level: float = 1.0) -> None:
        self.score = score
        self.level = level  # its share of a cue's usual loudness on the speaker

    def __str__(self) -> str:
        """The name of its sound file."""
        return self.name.lower().replace("_", "-")


class Cue(AnyCue):
    """The cues of the menus and of every game."""

    HELLO = "C6:100 E6:100 G6:100 -:40 C7:220"
    GOODBYE = "C7:130 G6:130 E6:130 -:40 C6:260"
    CLICK = "D7:15", 0.6  # a press, before it is known what comes of it
    HINT = "D6:35 -:55 E6:45", 0.45  # a refused press: a small "hm?", low, where a piezo is soft
    TROUBLE = "Ab6:140 D6:140 -:80 Ab6:140 D6:140"
    NEXT = "G6:35", 0.7
    CHOOSE = "G6:50 C7:90"
    BACK = "G6:50 E6:80"
    CHANGE = "A6:30 -:25 A6:35", 0.7
    MORE = "A6:25 C7:40"
    LESS = "A6:25 F6:40"
    JOIN = "E6:55 G6:55 C7:110"
    LEAVE = "C7:55 G6:55 E6:110"
    BEGIN = "G6:80 -:30 G6:80 -:30 C7:90 E7:190"
    FREEZE = "E7:70 -:40 A6:170"
    RESUME = "A6:70 -:40 E7:130"
    ASK = "E6:110 -:40 D6:60 A6:150"
    UNDO = "C7:40 A6:40 G6:40 E6:40 D6:80"
    MEND = "F6:50 -:35 A6:50 -:35 G6:90"  # a score is set to match the table
    LULLABY = "G6:140 -:30 E6:140 -:30 G6:140 -:30 C6:190", 0.7  # the box has noticed mashing
    RIGHT = "C7:40 E7:80"
    WRONG = "G6:140 -:70 Eb6:240"
    SKIPPED = "A6:30 -:45 A6:30 -:45 A6:30"
    GO = "C7:60 G7:240"
    TICK = "B6:20", 0.7  # each of the sand's last seconds
    STOP = "G7:60 E7:60 G7:60 E7:60 G7:60 E7:60 C7:140"  # an alarm clock's bell
    BUZZ = "A6:35 D7:35 A6:35 D7:110"
    RECORD = "G6:60 C7:60 E7:60 G7:130 -:30 E7:70 G7:70 C8:220"
    RACE = "C6:40 D6:40 E6:40 F6:40 G6:40 A6:40 B6:40 C7:110", 0.7
    MEDAL = "E7:60 -:25 C7:60 -:25 G7:190", 0.7
    WINNER = (
        "G6:90 -:20 C7:90 -:20 E7:90 -:20 G7:240 -:60 "
        "F7:90 -:20 E7:90 -:20 D7:90 -:20 E7:140 G7:140 -:40 C7:460"
    )


@dataclass(frozen=True, slots=True)
class Sound:
    """A cue, and what is said after it. Words cut short those that are being spoken."""

    cue: AnyCue | None
    says: tuple[Text, ...] = ()
    cuts_in: bool = False  # the words begin at once, over the cue
    gives_way: bool = False  # the words are dropped if the voice is still speaking
    rings_bell: bool = False  # in a terminal, which has no other sound
    coming: Sound | None = None  # due soon and must not be late, so the speaker loads it now


SILENCE = verbatim("")  # saying this only stops the voice
