"""Assist as the box knows it, with its picture guide and its medals."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tablebox.games.assist import rules, scenes, sounds
from tablebox.games.assist.rules import Did
from tablebox.games.assist.scenes import PAYING_OUT
from tablebox.games.assist.settings import VERSIONS, AssistIcon, AssistVersion, Rules
from tablebox.presses import Button
from tablebox.rules.spec import Deed, GameSpec, Prize, count_of, largest
from tablebox.scene.pictures import Icon, Medal, Poster, Tint
from tablebox.scene.text import text, verbatim


def _guide(rules: Rules) -> Iterator[Poster]:
    yield Poster(
        (AssistIcon.HAT, "→", AssistIcon.SIX_WORDS),
        text("The Dealer secretly picks one of the six words on a card, and says its number"),
    )
    yield Poster(
        (AssistIcon.HAT, Button.SEAT1, "→", AssistIcon.NEURON),
        text("The Dealer presses their colour, and the others put in a Neuron"),
    )
    if rules.turns:
        yield Poster(
            (Icon.QUESTION, "→", Button.SKIP),
            text("On your turn, ask a question. Whether the answer is yes or no, press {skip}"),
        )
        yield Poster(
            (Icon.ANSWER, "→", Button.YES, Button.NO),
            text("Or guess the word. {yes} and {no} are only for guesses"),
        )
    else:
        yield Poster((Icon.QUESTION, Icon.ANSWER), sounds.NEEDS_NO_PRESS)
    yield Poster(
        (Button.YES, Button.SEAT2, "→", AssistIcon.NEURON, AssistIcon.NEURON),
        text("Guess the word to win the pot and deal next"),
    )
    yield Poster(
        (Button.RAISE, Button.SEAT3, "→", Icon.ANSWER),
        text("Raise to answer out of turn, but not right after your own question"),
    )
    yield Poster(
        (Button.SEAT2, Icon.SCALES, "→", Icon.ANSWER),
        text("Equal a raise to answer too. If nobody does, the raiser takes the pot"),
    )
    yield Poster(
        (AssistIcon.NEURON, AssistIcon.NEURON, "→", Icon.CUP),
        text("When someone runs out of Neurons, whoever has most wins"),
    )


def _boldest_bluff(deeds: Sequence[Deed]) -> int:
    """The largest raise that somebody could have equalled, and nobody did."""
    unheard = (deed.before for deed in deeds if deed.event.kind is Did.WIN_UNHEARD)
    return max((game.amount for game in unheard if not game.nobody_can_pay), default=0)


PRIZES = (
    Prize(AssistIcon.MASK, text("Boldest bluff"), _boldest_bluff, only_the_best=True),
    Prize(
        AssistIcon.HEAP,
        text("Biggest pot"),
        largest(Did.WIN_POT, Did.WIN_UNHEARD),
        only_the_best=True,
    ),
    Prize(Icon.BULB, text("Words guessed"), count_of(Did.WIN_POT)),
    Prize(Button.RAISE, text("Biggest raise"), largest(Did.PAY), only_the_best=True),
    Prize(Icon.QUESTION, text("Questions asked"), count_of(Did.QUESTION)),
    Prize(Icon.SCALES, text("Dared to equal"), count_of(Did.EQUAL), shows_number=False),
    Prize(Icon.ANSWER, text("Dared to guess"), count_of(Did.WRONG), shows_number=False),
)


GAME = GameSpec[rules.Assist, Rules, AssistVersion](
    name="assist",
    place=2,
    title=verbatim("Assist"),
    icon=AssistIcon.NEURON,
    tint=Tint.GOLD,
    rules=Rules,
    versions=VERSIONS,
    start=rules.Assist.start,
    guide=_guide,
    feats={rules.BIGGEST_POT: Medal(AssistIcon.HEAP, text("Biggest pot"))},
    prizes=PRIZES,
    join_instructions=lambda *_: (text("Press clockwise. The first to press deals first."),),
    view=scenes.view,
    tell=sounds.tell,
    hint=sounds.hint,
    cues=sounds.AssistCue,
    clips=sounds.CLIPS,
    phrases=sounds.PHRASES,
    jingle=sounds.JINGLE,
    sound=sounds.sound,
    prompt=sounds.prompt,
    reminder=sounds.reminder,
    lessons=sounds.lessons,
    unlogged=frozenset({Did.HAND_UP}),
    finale=lambda game: PAYING_OUT if game.last_pot else 0,
    epilogue=scenes.epilogue,
)
