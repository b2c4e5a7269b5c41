"""The cues and spoken words of Assist, and when each is heard."""

from collections.abc import Mapping
from enum import Enum

from tablebox.games.assist.rules import Assist, Did, Phase, WhyNot
from tablebox.games.assist.words import neurons, wins_the_pot
from tablebox.rules.game import Event
from tablebox.scene.sound import AnyCue, Cue, Sound
from tablebox.scene.speech import NUMBERS, THEN_THE_TICK, Phrase
from tablebox.scene.text import Text, text, verbatim, who


class AssistCue(AnyCue):
    ASSIST = "A6:170 E7:130 -:70 D7:100 E7:180"
    ANTE = "G7:30 -:40 E7:30 -:30 A7:30 -:50 G7:70"  # coins falling
    QUESTION = "G6:60 -:30 D7:90"
    TURN = "C7:110"
    CLAIM = "C7:70 E7:70 -:50 D7:130"
    RAISE = "D6:50 G6:50 B6:50 D7:130"
    RAISER = "D7:50 -:30 G7:100"
    PAY = "A7:35 -:35 E7:110"
    EQUAL = "E7:70 -:50 E7:100"
    PASS = "A6:90 G6:60 D6:110"
    SELF_ASSIST = "Bb6:80 -:40 G6:80 -:40 Bb6:80 -:40 G6:150"  # a wagging finger
    POT = "C7:55 E7:55 G7:55 -:30 E7:55 G7:55 A7:55 -:30 C8:230"
    NEW_WORD = "G6:80 E6:80 -:50 A6:80 C7:150"


CLIPS: Mapping[str, Text] = {
    "assist": verbatim("Assist"),
    "you-deal": text("…you are the Dealer."),
    "ante": text("Everyone but the Dealer, put one Neuron in."),
    "new-card": text("…take a new Question Card."),
    "who-guessed-it": text("Who guessed it?"),
    "who-raises": text("Who raises?"),
    "raises": text("…raises…"),
    "who-equals": text("Who equals the raise?"),
    "or-pass": text("If nobody will, press {skip}."),
    "equals": text("…equals the raise."),
    "nobody-equals": text("Nobody equals the raise"),
    "self-assist": verbatim("Self-Assist!"),
    "wins": text("…wins…"),
    "neuron": text("…Neuron."),
    "neurons": text("…Neurons."),
    "new-word": text("New word"),
}
PHRASES = (
    Phrase(neurons(1), NUMBERS[1:], lambda n: (n, "neuron" if n == "1" else "neurons")),
    Phrase(text("{who}, you are the Dealer."), parts=lambda colour: (colour, "you-deal")),
    Phrase(text("{who}, take a new Question Card."), parts=lambda colour: (colour, "new-card")),
    Phrase(text("{who} raises"), parts=lambda colour: (colour, "raises")),
    Phrase(text("{who} equals the raise"), parts=lambda colour: (colour, "equals")),
    Phrase(text("{who} wins the pot"), parts=lambda colour: (colour, "wins")),
)

JINGLE = Sound(AssistCue.ASSIST, (CLIPS["assist"],))

CUES: Mapping[Enum, AnyCue] = {
    Did.ANTE: AssistCue.ANTE,
    Did.QUESTION: AssistCue.QUESTION,
    Did.WRONG: Cue.WRONG,
    Did.TAKE_TURN: AssistCue.TURN,
    Did.CLAIM: AssistCue.CLAIM,
    Did.CANCEL: Cue.BACK,
    Did.CALL_RAISE: AssistCue.RAISE,
    Did.RAISER: AssistCue.RAISER,
    Did.MORE: Cue.MORE,
    Did.PAY: AssistCue.PAY,
    Did.EQUAL: AssistCue.EQUAL,
    Did.MAKE_FAIR: Cue.LESS,
    Did.REST_PASS: AssistCue.PASS,
    Did.NO_ANSWER: Cue.SKIPPED,
    Did.WIN_POT: AssistCue.POT,
    Did.WIN_UNHEARD: AssistCue.POT,
    Did.NEW_WORD: AssistCue.NEW_WORD,
    Did.GIVE: Cue.MEND,
}


def sound(kind: Enum, event: Event | None, game: Assist) -> Sound:
    if kind is WhyNot.SELF_ASSIST:
        return Sound(AssistCue.SELF_ASSIST)
    if event is None:
        return Sound(Cue.HINT, reminder(game) if kind is WhyNot.DEALER_STARTS else ())
    news: tuple[Text, ...] = ()
    match kind:
        case Did.MORE:
            return Sound(Cue.MORE, (verbatim(game.amount),))
        case Did.GIVE:
            return Sound(Cue.MEND)
        case Did.ANTE:
            news = (CLIPS["ante"],)
        case Did.QUESTION:
            news = (text("{who}, take a new Question Card.", who=who(event.seats[0])),)
        case Did.EQUAL:
            news = (text("{who} equals the raise", who=who(event.seats[0])),)
        case Did.WIN_POT | Did.WIN_UNHEARD:
            news = (wins_the_pot(event.seats[0], event.numbers[0]),)
        case Did.NEW_WORD:
            news = (CLIPS["new-word"],)
    return Sound(CUES[kind], (*news, *prompt(game), *_remarks(kind, game)))


def _remarks(kind: Enum, game: Assist) -> tuple[Text, ...]:
    after_a_question = text("Dealer, after each question, press {skip}.")
    match kind:
        case Did.ANTE if game.words and 0 in (game.scores[seat] for seat in game.roster.playing):
            return (text("This may be the last word"),)
        case Did.ANTE if not game.words:
            return (after_a_question,)
        case Did.WRONG if not game.words and game.phase is Phase.TURN:
            # It may have been only a "no" to a question.
            return text("That was a wrong guess."), after_a_question
        case Did.PAY if game.nobody_can_pay:
            return (text("Nobody can pay that much"),)
    return ()


def prompt(game: Assist) -> tuple[Text, ...]:
    match game.phase:
        case Phase.DEAL:
            return (text("{who}, you are the Dealer.", who=who(game.dealer)),)
        case Phase.TURN:
            return (text("{who}, your turn!", who=who(game.turn)),)
        case Phase.CLAIM:
            return (CLIPS["who-guessed-it"],)
        case Phase.RAISING if game.raiser is not None:
            return text("{who} raises", who=who(game.raiser)), verbatim(game.amount), THEN_THE_TICK
        case Phase.RAISING:
            return (CLIPS["who-raises"],)
        case Phase.EQUALLING:
            return CLIPS["who-equals"], CLIPS["or-pass"]
        case Phase.UNMATCHED:
            return CLIPS["nobody-equals"], THEN_THE_TICK
        case Phase.ANSWERING:
            return (text("{who}, your answer?", who=who(game.queue[game.answered])),)
    return ()


def reminder(game: Assist) -> tuple[Text, ...]:
    match game.phase:
        case Phase.TURN:
            return ()  # questions and thinking take as long as they take
        case Phase.DEAL:
            return *prompt(game), text("When you have picked a word, press your button.")
        case Phase.CLAIM | Phase.RAISING if game.raiser is None:
            return *prompt(game), text("Press your colour!")
        case Phase.ANSWERING:
            return *prompt(game), text("If it is right, press {yes}. If it is wrong, press {no}.")
    return prompt(game)
