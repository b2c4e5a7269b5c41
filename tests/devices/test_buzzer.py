import pytest

from tablebox.config.settings import VOLUMES
from tablebox.devices.buzzer.output import Buzzer, open_pwm
from tablebox.devices.pins import NoPins, open_factory
from tablebox.games.catalogue import all_cues
from tablebox.show.notes import Note, melody
from tests.devices.fakes import MS, fake_pi

TUNE = [Note(2000, 100), Note(0, 50), Note(3000, 60), Note(2500, 40)]
both_kinds = pytest.mark.parametrize("active", [False, True])


class Piezo:
    def __init__(self, pi, backend):
        self.line, self.backend, self.factory = pi.lines[12], backend, open_factory(backend)

    def open(self, active=False, pin=12):
        return Buzzer(open_pwm(pin, self.backend, self.factory), active)

    def listen(self, buzzer):
        """To the end: when in ms the pin changes, and to what pitch or level."""
        heard, now = [], 0
        while True:
            pwm = self.line.pwm
            heard.append((now / MS, (pwm[0] if pwm[1] else 0) if pwm else self.line.level))
            if (now := buzzer.due) is None:
                return heard
            buzzer.tick(now)


@pytest.fixture(params=["lgpio", "rpi.gpio"])
def piezo(request):
    with fake_pi() as pi:
        yield Piezo(pi, request.param)


def test_a_melody_starts_at_once_and_keeps_time(piezo):
    buzzer = piezo.open()
    assert piezo.line.is_low
    buzzer.play(TUNE, 1.0, 0)
    assert piezo.listen(buzzer) == [(0, 2000), (100, 0), (150, 3000), (210, 2500), (250, 0)]


def test_an_active_buzzer_gets_no_pwm_and_a_gap_between_notes(piezo):
    buzzer = piezo.open(active=True)
    buzzer.play(TUNE, 0.3, 0)
    assert piezo.listen(buzzer) == [(0, 1), (100, 0), (150, 1), (200, 0), (210, 1), (250, 0)]
    assert not piezo.line.tones


@both_kinds
def test_every_melody_ends_on_time_with_the_pin_low_and_no_pwm(piezo, active):
    buzzer = piezo.open(active)
    for notes in map(melody, all_cues()):
        buzzer.play(notes, 0.65, 0)
        heard = piezo.listen(buzzer)
        assert sum(1 for _, sound in heard if sound) == sum(1 for note in notes if note.hertz)
        assert heard[-1][0] == max(sum(note.millis for note in notes), 0 if active else 30)
        assert piezo.line.is_low


@both_kinds
@pytest.mark.parametrize(
    "end",
    [
        pytest.param(lambda buzzer: buzzer.close(), id="closed"),
        pytest.param(lambda buzzer: buzzer.play(TUNE, 0, MS), id="quiet"),
        pytest.param(lambda buzzer: buzzer.play([], 1, MS), id="no notes"),
        pytest.param(lambda buzzer: buzzer.tick(9_000 * MS), id="very late"),
    ],
)
def test_a_note_that_is_cut_short_leaves_the_pin_low(piezo, active, end):
    buzzer = piezo.open(active)
    buzzer.play(TUNE, 1.0, 0)
    assert not piezo.line.is_low
    end(buzzer)
    assert (piezo.line.is_low, buzzer.due) == (True, None)
    buzzer.close()


def test_a_click_outlasts_the_sleep_of_lgpios_thread(piezo):
    buzzer = piezo.open()
    buzzer.play([Note(2000, 15)], 1.0, 0)
    assert piezo.listen(buzzer) == [(0, 2000), (30, 0)]


def test_a_new_melody_replaces_the_old(piezo):
    buzzer = piezo.open()
    buzzer.play(TUNE, 1.0, 0)
    buzzer.play([Note(1500, 30)], 1.0, 10 * MS)
    assert piezo.listen(buzzer) == [(0, 1500), (40, 0)]


def test_an_early_tick_does_nothing_and_a_late_one_skips_ahead(piezo):
    buzzer = piezo.open()
    buzzer.play(TUNE, 1.0, 0)
    buzzer.tick(100 * MS - 1)
    assert buzzer.due == 100 * MS
    buzzer.tick(220 * MS)
    assert (piezo.line.tones, buzzer.due) == ([2000, 2500], 250 * MS)


def test_each_volume_has_its_own_duty_and_the_faintest_still_sounds(piezo):
    buzzer, duties = piezo.open(), []
    for loudness in [0.001, *filter(None, VOLUMES.values())]:
        buzzer.play(TUNE, loudness, 0)
        duties.append(piezo.line.pwm[1])
    assert duties == sorted(set(duties))
    assert (duties[0], duties[-1]) == (1, 50)


def test_a_pitch_beyond_lgpio_is_lowered(piezo):
    piezo.open().play([Note(12_000, 50)], 1.0, 0)
    assert piezo.line.tones == [10_000]


def test_the_first_edge_does_not_wait_for_lgpios_thread():
    with fake_pi() as pi:
        Piezo(pi, "lgpio").open().play(TUNE, 1.0, 0)
        assert pi.lines[12].output == 1


def test_the_pin_is_pulled_down_for_when_we_are_killed():
    with fake_pi() as pi:
        Piezo(pi, "lgpio").open()
        assert pi.lines[12].pull == "down"


def test_a_pin_with_a_fixed_pull_up_will_do(piezo):
    buzzer = piezo.open(pin=2)
    buzzer.play(TUNE, 1.0, 0)
    assert piezo.factory.pin(2).frequency == 2000


@pytest.mark.parametrize("backend", ["kernel", "lgpio"])
def test_a_busy_pin_is_named_and_works_once_it_is_free(backend):
    with fake_pi() as pi:
        piezo = Piezo(pi, backend)
        piezo.line.busy = True
        with pytest.raises(NoPins, match=r"GPIO 12 \(header pin 32\): another program"):
            piezo.open()
        piezo.line.busy = False
        piezo.open().play(TUNE, 1.0, 0)
        assert piezo.line.tones == [2000]
