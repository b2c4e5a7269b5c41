"""Junior Alias as the box knows it, with its picture guide and its medals."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tablebox.games.alias import rules, scenes, sounds
from tablebox.games.alias.rules import Did
from tablebox.games.alias.settings import (
    BY_THE_BOOK,
    GENTLE,
    VERSIONS,
    WAYS,
    AliasIcon,
    AliasVersion,
    Rules,
)
from tablebox.presses import Button
from tablebox.rules.spec import Deed, GameSpec, Measure, Prize, count_of, largest
from tablebox.scene.pictures import Icon, Medal, Poster, Tint
from tablebox.scene.text import text, verbatim
from tablebox.scene.units import minutes_and_seconds

_STEP_BACK = ("→", AliasIcon.PAWN, "−1")


def _guide(rules: Rules) -> Iterator[Poster]:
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
    if rules.teams:
        yield Poster(
            (Button.YES, "→", AliasIcon.PAWN, "+1"), text("A word guessed is one step forward")
        )
    else:
        yield Poster((Icon.BULB, "→", Button.SEAT2), sounds.GUESSER_PRESSES)
        yield Poster(
            (AliasIcon.EXPLAINER, Button.SEAT2, "→", AliasIcon.PAWN, "+1"),
            text("The explainer and the guesser both move a step"),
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
    if rules.teams and rules.last_word != "none":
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


_STEPS = 4  # among the numbers of a MOVE


def _counted(deeds: Sequence[Deed]) -> list[tuple[int, int]]:
    """The words guessed and the corrections of each turn that was counted."""
    turns = (deed.before.marks for deed in deeds if deed.event.kind is Did.MOVE)
    return [(marks.guessed, marks.corrections) for marks in turns]


def _words(deeds: Sequence[Deed]) -> int:
    # A step taken off at the count may be a word that was marked twice.
    return sum(max(0, guessed + min(0, corrections)) for guessed, corrections in _counted(deeds))


def _words_guessed(deeds: Sequence[Deed]) -> int:
    return sum(deed.event.numbers[0] for deed in deeds if deed.event.kind is Did.GAIN)


def _without(slip: Did) -> Measure:
    """Measures 1 if a turn was played and there was no such slip."""

    def measure(deeds: Sequence[Deed]) -> int:
        turns = _counted(deeds)
        # A step taken off at the count may be a slip that nobody marked.
        is_clean = not count_of(slip)(deeds) and all(corrections >= 0 for _, corrections in turns)
        return bool(turns) and is_clean

    return measure


PRIZES = (
    Prize(
        Icon.ROCKET,
        text("Best turn"),
        largest(Did.MOVE, number=_STEPS),
        only_the_best=True,
        for_explainers=True,
    ),
    Prize(Icon.BOLT, text("Most last words"), count_of(Did.LAST_WORD), only_the_best=True),
    Prize(
        AliasIcon.NO_SKIPS,
        text("No skips"),
        _without(Did.SKIP),
        for_explainers=True,
        shows_number=False,
    ),
    Prize(Icon.BULB, text("Words guessed"), _words_guessed),
    Prize(Button.YES, text("Words explained"), _words, for_explainers=True),
    Prize(
        Icon.TARGET,
        text("No mistakes"),
        _without(Did.MISTAKE),
        for_explainers=True,
        shows_number=False,
    ),
    Prize(Icon.HAND, text("Quick on the button"), count_of(Did.BUZZ), shows_number=False),
)


GAME = GameSpec[rules.Alias, Rules, AliasVersion](
    name="alias",
    place=1,
    title=verbatim("Junior Alias"),
    icon=AliasIcon.EXPLAINER,
    tint=Tint.GREEN,
    rules=Rules,
    versions=VERSIONS,
    start=rules.Alias.start,
    guide=_guide,
    feats={
        rules.BEST_TURN: Medal(Icon.ROCKET, text("Best turn")),
        rules.BEST_TURN_ALONE: Medal(Icon.HOURGLASS, text("Best turn as one team")),
    },
    prizes=PRIZES,
    join_instructions=lambda _teams, _rules: (text("Shuffle the cards and put the pointer last."),),
    view=scenes.view,
    tell=sounds.tell,
    hint=sounds.hint,
    cues=sounds.AliasCue,
    clips=sounds.CLIPS,
    phrases=sounds.PHRASES,
    jingle=sounds.JINGLE,
    sound=sounds.sound,
    prompt=sounds.prompt,
    reminder=sounds.reminder,
    chimes=sounds.chimes,
    lessons=sounds.lessons,
    calls_up=sounds.calls_up,
    ways=WAYS,
    has_teams=True,
    presets=(GENTLE, BY_THE_BOOK),
    details=sounds.details,
    turns_played=lambda game: game.turns_played,
    finale=scenes.finale,
    epilogue=scenes.epilogue,
)
