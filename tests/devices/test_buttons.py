import gc
import random

import pytest

from tablebox.config.wiring import BUTTON_PINS
from tablebox.devices.inputs.debounce import Debouncer
from tablebox.devices.inputs.pin_input import Buttons
from tablebox.devices.pins import open_factory
from tablebox.errors import ButtonFault
from tablebox.presses import Button
from tablebox.runtime.race import Race
from tests.devices.fakes import MS, Clock, fake_pi

all_backends = pytest.mark.parametrize("backend", ["kernel", "lgpio", "rpi.gpio"])
with_stamps = pytest.mark.parametrize(
    ("backend", "wall_stamps"), [("kernel", True), ("lgpio", False), ("lgpio", True)]
)
# gpiozero passes a stamp as seconds in a float, which holds the wall clock to a quarter of a µs.
ROUNDING = 1_000


class Panel:
    def __init__(self, backend="lgpio"):
        self.debouncer, self.presses = Debouncer(), []
        self.buttons = Buttons(BUTTON_PINS, open_factory(backend), self._take)

    def _take(self, edge):
        if self.debouncer.is_press(edge):
            self.presses.append((edge.button, edge.at))

    @property
    def pressed(self):
        return [button for button, _ in self.presses]


@pytest.fixture
def pi():
    with fake_pi(Clock()) as pi:
        yield pi


def bouncing(chance, at, down):
    """A change of level, and up to 10 ms of bounce."""
    span = chance.choice([10 * MS, chance.randrange(MS, 10 * MS)])
    bounces = sorted(chance.sample(range(ROUNDING, span, ROUNDING), 2 * chance.randrange(8)))
    return [(at + after, down ^ (index % 2 == 1)) for index, after in enumerate([0, *bounces])]


def thousand_presses(chance, at):
    """In runs of ten on one button: half of the runs are 20 ms taps at 8 a second."""
    presses, edges = [], []
    for run in range(100):
        button = chance.choice(list(BUTTON_PINS))
        for _ in range(10):
            held, free = (
                (20, 105) if run % 2 else (chance.randint(20, 900), chance.randint(60, 900))
            )
            presses.append((button, at))
            for moment, down in bouncing(chance, at, True) + bouncing(
                chance, at + held * MS, False
            ):
                edges.append((moment, BUTTON_PINS[button], down))
            at += (held + free) * MS
    return presses, edges


@all_backends
def test_every_button_is_heard_even_after_a_collection(pi, backend):
    panel = Panel(backend)
    gc.collect()
    for button in BUTTON_PINS:
        pi.tap(button)
    assert panel.pressed == list(BUTTON_PINS)
    assert not panel.buttons.dead
    assert {pi.lines[pin].pull for pin in BUTTON_PINS.values()} == {"up"}


@with_stamps
def test_1000_bouncing_presses_count_once_each_at_their_first_edge(backend, wall_stamps):
    chance = random.Random(1)
    with fake_pi(Clock(), wall_stamps=wall_stamps) as pi:
        panel = Panel(backend)
        presses, edges = thousand_presses(chance, pi.clock.now)
        for at, pin, down in edges:
            pi.clock.now = max(pi.clock.now, at + chance.randint(1, 40) * MS)
            pi.edge(pin, down, at)
            assert not panel.debouncer.faults(pi.clock.now)
    assert panel.pressed == [button for button, _ in presses]
    assert max(abs(a[1] - b[1]) for a, b in zip(panel.presses, presses, strict=True)) < ROUNDING


def test_1000_bouncing_presses_count_once_each_when_rpi_gpio_reads_late_and_merges_edges(pi):
    chance, panel = random.Random(2), Panel("rpi.gpio")
    presses, edges = thousand_presses(chance, pi.clock.now)
    edges.reverse()
    while edges:
        at, pin, down = edges.pop()
        pi.clock.now = at + chance.randrange(7 * MS)
        while edges and edges[-1][0] <= pi.clock.now:
            _, _, down = edges.pop()
        pi.edge(pin, down)
    assert panel.pressed == [button for button, _ in presses]


@with_stamps
def test_of_1000_races_delivered_out_of_order_the_earlier_stamp_wins_each(backend, wall_stamps):
    chance, race = random.Random(3), Race()
    seats = [button for button in BUTTON_PINS if button.seat]
    with fake_pi(Clock(), wall_stamps=wall_stamps) as pi:
        panel = Panel(backend)
        for _ in range(1000):
            first, second = chance.sample(seats, 2)
            start = pi.clock.now
            for button, at in (second, start + MS // 5), (first, start):
                pi.clock.now += chance.randrange(MS, 7 * MS)
                assert race.due is None or pi.clock.now < race.due
                for moment, down in bouncing(chance, at, True):
                    pi.clock.now = max(pi.clock.now, moment)
                    pi.edge(BUTTON_PINS[button], down, moment)
                race.hold(*panel.presses.pop())
            assert race.due == pytest.approx(start + 25 * MS, rel=0, abs=ROUNDING)
            assert [button for button, _ in race.release()] == [first, second]
            pi.clock.sleep(0.1)
            pi.release(first)
            pi.release(second)
            pi.clock.sleep(0.1)
        assert not panel.presses


def test_stamps_follow_a_wall_clock_that_is_set():
    with fake_pi(Clock(), wall_stamps=True) as pi:
        panel = Panel()
        pi.clock.wall_lead += 86_400_000 * MS
        pi.press(Button.YES, pi.clock.now - 3 * MS)
        assert panel.presses[0][1] == pytest.approx(pi.clock.now - 3 * MS, rel=0, abs=ROUNDING)


@pytest.mark.parametrize("error", [-3_000_000 * MS, 5 * MS, 3_000_000 * MS])
def test_a_stamp_from_the_future_or_from_no_known_clock_becomes_now(pi, error):
    panel = Panel()
    pi.press(Button.YES, pi.clock.now + error)
    assert panel.presses == [(Button.YES, pi.clock.now)]


def test_a_release_is_not_lost_when_its_stamp_is_converted_a_little_early(pi):
    panel = Panel("kernel")
    pi.press(Button.YES, pi.clock.now - 10_000)
    pi.release(Button.YES, pi.clock.now - 15_000)
    assert not panel.debouncer.faults(pi.clock.now + 60_000 * MS)


def test_losing_the_processor_while_reading_the_clocks_does_not_turn_a_race(pi, monkeypatch):
    panel, read = Panel("kernel"), pi.clock.time_ns
    start, wall = pi.clock.now, read()
    pi.kernel.edge(BUTTON_PINS[Button.SEAT1], True, wall - MS)
    monkeypatch.setattr(pi.clock, "time_ns", lambda: pi.clock.sleep(0.005) or read())
    pi.kernel.edge(BUTTON_PINS[Button.SEAT2], True, wall - MS // 2)
    stamps = [at - start for _, at in panel.presses]
    assert stamps == pytest.approx([-MS, -MS // 2], abs=ROUNDING)


def test_lgpios_watchdog_level_is_no_release(pi):
    panel = Panel()
    pi.press(Button.YES)
    pi.lines[5].callbacks[0](2, pi.clock.now)
    assert panel.debouncer.faults(pi.clock.now + 5_000 * MS) == {Button.YES: ButtonFault.STUCK}


def test_an_error_in_delivery_does_not_silence_the_buttons(pi):
    heard = []
    buttons = Buttons(BUTTON_PINS, open_factory("lgpio"), lambda edge: heard.append(edge) or 1 / 0)
    pi.press(Button.YES)
    pi.press(Button.NO)
    assert [edge.button for edge in heard] == [Button.YES, Button.NO]
    buttons.close()


@all_backends
def test_a_button_held_at_start_is_stuck_and_the_rest_play_on(pi, backend):
    pi.press(Button.SEAT3)
    panel = Panel(backend)
    pi.clock.sleep(5)
    pi.tap(Button.YES)
    assert panel.debouncer.faults(pi.clock.now) == {Button.SEAT3: ButtonFault.STUCK}
    pi.release(Button.SEAT3)
    pi.clock.sleep(0.1)
    pi.tap(Button.SEAT3)
    assert panel.pressed == [Button.YES, Button.SEAT3]


def test_a_lead_that_rises_before_it_is_watched_is_not_stuck(pi, monkeypatch):
    pi.press(Button.SEAT1)
    claim = pi.lgpio.gpio_claim_alert
    monkeypatch.setattr(
        pi.lgpio, "gpio_claim_alert", lambda *args: pi.release(Button.SEAT1) or claim(*args)
    )
    panel = Panel()
    assert not panel.debouncer.faults(pi.clock.now + 60_000 * MS)


@pytest.mark.parametrize("backend", ["kernel", "lgpio"])
def test_a_busy_pin_is_named_and_the_rest_work(pi, backend):
    pi.lines[4].busy = True
    panel = Panel(backend)
    assert list(panel.buttons.dead) == [Button.SEAT7]
    assert "GPIO 4 (header pin 7): another program" in panel.buttons.dead[Button.SEAT7]
    pi.tap(Button.UNDO)
    assert panel.pressed == [Button.UNDO]


@pytest.mark.parametrize("ability", ["sees_edges", "knows_the_pi"])
def test_rpi_gpio_on_a_new_system_points_to_the_kernel_every_time(pi, ability):
    setattr(pi.rpi_gpio, ability, False)
    for _ in range(2):
        dead = Panel("rpi.gpio").buttons.dead
        assert list(dead) == list(BUTTON_PINS)
        assert all('backend = "kernel"' in cause for cause in dead.values())


@all_backends
def test_closed_buttons_are_deaf_and_can_be_opened_again(pi, backend):
    old = Panel(backend)
    old.buttons.close()
    new = Panel(backend)
    pi.tap(Button.YES)
    assert (old.pressed, new.pressed) == ([], [Button.YES])
