"""From pins to buzzer, scene and journal, through the real drivers."""

import errno
import random
import threading
from dataclasses import replace

import pytest

from tablebox.box.box import Do
from tablebox.box.effects import HistoryRequest
from tablebox.box.pages.selftest import SelfTest
from tablebox.box.pages.settings import SettingsMenu
from tablebox.box.state import Open
from tablebox.config import wiring
from tablebox.devices.device import Tap
from tablebox.devices.strip.output import StripOutput
from tablebox.errors import Part
from tablebox.games.assist.sounds import AssistCue
from tablebox.games.catalogue import GAMES
from tablebox.paths import Paths
from tablebox.presses import Button
from tablebox.scene.sound import Cue, Sound
from tablebox.show.language import Language
from tablebox.show.notes import melody
from tablebox.storage import archive
from tests.devices.fakes import MS
from tests.rig import rig

BACKENDS = pytest.mark.parametrize("backend", ["mock", "kernel", "lgpio", "rpi.gpio"])
say = Language("en", {}).say


def buzzer(pi, backend):
    """Whether it has sounded, and whether it is low now."""
    if backend == "mock":
        pin = pi.pin(wiring.BUZZER_PIN)
        return any(state for _, state in pin.states), not pin.state
    return bool(pi.lines[wiring.BUZZER_PIN].tones), pi.lines[wiring.BUZZER_PIN].is_low


def stored(folder):
    return archive.game(Paths(folder / "tablebox.toml", folder / "state"), None)


@BACKENDS
def test_junior_alias_from_the_lobby_to_a_winner(tmp_path, backend):
    with rig(tmp_path, backend, "[alias]\nfinish = 6") as (box, pi):
        box.start().press("yes 1 4 yes 1").wait(3).press("yes 1 yes no").wait(55).press("4 yes 4")
        box.wait(3).press("yes yes skip").wait(75).press("raise yes 1")
        box.wait(3).press("yes yes 1 1").wait(75).press("yes").wait(5)
        assert (box.state["positions"], box.state["winners"]) == ({"1": 6, "4": 3}, [1])
        assert say(box.scenes[-1].view.prompt) == "Winner: Red!"
        assert buzzer(pi, backend) == (True, True)
    assert stored(tmp_path).record.table().state() == box.state


@BACKENDS
def test_assist_from_the_lobby_to_a_winner(tmp_path, backend):
    with rig(tmp_path, backend, "[assist]\nneurons = 4") as (box, pi):
        box.start().choose("Assist").press("2 5 7 yes 2 yes 7")
        box.press("7 raise 5 raise yes 2 no yes").wait(5)
        assert (box.state["neurons"], box.state["winners"]) == ({"2": 7, "5": 0, "7": 5}, [2])
        assert buzzer(pi, backend) == (True, True)
    assert stored(tmp_path).facts.standing.winners == (2,)


def test_the_buzzer_clicks_and_then_plays_the_cue(tmp_path):
    with rig(tmp_path) as (box, pi):
        tones = pi.lines[wiring.BUZZER_PIN].tones
        box.start("alias", 1, 2).press("1").wait(5)
        tones.clear()
        box.press("skip").wait(1)
        assert tones[0] == melody(Cue.CLICK)[0].hertz
        assert set(tones[1:]) == {note.hertz for note in melody(Cue.SKIPPED) if note.hertz}
        assert Cue.CLICK not in box.cues  # so a speaker plays none


@pytest.mark.parametrize(
    ("settings", "first", "then"),
    [("", "yes", "yes"), ("", "5", "5"), ('volume = "quiet"', "", "yes")],
)
def test_a_repeat_a_siblings_tap_and_a_quiet_box_make_no_click(tmp_path, settings, first, then):
    with rig(tmp_path, settings=settings) as (box, pi):
        tones = pi.lines[wiring.BUZZER_PIN].tones
        box.start("alias", 1, 2).press("1").wait(5).press(first).wait(0.7)
        tones.clear()
        box.press(then, pause=0).wait(0.2)
        assert tones == []


def test_a_click_does_not_cut_the_winners_cue_short(tmp_path):
    with rig(tmp_path) as (box, pi):
        tones = pi.lines[wiring.BUZZER_PIN].tones
        box.start("quiz", 1, 2).press("1").inbox.send(Tap(Button.SEAT2, box.time.now))
        wanted = [note.hertz for note in melody(box.wait(1).cues[-1]) if note.hertz]
        assert (box.state["buzzed"], tones[-len(wanted) :]) == (1, wanted)


@pytest.mark.slow
def test_a_race_clicks_at_once_and_goes_to_the_earlier_stamp_in_whatever_order_they_come(tmp_path):
    rng = random.Random(3)
    with rig(tmp_path, settings="[assist]\nturns = true") as (box, _):
        box.start("assist", 1, 2, 3, 4, 5, 6, 7).press("1")
        for _ in range(1000):
            first, second = rng.sample("234567", 2)
            box.wait(2).heard.clear()
            at = box.time.now
            box.wait(0.002).edge(second, True, at + MS // 5)
            assert box.wait(0).cues == [Cue.CLICK]
            box.wait(rng.uniform(0, 0.02)).edge(first, True, at)
            box.wait(0.04)
            assert (box.state["turn"], box.heard[-1]) == (
                int(first),
                (AssistCue.TURN, pytest.approx(at + 25 * MS, rel=0, abs=1000)),
            )
            box.edge(first, False)
            box.edge(second, False)


def test_a_box_that_was_held_up_reads_the_pins_before_it_judges_a_race(tmp_path):
    with rig(tmp_path, settings="[assist]\nturns = true") as (box, pi):
        box.start("assist", 1, 2, 3, 4).press("1").wait(2)
        at = box.time.now
        box.wait(0.002).edge("3", True, at + MS // 5)
        pi.kernel.is_held_up = True
        box.wait(0.001).edge("4", True, at)
        assert box.wait(0.1).state["turn"] == 4


def test_a_doubled_seat_press_does_not_even_click(tmp_path):
    with rig(tmp_path) as (box, _):
        box.start("assist", 1, 2, 3).press("1 3").wait(0.2).heard.clear()
        assert box.press("3", pause=0).cues == []


def test_a_page_is_spoken_only_after_its_cue_and_its_scene_have_gone_out(tmp_path):
    with rig(tmp_path) as (box, _):
        shown = len(box.start().scenes)
        (cue, at_cue), (words, at_words) = box.press("yes no").sounds[-2:]
        assert (cue, at_cue) == (Sound(Cue.BACK), shown + 1)
        assert (words.cue, say(words.says[0]), at_words) == (None, "What shall we play?", shown + 2)


def test_a_rival_stamped_before_the_timer_beats_it(tmp_path):
    with rig(tmp_path) as (box, _):
        box.start("alias", 1, 2).press("1").wait(77.95).press("2", pause=0)
        assert box.state["buzzed"] == 2


@pytest.mark.parametrize("seed", range(5))
def test_stop_comes_at_the_true_deadline_even_after_twenty_freezes(tmp_path, seed):
    rng = random.Random(seed)

    def press_after(name, least):
        at = box.wait(least + rng.random()).time.now
        box.press(name, pause=0)
        return at

    with rig(tmp_path) as (box, _):
        box.start("alias", 1, 2)
        deadline = press_after("1", 1) + 63_000 * MS
        for _ in range(20):
            deadline -= press_after("stop", 0.5) - press_after("yes", 1)
        box.wait(70)
        # gpiozero passes stamps as floats of seconds, which are good to a microsecond.
        assert abs(dict(box.heard)[Cue.STOP] - deadline) < 1000


def test_a_slow_start_takes_nothing_from_the_first_timer(tmp_path):
    with rig(tmp_path) as (box, _):
        first = box.box.handle(
            Do([Open(SelfTest.of(box.box._state.chosen, (1, 2), (), ["buzzer"]))])
        )
        box.time.sleep(3)
        box.loop.start(first)
        assert say(box.wait(2).scenes[-1].view.prompt) == "The buzzer should play a tune"


def test_a_game_is_offered_back_even_before_its_first_press(tmp_path):
    with rig(tmp_path) as (box, _):
        box.start().choose("Assist").press("3 1 2 yes")
    with rig(tmp_path) as (box, _):
        assert list(box.start().state["neurons"]) == ["3", "1", "2"]


def test_an_idle_box_asks_to_be_woken_only_to_remind_and_to_dim(tmp_path):
    with rig(tmp_path) as (box, _):
        box.start("alias", 1, 2).wait(5)
        assert box.loop.due - box.time.now > 24e9
        assert box.wait(30).loop.due - box.time.now > 560e9
        assert box.wait(600).loop.due is None


def test_a_stuck_button_is_named_and_the_rest_go_on(tmp_path):
    with rig(tmp_path) as (box, _):
        box.start("alias", 1, 2).edge("3", True)
        box.wait(6).press("1")
        assert [say(each) for each in box.scenes[-1].warnings] == ["Stuck: Yellow"]
        assert box.state["phase"] == "countdown"
        box.edge("3", False)
        assert box.wait(0.1).scenes[-1].warnings == ()


def test_a_buzzer_that_fails_is_reported_once_and_tried_again(tmp_path, capsys):
    with rig(tmp_path) as (box, pi):
        pi.lines[wiring.BUZZER_PIN].busy = True
        box.start("alias", 1, 2).press("1").wait(3).press("yes yes yes yes")
        assert (box.state["guessed"], list(box.loop.failing)) == (4, [Part.BUZZER])
        assert capsys.readouterr().err.count("buzzer") == 1
        pi.lines[wiring.BUZZER_PIN].busy = False
        assert box.press("yes yes yes").wait(1).scenes[-1].warnings == ()


def test_pins_that_cannot_be_opened_are_reported_and_never_mocked(tmp_path):
    with rig(tmp_path) as (box, pi):
        pi.fit_chips({})
        box.start().wait(12)
        assert "no GPIO chip" in box.loop.failing[Part.BUTTONS]
        pi.fit_chips({4: "pinctrl-rp1"})
        box.wait(6).press("yes")
        assert (say(box.scenes[-1].view.prompt), box.loop.failing) == ("Press your colour!", {})


def test_the_strip_drains_and_its_last_pixel_goes_out_at_stop(tmp_path):
    with rig(tmp_path) as (box, pi):
        lights = StripOutput(
            box.box._state.chosen.strip,
            box.box._state.chosen.pins.seats,
            box.clock,
            box.inbox.report,
        )
        box.start("alias", 1, 2).press("1").wait(3)
        lit = []
        while Cue.STOP not in box.cues:
            pause = lights.light(box.scenes[-1])
            lit.append(sum(colour != (0, 0, 0) for colour in pi.colours()[7:]))
            box.wait(pause)
        lights.light(box.scenes[-1])
        assert (lit == sorted(lit, reverse=True), set(lit)) == (True, set(range(1, 31)))
        assert (box.heard[-1], set(pi.colours()[7:])) == (
            (Cue.STOP, box.time.now),
            {(0, 0, 0)},
        )


def test_a_strip_that_fails_is_reported_and_lit_again(tmp_path):
    with rig(tmp_path) as (box, pi):
        lights = StripOutput(box.box._state.chosen.strip, (1, 2), box.clock, box.inbox.report)
        pi.spi.error = errno.EIO
        pause = lights.light(box.start().scenes[-1])
        assert [say(each) for each in box.wait(pause).scenes[-1].warnings] == ["No lights"]
        pi.spi.error = None
        lights.light(box.scenes[-1])
        assert box.wait(0).scenes[-1].warnings == ()
        assert pi.spi.writes


def test_a_game_comes_back_with_its_open_raise_its_undo_and_the_menus_choices(tmp_path):
    with rig(tmp_path) as (box, _):
        box.start("assist", 1, 2, 3).press("1 raise 3 raise raise")
        before = box.state
        box.press("stop").choose("Other things", "Volume").press("raise yes no no")
    with rig(tmp_path) as (box, _):
        assert box.start().state == {**before, "frozen": True}
        assert box.box._state.chosen.volume == "loud"
        assert box.press("yes undo").state["amount"] == 2


def test_the_history_on_the_box_comes_from_the_store(tmp_path):
    def answered(box):
        done = threading.Event()
        box.store.ask(HistoryRequest(), lambda _: done.set())
        assert done.wait(10)
        return box.wait(0)

    with rig(tmp_path, settings="[assist]\nwords = 1") as (box, _):
        box.start("assist", 1, 2, 3).press("1 yes 3").wait(2).press("no")
        box.choose("History")
        rows = answered(box).choose("Family records").scenes[-1].view.picture.rows
        assert (say(rows[0].label), say(rows[0].value)) == ("Biggest pot · Yellow", "2")
        lines = answered(box.press("yes yes")).scenes[-1].view.picture.entries
        assert say(lines[-2][1]) == "Yellow wins the pot: 2 Neurons"


def test_broken_settings_are_shown_and_the_last_good_ones_play(tmp_path):
    with rig(tmp_path, settings="[alias]\nturn_seconds = 45") as (box, _):
        box.start()
    with rig(tmp_path, settings="[alias]\nturn_second = 30") as (box, _):
        assert "turn_seconds" in say(box.start().scenes[-1].view.picture.paragraphs[0])
        assert box.press("yes yes 1 2 yes").state["seconds_left"] == 45


def test_a_damaged_store_is_told_of(tmp_path):
    (tmp_path / "state").mkdir()
    (tmp_path / "state" / "games.db").write_bytes(b"not a database" * 99)
    with rig(tmp_path) as (box, _):
        assert "damaged" in say(box.start().scenes[-1].view.prompt)
        assert say(box.press("yes").scenes[-1].view.prompt) == "What shall we play?"


def broken(*_):
    raise ZeroDivisionError


@pytest.mark.parametrize("part", ["view", "start"])
def test_a_game_with_a_bug_stays_in_the_history_and_the_box_comes_up(
    tmp_path, monkeypatch, capsys, part
):
    with rig(tmp_path) as (box, _):
        box.start("alias", 1, 2).press("1").wait(3).press("yes")
    with monkeypatch.context() as patch:
        patch.setitem(GAMES._games, "alias", replace(GAMES["alias"], **{part: broken}))
        with rig(tmp_path) as (box, _):
            assert say(box.start().scenes[-1].view.prompt) == "This game cannot go on"
            assert "ZeroDivisionError" in capsys.readouterr().err
            assert box.press("yes").choose("Assist").press("1 2 3 yes 1").state["pot"] == 2
    kept = archive.game(Paths(tmp_path / "tablebox.toml", tmp_path / "state"), 1)
    assert kept.record.table().state()["guessed"] == 1


def test_a_bug_in_a_menu_costs_no_game(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(SettingsMenu, "items", broken)
    with rig(tmp_path) as (box, _):
        box.start("alias", 1, 2).press("1").wait(3).press("yes stop").choose(
            "Other things", "Settings"
        )
        assert say(box.scenes[-1].view.prompt) == "Shall we carry on?"
        assert box.press("yes yes").state["guessed"] == 2
    assert capsys.readouterr().err.count("Traceback") == 1


def test_a_bug_in_judging_a_repeat_does_not_stop_the_box(tmp_path, monkeypatch, capsys):
    with rig(tmp_path) as (box, _):
        box.start("alias", 1, 2).press("1").wait(5).press("yes")
        monkeypatch.setattr(type(box.inner.live.table.game), "accepts_repeats", lambda *_: 1 / 0)
        box.press("yes", pause=0.3).wait(0.1)
        assert (box.state["guessed"], box.state["frozen"]) == (1, True)
    assert "ZeroDivisionError" in capsys.readouterr().err
