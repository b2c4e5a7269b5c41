"""The sentences for what happens in Assist, and for what is refused."""

from collections.abc import Mapping
from enum import Enum

from tablebox.games.assist.rules import Did, WhyNot
from tablebox.presses import Seat
from tablebox.rules.game import Event
from tablebox.scene.text import Text, counted, labelled, said_as, text, verbatim, who


def neurons(count: int) -> Text:
    return counted("{n} Neuron", "{n} Neurons", count)


def wins_the_pot(seat: Seat, pot: int) -> Text:
    line = text("{who} wins the pot: {neurons}", who=who(seat), neurons=neurons(pot))
    return said_as(line, text("{who} wins the pot", who=who(seat)), neurons(pot))


def tell(event: Event) -> Text:
    if event.kind is Did.WIN_POT:
        return wins_the_pot(*event.seats, *event.numbers)
    player, coins = who(*event.seats[:1]), neurons(sum(event.numbers))
    taker = who(*event.seats[1:])
    lines: Mapping[Enum, Text] = {
        Did.ANTE: text("{who} deals. In the pot: {neurons}", who=player, neurons=coins),
        Did.QUESTION: text("{who} asks a question", who=player),
        Did.WRONG: text("{who} answers wrong", who=player),
        Did.TAKE_TURN: text("{who} takes the turn", who=player),
        Did.CLAIM: text("The word is guessed"),
        Did.CANCEL: text("Cancelled"),
        Did.CALL_RAISE: text("Someone wants to raise"),
        Did.RAISER: text("{who} raises", who=player),
        Did.MORE: text("The raise: {neurons}", neurons=coins),
        Did.PAY: text("{who} pays the raise: {neurons}", who=player, neurons=coins),
        Did.EQUAL: text("{who} equals the raise: {neurons}", who=player, neurons=coins),
        Did.MAKE_FAIR: labelled(text("Fair raise"), coins),
        Did.REST_PASS: text("The rest pass"),
        Did.NO_ANSWER: text("{who} gives no answer", who=player),
        Did.WIN_UNHEARD: said_as(
            text("{who} takes the pot unheard: {neurons}", who=player, neurons=coins),
            text("{who} wins the pot", who=player),
            coins,
        ),
        Did.NEW_WORD: text("New word"),
        Did.GIVE: said_as(
            text("From {giver} to {taker}: {neurons}", giver=player, taker=taker, neurons=coins),
            taker,
            coins,
        ),
    }
    return lines[event.kind]


def hint(why: Enum, seat: Seat) -> Text:
    player = who(seat)
    hints: Mapping[Enum, Text] = {
        WhyNot.DEALER_STARTS: said_as(
            text("The Dealer starts: {who}", who=player),
            text("{who}, you are the Dealer.", who=player),
        ),
        WhyNot.DEALER_KNOWS: text("The Dealer already knows the word"),
        WhyNot.SELF_ASSIST: said_as(
            text("Self-Assist! No raising right after your own question"),
            verbatim("Self-Assist!"),
            text("You cannot raise right after your own question."),
        ),
        WhyNot.NO_NEURONS: text("{who} has no Neurons left", who=player),
        WhyNot.TOO_FEW_NEURONS: text("{who} has too few Neurons", who=player),
        WhyNot.HAS_PAID: text("{who} has already paid", who=player),
        WhyNot.LOCKED_OUT: text("{who} was first", who=player),
        WhyNot.ALL_IN: text("{who} has no more Neurons", who=player),
        WhyNot.FAIR_RAISE: text("Fair raise: {who} could not pay more", who=player),
        WhyNot.MUST_ANSWER: text("The raiser must answer"),
        WhyNot.TOO_LATE: text("Too late to equal the raise"),
    }
    return hints[why]
