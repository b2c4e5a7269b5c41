"""The scorepad as the box knows it, with its picture guide and its medals."""

from __future__ import annotations

from collections.abc import Sequence

from tablebox.games.scorepad import scenes, sounds
from tablebox.games.scorepad.rules import Did, Scorepad
from tablebox.games.scorepad.settings import VERSIONS, Rules, ScorepadIcon, ScorepadVersion
from tablebox.presses import Button
from tablebox.rules.spec import Deed, GameSpec, Prize, count_of, largest
from tablebox.scene.pictures import Icon, Poster, Tint
from tablebox.scene.sound import Sound
from tablebox.scene.text import text


def _best_round(deeds: Sequence[Deed]) -> int:
    """Many points are nothing to be proud of where the lowest score wins."""
    return largest(Did.SCORE)([deed for deed in deeds if deed.before.rules.winner == "highest"])


def _clean_rounds(deeds: Sequence[Deed]) -> int:
    scored = (deed for deed in deeds if deed.event.kind is Did.SCORE)
    return sum(x.before.rules.winner == "lowest" and x.event.numbers[0] <= 0 for x in scored)


GAME = GameSpec[Scorepad, Rules, ScorepadVersion](
    name="scorepad",
    place=5,
    title=text("Scorepad"),
    icon=ScorepadIcon.PAD,
    tint=Tint.BLUE,
    rules=Rules,
    versions=VERSIONS,
    start=Scorepad.start,
    guide=lambda _rules: (
        Poster((Button.SEAT1, "→", ScorepadIcon.PAD), text("When you score, press your button.")),
        Poster(
            (Button.RAISE, Button.RAISE, Button.YES, "→", "+2"),
            text("Count your points with {raise}, and then press {yes}"),
        ),
        Poster((Button.NO, Button.YES, "→", "−1"), text("To take points away, press {no}")),
        Poster(
            (Button.SKIP, "→", "250"),
            text("For a big number, press {skip}. Then pick each digit's row, and the digit"),
        ),
        Poster(
            (Button.STOP, "→", Icon.FLAG, Icon.CUP),
            text("When your game is over, press {stop} and end it here too"),
        ),
    ),
    prizes=(
        Prize(Icon.SUN, text("Best round"), _best_round, only_the_best=True),
        Prize(Icon.SUN, text("Rounds without points"), _clean_rounds),
        Prize(ScorepadIcon.PAD, text("Rounds played"), count_of(Did.SCORE)),
    ),
    join_instructions=lambda _count, rules: (scenes.goal(rules),),
    view=scenes.view,
    tell=sounds.tell,
    hint=sounds.hint,
    unlogged=frozenset({Did.PICK, Did.CHANGE}),
    cues=sounds.ScorepadCue,
    jingle=Sound(sounds.ScorepadCue.SCOREPAD, (text("Scorepad"),)),
    sound=sounds.sound,
    prompt=sounds.prompt,
    reminder=sounds.reminder,
    has_teams=True,
)
