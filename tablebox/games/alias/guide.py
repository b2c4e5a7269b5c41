"""Junior Alias in pictures, by the rules that the family plays."""

from collections.abc import Iterator

from tablebox.games.alias.icons import AliasIcon
from tablebox.games.alias.settings import Rules
from tablebox.presses import Button
from tablebox.scene.pictures import Icon, Poster
from tablebox.scene.text import text
from tablebox.scene.units import minutes_and_seconds

_STEP_BACK = ("→", AliasIcon.PAWN, "−1")


def pages(rules: Rules) -> Iterator[Poster]:
    yield Poster((Button.SEAT1, "→", Icon.HOURGLASS), text("Press your colour to start the sand"))
    yield Poster(
        (Icon.CARDS, "→", Icon.ANSWER), text("Explain the picture without saying its name")
    )
    yield Poster(
        (AliasIcon.EXPLAINER, AliasIcon.PART_OF_WORD, "→", Button.NO),
        text("Use no part of the word: for “snowman”, say neither “snow” nor “man”"),
    )
    yield Poster(
        (AliasIcon.EXPLAINER, AliasIcon.OPPOSITES, "→", Button.YES),
        text("Opposites are fine, and so are other words for the same thing"),
    )
    yield Poster(
        (Button.YES, "→", AliasIcon.PAWN, "+1"), text("A word guessed is one step forward")
    )
    if rules.skip_penalty and rules.mistake_penalty:
        yield Poster(
            (Button.SKIP, Button.NO, *_STEP_BACK),
            text("A skipped card or a forbidden hint is one step back"),
        )
    elif rules.skip_penalty:
        yield Poster((Button.SKIP, *_STEP_BACK), text("Step back for a skip"))
    elif rules.mistake_penalty:
        yield Poster((Button.NO, *_STEP_BACK), text("Step back for a mistake"))
    if rules.last_word != "none":
        yield Poster(
            (Icon.RUN_OUT, "→", Button.SEAT2, Icon.ANSWER),
            text("When the sand runs out, the quickest rival may guess the last word"),
        )
    finish = (AliasIcon.PAWN, "→", Icon.FLAG, Icon.CUP)
    if rules.equal_turns:
        yield Poster(
            finish, text("When a pawn reaches the finish, the round is played to its end.")
        )
    elif rules.rounds or rules.minutes:
        yield Poster(finish, text("When a pawn reaches the finish, the game ends"))
    else:
        yield Poster(finish, text("The first pawn at the finish wins"))
    if rules.rounds:
        yield Poster(
            (Icon.HOURGLASS, f"×{rules.rounds}", "→", Icon.CUP),
            text("The game ends when every team has had this many turns."),
        )
    if rules.minutes:
        yield Poster(
            (Icon.CLOCK, minutes_and_seconds(60_000 * rules.minutes), "→", Icon.CUP),
            text("The game ends with the round in which this time runs out."),
        )
    if rules.equal_turns or rules.rounds or rules.minutes:
        yield Poster((AliasIcon.PAWN, "→", Icon.CUP), text("The pawn that is furthest on wins"))
    if rules.tie_break:
        yield Poster(
            (Icon.SCALES, "→", Icon.HOURGLASS),
            text("Tied leaders play another turn each, until one leads."),
        )
