"""The television over HDMI-CEC, through the whole box. Messages are in hex, as on the wire."""

from contextlib import ExitStack, contextmanager
from dataclasses import replace

import pytest

from tablebox.config.settings import LANGUAGES, Settings
from tablebox.devices.clock import Clock
from tablebox.devices.television import Television
from tablebox.pi import board
from tablebox.presses import SEATS, Button
from tablebox.rules.offers import TRY_DIGITS
from tablebox.runtime import assembly
from tablebox.runtime.inbox import Inbox
from tablebox.scene import remote
from tests.devices.fake_cec import NO_PLACE, FakeBus, FakeTelevision
from tests.devices.fake_usb import ENCODER, PAD, STRANGER, FakeGlass, UnthreadedUsb
from tests.devices.test_usb import prompt, warnings
from tests.rig import rig
from tests.show.test_layout import Inspector, scenes
from tools.gallery.displays import Display

OK, UP, DOWN, LEFT, RIGHT, BACK, PAUSE = 0x00, 0x01, 0x02, 0x03, 0x04, 0x0D, 0x46
BLUE, RED, GREEN, YELLOW, DIGIT = 0x71, 0x72, 0x73, 0x74, 0x20
WAKE = ["4004", "4f822000"]
LOBBY, JOINING = "What shall we play?", "Press your colour!"


class UnthreadedTelevision(Television):
    def tick(self, now):
        self.due = None
        self.start()


@pytest.fixture
def bus(tmp_path, monkeypatch):
    return FakeBus(tmp_path, monkeypatch)


@pytest.fixture
def tv(bus):
    return FakeTelevision(bus)


@pytest.fixture
def living_room(bus, kernel, tmp_path):
    @contextmanager
    def opened(settings, connector):
        def more(box):
            box.television = UnthreadedTelevision(box.inbox.send, connector)
            box.usb = UnthreadedUsb(box.inbox.send, {}, FakeGlass())
            return [box.television, box.usb]

        with rig(tmp_path, settings=settings, more=more) as (box, _):
            bus.clock = kernel.clock = box.time
            wait = box.wait

            def wait_in_steps(seconds):
                """The television's thread has its turn ten times a second."""
                for left in range(round(1000 * seconds), -1, -100):
                    box.television.step()
                    wait(min(left, 100) / 1000)
                return box

            box.wait, box.before_step = wait_in_steps, box.usb.step
            yield box

    with ExitStack() as stack:
        yield lambda settings="", connector="": stack.enter_context(opened(settings, connector))


def tap(box, tv, *keys, pause=2):
    for key in keys:
        box.wait(pause)
        tv.say(f"0444{key:02x}")
        box.wait(0.1)
        tv.say("0445")
    return box.wait(0.1)


def is_paused(box):
    return prompt(box) == "Paused"


def test_a_score_is_typed_on_the_remote_and_back_erases_or_pauses(living_room, tv):
    box = living_room().start("scorepad", 1, 2, 3)
    tap(box, tv, DIGIT + 9, DIGIT, OK, YELLOW, DOWN, DIGIT + 4, DIGIT + 1, BACK, OK, pause=0.5)
    assert box.state["rounds"] == [{"1": 90, "3": -4}]
    assert is_paused(tap(box, tv, BACK))


def in_a_turn(living_room):
    return living_room("[alias]\nturn_seconds = 300").start("alias", 1, 2).press("1").wait(25)


@pytest.mark.parametrize("pins", ["kernel", "none"])
def test_a_pi_and_a_television_are_a_whole_box(living_room, tv, pins):
    box = living_room(f'[pins]\nbackend = "{pins}"').start().wait(1)
    assert (prompt(box), box.scenes[-1].remote, warnings(box)) == (LOBBY, True, [])
    tap(box, tv, RIGHT, LEFT, OK, RED, BLUE, YELLOW, GREEN, DIGIT + 8)
    assert box.scenes[-1].view.picture.picked == (1, 2, 3, 4, 8)
    tap(box, tv, OK, DIGIT + 1).wait(3)
    tap(box, tv, OK, OK, BACK, DOWN, DIGIT + 0)
    assert (is_paused(box), box.state["guessed"], box.state["mistakes"]) == (True, 2, 1)
    assert box.state["skipped"] == 1
    assert tap(box, tv, DIGIT + 9, OK).state["skipped"] == 0
    assert (tv.claimed_as, tv.wakings) == ("tablebox", [])


@pytest.mark.parametrize(
    "repeat", [[(0.45, "044404")], [(0.1, "0445"), (0.1, "044404")]], ids=["plain", "released"]
)
def test_a_held_key_counts_once_and_the_next_press_counts_again(living_room, tv, repeat):
    box = living_room().start().wait(2)
    before = len(box.cues)
    tv.say("044404")
    for seconds, message in repeat * 8:
        box.wait(seconds)
        tv.say(message)
    box.wait(0.1)
    tv.say("0445")
    assert len(box.wait(0.1).cues) - before == 1
    assert len(tap(box, tv, RIGHT, RIGHT, pause=0.3).cues) - before == 3


def test_the_keys_are_shown_only_while_nothing_else_has_a_tick(living_room, tv, kernel):
    box = living_room().start().wait(1)
    encoder = kernel.plug(ENCODER)
    tap(box, tv, OK)
    assert (box.scenes[-1].remote, prompt(box)) == (False, JOINING)
    assert len(box.scenes[-1].view.picture.seats) == 4
    encoder.unplug()
    assert box.wait(1).scenes[-1].remote
    assert not box.press("no").scenes[-1].remote


@pytest.mark.parametrize("key", [BACK, OK, RIGHT])
def test_the_key_that_leaves_the_set_up_of_an_unknown_pad_does_nothing_else(
    living_room, tv, kernel, key
):
    kernel.plug(STRANGER)
    box = living_room().start().wait(1)
    assert prompt(box) == "Set up buttons"
    assert (prompt(tap(box, tv, key)), box.scenes[-1].view.picture.cursor) == (LOBBY, 0)
    assert prompt(tap(box, tv, OK)) == JOINING


def test_a_first_press_on_a_pin_leaves_that_set_up_and_does_nothing_else(living_room, kernel):
    kernel.plug(STRANGER)
    box = living_room().start().wait(1)
    assert prompt(box) == "Set up buttons"
    assert prompt(box.press("yes").wait(1)) == LOBBY


def test_the_remote_has_its_seats_beside_a_pad(living_room, tv, kernel):
    kernel.plug(PAD)
    box = tap(living_room().start().wait(1), tv, OK, RED, BLUE, YELLOW, DIGIT + 7)
    assert box.scenes[-1].view.picture.picked == (1, 2, 3, 7)
    assert (warnings(tap(box, tv, OK)), list(box.inner.live.opening.seats)) == ([], [1, 2, 3, 7])


def test_an_unplugged_pad_pauses_the_game_and_is_forgotten_when_the_remote_goes_on(
    living_room, tv, kernel
):
    box = tap(living_room().start().wait(1), tv, OK, RED, BLUE, OK, RED).wait(5)
    pad = kernel.plug(PAD)
    box.wait(1)
    pad.unplug()
    assert (is_paused(box.wait(1)), warnings(box)) == (True, ["Buttons unplugged"])
    assert (is_paused(tap(box, tv, OK)), warnings(box)) == (False, [])


def test_a_seat_that_the_remote_has_pressed_is_still_missed_and_never_self_tested(
    living_room, tv, kernel
):
    first, _ = kernel.plug(PAD, port=1), kernel.plug(PAD, port=2)
    box = tap(living_room().start().wait(1), tv, DIGIT + 7, OK, RED, YELLOW, OK, RED).wait(5)
    assert box.inner.buttons.seats_of_the_box == (1, 2, 3, 4)
    first.unplug()
    assert (is_paused(box.wait(1)), len(warnings(box))) == (True, 1)


def test_right_undoes_left_on_the_hourglass(living_room, tv):
    box = living_room().start("hourglass")
    before = box.state
    assert tap(box, tv, LEFT).state != before == tap(box, tv, RIGHT).state


def test_the_scorepad_asks_a_remote_for_digits(living_room, tv):
    scene = tap(living_room().start("scorepad", 1, 2), tv, OK).scenes[-1]
    assert scene.toast == TRY_DIGITS
    assert [each.buttons for each in remote.offers(scene.view)] == [(), (Button.SEAT2,)]


def test_a_soundbar_that_tells_its_route_gets_no_answer_that_wakes(living_room, bus):
    tv = FakeTelevision(bus, place=0x2100, power=1)
    box = living_room().start().wait(5)
    tv.say("5f812100")
    assert box.wait(1) and tv.wakings == []


def test_a_television_that_goes_off_soon_after_the_first_press_stops_the_sand(living_room, tv):
    box = living_room().start("alias", 1, 2).press("1").wait(4)
    tv.plug(NO_PLACE)
    assert (is_paused(box.wait(2)), is_paused(box.wait(1.5))) == (False, True)


@pytest.mark.parametrize("power", [0, 1])
def test_nothing_but_a_press_wakes_the_television(living_room, tv, power):
    tv.power, tv.claimed_as = power, "a killed box"
    box = living_room().start("alias", 1, 2).wait(40)
    for place in (NO_PLACE, 0x2000):
        tv.plug(place)
        box.wait(1)
    for message in ("0f85", "048f", "048d02", "041a01"):
        tv.say(message)
    assert box.wait(1) and tv.wakings == []
    assert tv.heard[-3:] == ["409000", "408e00", "401b11"]
    box.press("skip skip").wait(0.1)
    assert tv.wakings[:2] == WAKE
    assert tv.wakings.count("4004") == 1


def test_a_slow_television_is_told_again_when_it_is_awake_and_pauses_nothing(living_room, tv):
    tv.power = 1
    box = living_room().start("alias", 1, 2).press("1").wait(8)
    tv.say("0f861000")  # the input that it had last
    box.wait(2)
    tv.power = 0
    assert (is_paused(box.wait(25)), tv.wakings) == (False, [*WAKE, "4f822000"])


def test_a_television_that_has_left_the_bus_is_woken_too(living_room, bus):
    tv = FakeTelevision(bus, place=NO_PLACE)
    box = living_room().start().press("skip").wait(3)
    assert tv.wakings == ["f004"]
    tv.plug(0x3000)
    assert box.wait(1) and tv.wakings[1:3] == ["4004", "4f823000"]


def test_a_television_that_is_switched_off_just_after_waking_is_left_off(living_room, tv):
    box = living_room().start().press("skip").wait(5)
    tv.power, tv.heard = 1, []
    for place in (NO_PLACE, 0x2000):
        tv.plug(place)
        box.wait(1)
    assert box.wait(30) and tv.wakings == []


WAYS_TO_LEAVE = {
    "it says so": lambda tv: tv.say("0f36"),
    "it says nothing": lambda tv: setattr(tv, "power", 1),
    "it stops answering": lambda tv: setattr(tv, "has_cec", False),
    "it leaves the bus": lambda tv: tv.plug(NO_PLACE),
    "a console takes it": lambda tv: tv.say("8f821000"),
    "another input is chosen": lambda tv: tv.say("0f8020003000"),
    "its own programmes are chosen": lambda tv: tv.say("0f820000"),
}


@pytest.mark.parametrize("way", WAYS_TO_LEAVE)
def test_the_sand_stops_when_the_television_no_longer_shows_it(living_room, tv, way):
    box = in_a_turn(living_room)
    assert not is_paused(box)
    WAYS_TO_LEAVE[way](tv)
    assert (is_paused(box.wait(4.5)), warnings(box)) == (True, [])
    tv.heard.clear()
    left = box.state["seconds_left"]
    assert (box.wait(30).state["seconds_left"], tv.wakings) == (left, [])
    box.press("skip").wait(0.1)
    assert tv.wakings[0][2:] == "04"


def test_a_game_with_no_sand_pauses_too_and_the_lobby_stays_as_it_is(living_room, tv):
    box = living_room().start().press("skip").wait(5)
    tv.say("0f36")
    assert prompt(box.wait(1)) == LOBBY
    box.press("yes 1 2 3 yes").wait(5)
    tv.say("0f36")
    assert is_paused(box.wait(1))


def test_a_soundbar_on_the_way_to_the_box_is_no_other_input(living_room, bus):
    tv = FakeTelevision(bus, place=0x2100)
    box = in_a_turn(living_room)
    tv.say("0f8010002000")
    assert not is_paused(box.wait(1))
    tv.say("5f812200")
    assert is_paused(box.wait(1))


def test_choosing_its_input_makes_the_box_the_active_source(living_room, tv):
    box = living_room().start().wait(1)
    for message in ("0f862000", "0f85", "04a0001234", "0400a000"):
        tv.say(message)
    assert box.wait(0.1) and tv.wakings == ["4f822000"] * 2
    assert [each for each in tv.heard if each.startswith("4000")] == ["4000a000"]


def test_a_box_that_is_left_alone_says_nothing_until_the_next_press(living_room, tv):
    box = living_room().start().press("skip").wait(30)
    box.time.now += 600 * 10**9
    assert box.wait(3).scenes[-1].dimmed
    tv.heard.clear()
    assert (box.wait(10).television.step_due, tv.heard) == (None, [])
    assert box.press("skip").wait(0.1) and tv.wakings == WAKE


def test_a_television_without_cec_changes_nothing(living_room, bus, capsys):
    tv = FakeTelevision(bus, has_cec=False)
    box = in_a_turn(living_room)
    tv.plug(NO_PLACE)
    box.wait(5)
    assert (is_paused(box), warnings(box), capsys.readouterr().err) == (False, [], "")
    assert not any(scene.remote for scene in box.scenes)
    assert box.television.step_due is None


@pytest.mark.parametrize(
    ("connector", "claimed"),
    [("", [True, True, False]), ("HDMI-A-2", [False, True, False]), ("dsi", [False] * 3)],
)
def test_only_a_socket_that_may_have_the_picture_is_used(living_room, bus, connector, claimed):
    sockets = [
        FakeTelevision(bus),
        FakeTelevision(bus, "vc4-hdmi-1"),
        FakeTelevision(bus, "a capture card", place=0),
    ]
    box = living_room(connector=connector).start().press("skip").wait(1)
    assert [each.claimed_as is not None for each in sockets] == claimed
    woken = [number for number, each in enumerate(sockets) if each.wakings]
    assert woken == [number for number, is_claimed in enumerate(claimed) if is_claimed][:1]
    box.television.release()
    assert not any(each.claimed_as for each in sockets)


@pytest.mark.parametrize(
    ("key", "value", "is_used"),
    [("display.cec", True, True), ("display.cec", False, False), ("display.kind", "window", False)],
)
def test_one_setting_turns_it_off(monkeypatch, key, value, is_used):
    monkeypatch.setattr(board, "model", lambda: "Raspberry Pi 4")
    monkeypatch.delenv("SDL_VIDEODRIVER")
    settings = Settings().with_value(key, value).with_value("speaker.use", "off")
    devices = assembly.find_devices(settings, {}, Inbox(), Clock())
    for each in devices.outputs:
        each.close()
    assert any(isinstance(each, Television) for each in devices.inputs) == is_used


def test_every_button_on_offer_has_a_key_that_all_remotes_have():
    always = {Button.YES, Button.NO, *remote.DIGITS, *map(Button.of, SEATS)}
    for name, scene, _ in scenes("en", False):
        offered = {button for each in scene.view.offers for button in each.buttons}
        assert offered <= always | set(remote.arrows(scene.view)), name


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_line_of_keys_fits_a_narrow_television(language):
    inspector = Inspector(Display((1024, 768), tv=True, remote=True))
    _, lobby, now = scenes("en", False)[0]
    assert list(inspector.flaws(inspector.items(replace(lobby, language=language), now))) == []
