"""What a team or an explainer may be proud of after Junior Alias, the proudest first."""

from collections.abc import Sequence

from tablebox.games.alias.icons import AliasIcon
from tablebox.games.alias.rules import Did
from tablebox.presses import Button
from tablebox.rules.spec import Deed, Measure, Prize, count_of, largest
from tablebox.scene.pictures import Icon
from tablebox.scene.text import text

_STEPS = 4  # among the numbers of a MOVE


def _counted(deeds: Sequence[Deed]) -> list[tuple[int, int]]:
    """The words guessed and the corrections of each turn that was counted."""
    turns = (deed.before.marks for deed in deeds if deed.event.kind is Did.MOVE)
    return [(marks.guessed, marks.corrections) for marks in turns]


def _words(deeds: Sequence[Deed]) -> int:
    # A step taken off at the count may be a word that was marked twice.
    return sum(max(0, guessed + min(0, corrections)) for guessed, corrections in _counted(deeds))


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
    Prize(Button.YES, text("Words explained"), _words, for_explainers=True),
    Prize(
        Icon.TARGET,
        text("No mistakes"),
        _without(Did.MISTAKE),
        for_explainers=True,
        shows_number=False,
    ),
    Prize(Icon.HAND, text("Quick on the button"), count_of(Did.BUZZ), shows_number=False),
    Prize(
        AliasIcon.EXPLAINER,
        text("Brave explainer"),
        count_of(Did.MOVE, Did.GUESS, Did.SKIP, Did.MISTAKE),
        for_explainers=True,
        shows_number=False,
    ),
)
