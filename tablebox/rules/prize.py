"""How a game says what its players may be proud of."""

from collections.abc import Callable, Sequence
from enum import Enum
from typing import Any, NamedTuple, TypeAlias

from tablebox.rules.game import Event
from tablebox.scene.pictures import Sign
from tablebox.scene.text import Text


class Deed(NamedTuple):
    """An event that names a seat first, and that has not been taken back."""

    event: Event
    before: Any  # the game before the move that it was part of


Measure: TypeAlias = Callable[[Sequence[Deed]], int]


class Prize(NamedTuple):
    """Anyone whose own deeds measure more than 0 has earned it."""

    sign: Sign
    title: Text
    measure: Measure
    only_the_best: bool = False  # the title says "most" or "best", so nobody may measure more
    for_explainers: bool = False  # a child in a team can earn it by the turns that they explained
    shows_number: bool = True


def count_of(*kinds: Enum) -> Measure:
    """Measures how many of the deeds are of those kinds."""
    return lambda deeds: sum(deed.event.kind in kinds for deed in deeds)


def largest(*kinds: Enum, number: int = 0) -> Measure:
    """Measures the largest of the events' numbers at that index, in the deeds of those kinds."""
    return lambda deeds: max(
        (deed.event.numbers[number] for deed in deeds if deed.event.kind in kinds), default=0
    )
