"""Plays the box without devices, and collects what its voice says."""

import random
from collections.abc import Iterator
from functools import cache

from tablebox.games.catalogue import GAMES
from tablebox.presses import CONTROLS, Button
from tablebox.rules.spec import AnySpec
from tools.family import Family
from tools.gallery import tours

_PAUSES = (0.3, 1, 2, 2, 2, 2, 4, 35)  # the last is long enough for a reminder


def sentences() -> tuple[tuple[str, ...], ...]:
    """Each sentence that `families` hear, once, as the names of its clips."""
    return tuple(dict.fromkeys(said for family in families() for said in family.sentences))


@cache
def families() -> tuple[Family, ...]:
    """Those of the gallery's tours, and some that play each game or press at random."""
    return tuple(_play())


def _play() -> Iterator[Family]:
    for tour in tours.all_tours():
        family = Family()
        for _ in tour(family, False):
            pass
        yield family
    for seed in range(4):
        luck = random.Random(seed)
        yield _wander(Family(), luck, strays=0.2)
        for kind in GAMES.values():
            yield _wander(_begun(kind, luck), luck, strays=seed / 6)


def _begun(kind: AnySpec, luck: random.Random) -> Family:
    family = Family()
    seats = luck.sample(family.inner.seats, luck.choice(kind.newest.sizes))
    return family.begin(kind.name, *seats)


def _wander(family: Family, luck: random.Random, strays: float) -> Family:
    """Presses what is on offer, but for that share of the presses."""
    for _ in range(300):
        family.wait(luck.choice(_PAUSES))
        on_offer = sorted(family.on_offer) if luck.random() >= strays else None
        family.press(luck.choice(on_offer or (*Button, *CONTROLS)), pause=0)
    return family
