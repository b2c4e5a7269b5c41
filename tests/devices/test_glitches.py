import pytest

from tablebox.devices.device import Edge
from tablebox.devices.inputs.debounce import GlitchFilter
from tablebox.presses import Button
from tablebox.scene.sound import Cue
from tests.rig import rig

MICRO = 1_000
BACKENDS = ["kernel", "lgpio", "rpi.gpio", "mock"]


def edge(micros, down, is_down_now=True):
    return Edge(Button.YES, micros * MICRO, down, is_down_now=lambda: is_down_now)


def pulse(box, name, micros):
    box.edge(name, True)
    box.wait(micros / 1e6).edge(name, False)
    return box


@pytest.mark.parametrize("backend", BACKENDS)
def test_pulses_from_a_light_switch_score_nothing_and_make_no_sound(tmp_path, backend):
    with rig(tmp_path, backend) as (box, _):
        box.start("alias", 1, 2).press("1").wait(5)
        before, heard = box.state["guessed"], len(box.heard)
        for _ in range(3):
            pulse(box, "yes", 50).wait(3)
        assert (box.state["guessed"], len(box.heard)) == (before, heard)
        pressed_at = box.time.now
        pulse(box, "yes", 40_000).wait(0.1)
        assert box.state["guessed"] == before + 1
        assert box.heard[-1] == (Cue.RIGHT, pytest.approx(pressed_at + 250 * MICRO, abs=MICRO))


def test_a_button_works_through_a_steady_train_of_pulses(tmp_path):
    with rig(tmp_path) as (box, _):
        box.start("alias", 1, 2).press("1").wait(5)
        for _ in range(200):
            pulse(box, "yes", 50).wait(0.01)
        pulse(box, "yes", 40_000).wait(0.1)
        assert (box.state["guessed"], box.scenes[-1].warnings) == (1, ())


@pytest.mark.parametrize(("micros", "counts"), [(249, False), (250, True)])
def test_when_edges_arrive_late_their_times_tell_a_tap_from_a_glitch(micros, counts):
    glitches = GlitchFilter()
    assert glitches.take(edge(0, True, is_down_now=False)) == []
    assert glitches.release(7_000 * MICRO) == []
    assert glitches.due is None
    assert (edge(0, True) in glitches.take(edge(micros, False))) == counts


def test_two_pulses_that_each_show_one_edge_do_not_make_a_long_press():
    glitches = GlitchFilter()
    glitches.take(edge(0, True, is_down_now=False))
    glitches.release(glitches.due)
    seconds_later = edge(3_000_000, False)
    assert glitches.take(seconds_later) == [seconds_later]


@pytest.mark.parametrize(("closes_at", "counts_from"), [(3_000, 0), (3_001, 3_001)])
def test_a_switch_that_bounces_keeps_the_time_of_its_first_edge(closes_at, counts_from):
    glitches = GlitchFilter()
    for each in (edge(0, True), edge(40, False), edge(closes_at, True)):
        glitches.take(each)
    assert glitches.release(glitches.due - 1) == []
    assert glitches.release(glitches.due) == [edge(counts_from, True)]


def test_an_edge_that_is_not_from_a_bare_wire_is_not_kept_waiting():
    found = Edge(Button.YES, 0, down=True)
    assert GlitchFilter().take(found) == [found]
