"""The hourglass as the box knows it."""

from collections.abc import Sequence

from tablebox.games.hourglass import scenes, sounds, words
from tablebox.games.hourglass.card import CARD
from tablebox.games.hourglass.rules import Did, Hourglass
from tablebox.games.hourglass.settings import SECONDS, VERSIONS, HourglassVersion, Rules
from tablebox.presses import Button
from tablebox.rules.spec import Deed, GameSpec, Prize, count_of
from tablebox.scene.pictures import Icon, Poster
from tablebox.scene.sound import Sound
from tablebox.scene.text import text


def _quickness(deeds: Sequence[Deed]) -> int:
    """The larger, the shorter the quickest turn was."""
    turns = (deed.event.numbers[0] for deed in deeds if deed.event.kind is Did.PASS)
    return max((1000 * SECONDS.most - took for took in turns), default=0)


GAME = GameSpec[Hourglass, Rules, HourglassVersion](
    card=CARD,
    versions=VERSIONS,
    start=Hourglass.start,
    guide=lambda _rules: (
        Poster((Button.YES, "→", Icon.HOURGLASS), text("To turn the hourglass, press {yes}")),
        Poster(
            (Button.NO, Button.RAISE, "→", Icon.CLOCK),
            text("While it stands still, {no} gives less time and {raise} gives more"),
        ),
        Poster(
            (Button.SEAT1, Button.SEAT2, "→", Icon.HOURGLASS),
            text("To take turns, everyone presses their colour."),
        ),
        Poster(
            (Button.SEAT1, "→", Icon.HOURGLASS, Button.SEAT2),
            text("When your turn is over, press your colour to pass the sand on"),
        ),
    ),
    prizes=(
        Prize(Icon.PLAY, text("Quickest turn"), _quickness, only_the_best=True, shows_number=False),
        Prize(Icon.HOURGLASS, text("Turns in time"), count_of(Did.PASS)),
    ),
    view=scenes.view,
    tell=words.tell,
    hint=words.hint,
    cues=sounds.HourglassCue,
    jingle=Sound(sounds.HourglassCue.HOURGLASS, (CARD.title,)),
    sound=sounds.sound,
    prompt=sounds.prompt,
    reminder=sounds.reminder,
    chimes=sounds.chimes,
    has_teams=True,
)
