"""Assist as the box knows it."""

from tablebox.games.assist import prizes, rules, scenes, sounds, versions, words
from tablebox.games.assist.card import CARD
from tablebox.games.assist.icons import AssistIcon
from tablebox.games.assist.pictures import PAYING_OUT
from tablebox.games.assist.settings import Rules
from tablebox.presses import Button
from tablebox.rules.spec import GameSpec
from tablebox.scene.pictures import Icon, Medal, Poster
from tablebox.scene.text import text

GAME = GameSpec[rules.Assist, Rules, versions.AssistVersion](
    card=CARD,
    versions=versions.VERSIONS,
    start=rules.Assist.start,
    guide=lambda _rules: (
        Poster(
            (AssistIcon.HAT, "→", AssistIcon.SIX_WORDS),
            text("The Dealer secretly picks one of the six words on a card, and says its number"),
        ),
        Poster(
            (AssistIcon.HAT, Button.SEAT1, "→", AssistIcon.NEURON),
            text("The Dealer presses their colour, and the others put in a Neuron"),
        ),
        Poster(
            (Icon.QUESTION, "→", Button.SKIP),
            text("On your turn, ask a question. Whether the answer is yes or no, press {skip}"),
        ),
        Poster(
            (Icon.ANSWER, "→", Button.YES, Button.NO),
            text("Or guess the word. {yes} and {no} are only for guesses"),
        ),
        Poster(
            (Button.YES, Button.SEAT2, "→", AssistIcon.NEURON, AssistIcon.NEURON),
            text("Guess the word to win the pot and deal next"),
        ),
        Poster(
            (Button.RAISE, Button.SEAT3, "→", Icon.ANSWER),
            text("Raise to answer out of turn, but not right after your own question"),
        ),
        Poster(
            (Button.SEAT2, Icon.SCALES, "→", Icon.ANSWER),
            text("Equal a raise to answer too. If nobody does, the raiser takes the pot"),
        ),
        Poster(
            (AssistIcon.NEURON, AssistIcon.NEURON, "→", Icon.CUP),
            text("When someone runs out of Neurons, whoever has most wins"),
        ),
    ),
    feats={rules.BIGGEST_POT: Medal(AssistIcon.HEAP, text("Biggest pot"))},
    prizes=prizes.PRIZES,
    join_instructions=scenes.join_instructions,
    view=scenes.view,
    tell=words.tell,
    hint=words.hint,
    cues=sounds.AssistCue,
    clips=sounds.CLIPS,
    phrases=sounds.PHRASES,
    jingle=sounds.JINGLE,
    sound=sounds.sound,
    prompt=sounds.prompt,
    reminder=sounds.reminder,
    finale=lambda game: PAYING_OUT if game.last_pot else 0,
    epilogue=scenes.epilogue,
)
