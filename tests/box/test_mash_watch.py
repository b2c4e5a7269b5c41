"""Where the box draws the line between quick play and a toddler."""

import pytest

from tablebox.box.mashing import MashWatch, Verdict
from tablebox.presses import Press
from tools.family import button_named

MARKS = {"!": Verdict.STRAY, "~": Verdict.NEAR_MISS}


def is_mashing(burst, every=100):
    """In "1 2~ yes!", seat 1 had an effect, seat 2 was a near miss, and ✓ had no part to play."""
    watch = MashWatch()
    return any(
        watch.is_mashing(
            Press(button_named(name.rstrip("!~")), every * number),
            MARKS.get(name[-1], Verdict.ACTED),
        )
        for number, name in enumerate(burst.split())
    )


@pytest.mark.parametrize(
    "burst",
    [
        pytest.param("1 2~ 3~ 4~ 5~ 6~ 7~ 8~", id="a race of eight"),
        pytest.param("1 2~ 3~ 7! 8!", id="a race with two seats that are not playing"),
        pytest.param("stop skip raise undo yes! no!", id="a quick adult who slips twice"),
        pytest.param("yes! no! skip! raise! yes! no!", id="four buttons, however wrong"),
    ],
)
def test_honest_haste_is_not_mashing(burst):
    assert not is_mashing(burst)


@pytest.mark.parametrize("burst", ["1 yes 2~ 7! 8!", "1~ 2~ yes no skip!"])
def test_five_buttons_are_mashing_if_three_are_wasted_and_they_are_no_race(burst):
    assert is_mashing(burst)


@pytest.mark.parametrize(("every", "mashing"), [(749, True), (750, False)])
def test_the_five_buttons_must_come_within_three_seconds(every, mashing):
    assert is_mashing("yes! no! skip! 7! 8!", every) is mashing


def test_a_burst_ends_a_second_after_its_last_press():
    watch = MashWatch()
    for at in (0, 500, 900):
        watch.is_mashing(Press(button_named("yes"), at), Verdict.ACTED)
    assert (watch.has_ended(1899), watch.has_ended(1900)) == (False, True)
