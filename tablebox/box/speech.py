"""What any page says, worked out from its view."""

from collections.abc import Iterator, Mapping

from tablebox.presses import Button
from tablebox.scene.animals import ANIMAL_NAMES, Animal
from tablebox.scene.pictures import Correction, Dial, Poster, Rows, Seats, Sign
from tablebox.scene.scene import Offer, Picture
from tablebox.scene.text import Text, Value, joined, labelled, text, verbatim, who

FETCH_A_GROWN_UP = text("Something is wrong. Please fetch a grown-up.")
_OFFERS_SAID = 2
# The commonest offers, as a sentence each.
_HOW_TO: Mapping[tuple[Text, Button], Text] = {
    (text("Choose"), Button.YES): text("To choose, press {yes}."),
    (text("Next"), Button.SKIP): text("For the next one, press {skip}."),
    (text("Continue"), Button.YES): text("To carry on, press {yes}."),
    (text("Play"), Button.YES): text("To play, press {yes}."),
    (text("Back"), Button.NO): text("To go back, press {no}."),
    (text("Yes"), Button.YES): text("For yes, press {yes}."),
    (text("No"), Button.NO): text("For no, press {no}."),
    (text("Play again"), Button.YES): text("To play again, press {yes}."),
    (text("New game"), Button.NO): text("For a new game, press {no}."),
}


def focus(picture: Picture) -> tuple[Text, ...]:
    """The words of a picture that matter just now, such as the chosen row of a list."""
    match picture:
        case Rows(rows, cursor):
            row = rows[cursor]
            whose = _whose(row.sign)
            return (joined("" if whose == row.label else whose, row.label, row.value or ""),)
        case Poster(words=Text() as words) | Dial(value=words):
            return (words,)
        case Seats(cursor=int(seat)):
            return (verbatim(who(seat)),)
        case Correction(scores):
            return tuple(labelled(who(seat), new) for seat, (_, new) in scores.items())
    return ()


def _whose(sign: Sign) -> Value:
    """A name cannot be spoken, so a seat goes by its colour and a player by their picture."""
    if isinstance(sign, Animal):
        return ANIMAL_NAMES[sign]
    return verbatim(who(sign.seat)) if isinstance(sign, Button) and sign.seat else ""


def how_to(offers: tuple[Offer, ...]) -> Iterator[Text]:
    """Says which button does what, for the first few offers that work."""
    for each in [each for each in offers if each.buttons][:_OFFERS_SAID]:
        button = each.buttons[0]
        how = text("Press your colour!") if button.seat else press(button)
        yield _HOW_TO.get((each.label, button)) or joined(each.label, how)


def press(button: Button) -> Text:
    return text("Press {button}", button=(button,))
