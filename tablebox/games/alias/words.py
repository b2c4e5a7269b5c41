"""The sentences for what happens in Junior Alias, and for what is refused."""

from collections.abc import Mapping
from enum import Enum

from tablebox.games.alias.rules import Did, WhyNot
from tablebox.presses import Button, Seat
from tablebox.rules.game import Event
from tablebox.scene.text import Text, Value, counted, joined, said_as, text, who


def steps(count: int) -> Text:
    if count < 0:
        return counted("{n} step back", "{n} steps back", -count)
    return counted("{n} step", "{n} steps", count)


def tell(event: Event) -> Text:
    team = who(*event.seats)
    match event.kind, event.numbers:
        case Did.MOVE, (*_, total, position):
            return _moves(event, total, position)
        case Did.STEP, (by, position):
            moves = _moves(event, by, position)
            return said_as(text("Corrected: {what}", what=moves), moves)
        case Did.LAST_WORD, (position,):
            line = text("{team} gets the last word and moves to {space}", team=team, space=position)
            return said_as(line, team, steps(1))
    lines: Mapping[Enum, Text] = {
        Did.START: text("{team} starts a turn", team=team),
        Did.GO: text("The sand runs"),
        Did.GUESS: text("A word guessed"),
        Did.SKIP: text("A card skipped"),
        Did.MISTAKE: text("A mistake in explaining"),
        Did.STOP: text("Stop!"),
        Did.GUESS_IN_TIME: text("A word guessed just in time"),
        Did.BUZZ: text("{team} tries the last word", team=team),
        Did.WRONG: text("{who} answers wrong", who=team),
        Did.NOBODY: text("Nobody gets the last word"),
        Did.CALL_LAST_ROUND: text("This is the last round"),
        Did.ADD: text("One step more"),
        Did.SUBTRACT: text("One step less"),
    }
    return lines[event.kind]


def details(event: Event) -> Text | None:
    """The sum behind a pawn's move."""
    if event.kind is not Did.MOVE:
        return None
    guessed, skips, mistakes, corrections, *_ = event.numbers
    terms: list[Value] = [(Button.YES,), guessed]
    terms += ["−", (Button.SKIP,), skips, "−", (Button.NO,), mistakes]
    if corrections:
        terms += ["+" if corrections > 0 else "−", abs(corrections)]
    return joined("(", joined(*terms), ")", between="")


def _moves(event: Event, by: int, position: int) -> Text:
    team = who(*event.seats)
    line = text("{team}: {steps}, now on {space}", team=team, steps=steps(by), space=position)
    return said_as(line, team, steps(by))


def hint(why: Enum, seat: Seat) -> Text:
    team = who(seat)
    hints: Mapping[Enum, Text] = {
        WhyNot.OTHERS_TURN: said_as(
            text("Now playing: {team}", team=team), text("{who}, your turn!", who=team)
        ),
        WhyNot.NEXT_TURN: said_as(text("Next to play: {team}", team=team)),
        WhyNot.SAME_WORD: text("Counted once"),
        WhyNot.SAME_CARD: text("Counted once"),
        WhyNot.OWN_WORD: text("The last word is for the other teams"),
        WhyNot.HAS_TRIED: text("{team} has already tried", team=team),
        WhyNot.LOCKED_OUT: text("{who} was first", who=team),
    }
    return hints[why]
