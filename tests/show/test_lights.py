from dataclasses import replace
from itertools import combinations, pairwise
from math import ceil

import pytest

from tablebox.presses import SEATS
from tablebox.scene.pictures import Tint
from tablebox.scene.scene import Beads, Sand
from tablebox.show import lights
from tablebox.show.palette import LAMP_COLOURS, SEAT_COLOURS
from tablebox.show.shapes import SEAT_SHAPES, SHAPES
from tests.show.sight import EYES, difference, luminance
from tools.family import Family
from tools.gallery import tours


def with_strip(strip):
    scene = Family().box.scene()
    return replace(scene, view=replace(scene.view, strip=strip))


def lit(scene, now, length=30):
    return [colour for colour in lights.frame(scene, now, length).hourglass if any(colour)]


@pytest.mark.parametrize("length", [1, 8, 30, 130])
def test_the_lit_share_follows_the_sand(length):
    scene = with_strip(Sand(2, 60_000, runs_out_at=60_000))
    for now in (*range(0, 60_000, 137), 59_999, 60_000, 61_000):
        assert len(lit(scene, now, length)) == ceil(max(0, 60_000 - now) / 60_000 * length)


def test_the_sand_is_in_the_teams_colour_and_drains_smoothly():
    scene, now, levels = with_strip(Sand(2, 60_000, runs_out_at=60_000)), 0, []
    assert set(lit(scene, 0)) == {LAMP_COLOURS[2]}
    while now < 50_000:
        levels.append(sum(blue for _, _, blue in lit(scene, now)) / 255)
        now = lights.next_frame(scene, now, 30)
    assert all(0 < a - b < 0.2 for a, b in pairwise(levels))


def test_only_the_last_ten_seconds_pulse():
    scene = with_strip(Sand(2, 60_000, runs_out_at=60_000))
    assert len({lit(scene, now)[0] for now in range(48_000, 50_000, 100)}) == 1
    assert len({lit(scene, now)[0] for now in range(50_000, 51_000, 100)}) > 4


def test_frozen_sand_stands_still_and_needs_no_frames():
    scene = Family().begin("alias", 1, 2).press("1").wait(31).press("stop").box.scene()
    assert len(lit(scene, 10**7)) == 15
    assert lights.next_frame(scene, 0, 30) is None


def test_the_strip_shows_the_pot_with_the_raise_in_the_raisers_colour():
    scene = Family().begin("assist", 1, 2, 3).press("1 raise 3 raise raise").box.scene()
    assert lit(scene, 0) == [LAMP_COLOURS[3]] * 3 + [lights.colour_of(Tint.GOLD)] * 2


def test_beads_stop_at_the_strips_end_and_steps_back_come_from_it():
    assert len(lit(with_strip(Beads(((1, 20), (2, 20)))), 0)) == 30
    pixels = lights.frame(with_strip(Beads(((1, 2),), backwards=True)), 0, 5).hourglass
    assert [any(colour) for colour in pixels] == [False, False, False, True, True]


def flashes(levels):
    """A flash is a rise and a fall of a tenth of full light or more."""
    turns, extreme, rising = 0, levels[0], None
    for level in levels:
        if rising is not None and (level > extreme) == rising:
            extreme = level
        elif abs(level - extreme) >= 0.1:
            turns, extreme, rising = turns + 1, level, level > extreme
    return turns / 2


def test_no_pixel_flashes_more_than_three_times_a_second():
    assert flashes([step % 2 for step in range(9)]) == 4
    for name, scene, now in tours.scenes():
        frames = [lights.frame(scene, now + step * 20, 30).hourglass for step in range(51)]
        for pixel in range(0, 30, 7):
            assert flashes([luminance(frame[pixel]) for frame in frames]) <= 3, name


@pytest.mark.parametrize("eyes", EYES)
@pytest.mark.parametrize(
    ("colours", "least"), [(SEAT_COLOURS, 19), (LAMP_COLOURS, 14)], ids=["screen", "lamps"]
)
def test_the_seat_colours_stay_apart_for_colour_blind_eyes(eyes, colours, least):
    for one, other in combinations(SEATS, 2):
        assert difference(colours[one], colours[other], eyes) > least, (one, other)


def test_every_seat_has_a_shape_of_its_own():
    assert len({SHAPES[SEAT_SHAPES[seat]] for seat in SEATS}) == len(SEATS)
