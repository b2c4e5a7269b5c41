"""Staged tours of the hourglass, the quiz and the scorepad."""

from collections.abc import Iterator

from tablebox.presses import SEATS, Millis
from tools.family import Family


def hourglass(family: Family, crowded: bool) -> Iterator[tuple[str, Millis]]:
    family.begin("hourglass", seconds=3600 if crowded else 60)
    yield "hourglass-alone", 0
    family.press("yes")
    yield "hourglass-turned", 20_000
    family.press("stop")
    yield "hourglass-paused", 0
    family.choose("Another game", "Hourglass")
    yield "hourglass-alone-unfinished", 0
    family.press("yes").wait(family.state["seconds_left"])
    yield "hourglass-time-is-up", 0
    family.press("1 2 3 4 5 6 7 8" if crowded else "1 2 4").press("skip")
    yield "hourglass-seats", 0
    family.press("yes").press("1", 12).press("2", 25)
    yield "hourglass-chess-clock", 5000
    family.press("stop")
    yield "hourglass-chess-paused", 0
    family.choose("Another game", "Hourglass")
    yield "hourglass-chess-unfinished", 0
    family.press("yes stop").choose("End the game").press("yes").wait(2)
    yield "hourglass-no-winner", 0


def quiz(family: Family, crowded: bool) -> Iterator[tuple[str, Millis]]:
    family.begin("quiz", *(SEATS if crowded else (1, 2, 4)), answer_seconds=15, target=20)
    family.press("2 yes 1 yes " + "4 yes " * (11 if crowded else 2))
    yield "quiz-point", 250
    family.press("1")
    yield "quiz-timed", 7000
    family.wait(15)
    yield "quiz-time-is-up", 0
    family.press("no")
    yield "quiz-one-is-out", 0


def scorepad(family: Family, crowded: bool) -> Iterator[tuple[str, Millis]]:
    seats = SEATS if crowded else (1, 2, 4)
    family.begin("scorepad", *seats, winner="lowest", target=10_000 if crowded else 100)
    for round_ in range(9 if crowded else 3):
        for seat in seats:
            big = f"{'no ' * (seat == 2)}skip raise raise skip no no raise"
            family.press(f"{seat} {big if crowded else 'raise ' * (seat * round_ % 5 + 1)} yes")
    family.press("1 no no")
    yield "scorepad-counting", 0
    family.press("yes")
    yield "scorepad-rounds", 0
    family.wait(2).press("2 no no yes raise no 1 raise raise yes no stop 7 stop 8 3 6 5", 0.1).wait(
        3
    )
    yield "scorepad-put-back", 0
    family.press("yes 2 skip no skip")
    yield "scorepad-keypad", 0
    family.press("skip")
    yield "scorepad-row-picked", 0
    family.press("skip yes stop").choose("End the game").press("yes").wait(2)
    yield "scorepad-lowest-wins", 0
