import random
from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablebox.devices.device import Edge
from tablebox.devices.inputs.debounce import Debouncer
from tablebox.errors import ButtonFault
from tablebox.presses import Button

MS = 1_000_000
YES = Button.YES


def presses(debouncer, millis, button=YES):
    """Edges at these times, the first of them down. Returns the times of those that count."""
    edges = (Edge(button, round(at * MS), index % 2 == 0) for index, at in enumerate(millis))
    return [edge.at / MS for edge in edges if debouncer.is_press(edge)]


def pulses(every, down_for, until, start=0):
    return [at + offset for at in range(start, until, every) for offset in (0, down_for)]


def test_the_first_edge_counts_and_its_bounce_does_not():
    assert presses(Debouncer(), [0, 1, 3, 4, 10, 200, 209, 210, 400]) == [0, 400]


def test_a_contact_that_slips_while_held_is_one_press():
    debouncer = Debouncer()
    assert presses(debouncer, [0, 300, 315, 700, 701, 702, 703, 704, 705, 706, 719, 900]) == [0]
    assert not debouncer.faults(900 * MS)


def test_buttons_do_not_hold_each_other_up():
    debouncer = Debouncer()
    assert [presses(debouncer, [0], button) for button in Button] == [[0]] * len(Button)


@pytest.mark.parametrize("down_for", [5, 20, 40])
def test_drumming_at_sixteen_a_second_all_counts(down_for):
    debouncer, edges = Debouncer(), pulses(62, down_for, 20_000)
    assert presses(debouncer, edges) == edges[::2]
    assert not debouncer.faults(20_000 * MS)


def test_a_held_button_is_stuck_after_five_seconds_until_it_is_let_go():
    debouncer = Debouncer()
    presses(debouncer, [100])
    assert debouncer.due(100 * MS) == 5_100 * MS
    assert not debouncer.faults(5_100 * MS - 1)
    assert debouncer.faults(5_100 * MS) == {YES: ButtonFault.STUCK}
    assert debouncer.due(5_100 * MS) is None
    debouncer.is_press(Edge(YES, 9_000 * MS, down=False))
    assert not debouncer.faults(9_000 * MS)
    assert presses(debouncer, [9_100]) == [9_100]


def test_a_button_found_down_is_no_press_but_becomes_stuck():
    debouncer = Debouncer()
    assert not debouncer.is_press(Edge(YES, 0, down=True, found=True))
    assert debouncer.faults(5_000 * MS) == {YES: ButtonFault.STUCK}


@pytest.mark.parametrize(
    ("every", "down_for", "most"),
    [
        pytest.param(2, 1, 1, id="a floating pin"),
        pytest.param(20, 10, 1, id="mains hum"),
        pytest.param(40, 10, 1, id="a rattling plug"),
        pytest.param(100, 0.05, 4, id="spikes"),
        pytest.param(300, 0.5, 4, id="slow spikes"),
    ],
)
def test_a_chattering_wire_stops_scoring_is_named_and_mends(every, down_for, most):
    debouncer = Debouncer()
    assert len(presses(debouncer, pulses(every, down_for, 30_000))) <= most
    assert debouncer.faults(30_000 * MS) == {YES: ButtonFault.CHATTERS}
    assert presses(debouncer, [30_000, 30_100], Button.NO) == [30_000]
    mended = debouncer.due(30_000 * MS)
    assert mended <= 32_000 * MS
    assert debouncer.faults(mended - 1)
    assert not debouncer.faults(mended)
    assert debouncer.due(mended) is None
    assert presses(debouncer, [32_100]) == [32_100]


@pytest.mark.parametrize("mean_gap", [2, 10, 20])
def test_a_minute_of_random_chatter_scores_only_a_few_times(mean_gap):
    for seed in range(5):
        chance, debouncer = random.Random(seed), Debouncer()
        edges = list(
            accumulate(chance.expovariate(1 / mean_gap) for _ in range(60_000 // mean_gap))
        )
        assert len(presses(debouncer, edges)) <= 10
        assert debouncer.faults(round(edges[-1] * MS)) == {YES: ButtonFault.CHATTERS}


def test_trying_a_mended_button_does_not_keep_it_faulty():
    debouncer = Debouncer()
    presses(debouncer, pulses(20, 10, 1_000))
    assert presses(debouncer, pulses(250, 80, 4_000, start=1_100))[0] <= 3_100


def test_a_level_read_after_it_bounced_back_neither_loses_a_press_nor_makes_one():
    debouncer = Debouncer()
    read = [(0, False), (1, True), (2, True), (150, True), (151, False), (180, False)]
    assert [at for at, down in read if debouncer.is_press(Edge(YES, at * MS, down))] == [1]


def test_an_edge_from_the_past_is_ignored():
    debouncer = Debouncer()
    presses(debouncer, [1_000, 1_100])
    assert presses(debouncer, [1_005]) == []
    assert debouncer.due(1_200 * MS) is None


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.tuples(st.sampled_from([0, 1, 15, 25, 70, 3_000]), st.booleans()), max_size=60))
def test_faults_change_when_due_and_at_no_other_time(steps):
    debouncer, now = Debouncer(), 0
    for gap, down in steps:
        now += gap * MS
        debouncer.is_press(Edge(YES, now, down))
    while (due := debouncer.due(now)) is not None:
        assert due > now
        assert debouncer.faults(now) == debouncer.faults(due - 1) != debouncer.faults(due)
        now = due
    assert debouncer.faults(now) == debouncer.faults(now + 1_000_000 * MS)


@pytest.mark.parametrize(
    ("edges", "counted"),
    [([0, 100, 119.999], 1), ([0, 100, 120], 2), ([0, 10, 49.999], 1), ([0, 10, 50], 2)],
)
def test_a_second_press_needs_20_ms_of_release_and_50_ms_since_the_first(edges, counted):
    assert len(presses(Debouncer(), edges)) == counted


def test_quick_presses_of_a_switch_that_bounces_when_let_go_all_count():
    starts = range(0, 3_000, 150)
    edges = [at + offset for at in starts for offset in (0, 80, 81, 82)]
    assert presses(Debouncer(), edges) == list(starts)


@pytest.mark.parametrize(("last", "faults"), [(1_000, {YES: ButtonFault.CHATTERS}), (1_001, {})])
def test_four_slips_make_a_fault_only_within_one_second(last, faults):
    debouncer = Debouncer()
    presses(debouncer, [at + offset for at in (0, 300, 600, last) for offset in (0, 10, 40, 50)])
    assert debouncer.faults(1_100 * MS) == faults


def test_a_wire_that_has_slipped_now_and_then_for_an_hour_is_caught_when_it_chatters():
    debouncer, hour = Debouncer(), 3_600_000
    starts = range(0, hour, 60_000)
    slips = [at + offset for at in starts for offset in (0, 300, 315, 700)]
    assert presses(debouncer, slips) == list(starts)
    presses(debouncer, pulses(20, 10, hour + 500, start=hour))
    assert debouncer.faults((hour + 500) * MS) == {YES: ButtonFault.CHATTERS}
