import random
import sqlite3
from contextlib import closing

import pytest

from tablebox.box.buttons import AvailableButtons, UsbButton
from tablebox.box.effects import ButtonsSetUp
from tablebox.box.events import (
    ButtonsChanged,
    UsbPressed,
)
from tablebox.presses import SEATS, Button
from tablebox.storage import checksums
from tests.devices.fake_usb import BUZZ, ENCODER, KEYBOARD, SINGLE_TOUCH, STRANGER, usb_rig
from tests.devices.test_usb import presses, prompt, say, seats
from tools.family import Family, move_cursor

LOBBY, SET_UP = "What shall we play?", "Set up buttons"
YES, NO, SKIP, RAISE, STOP, UNDO = CONTROLS = range(299, 293, -1)
DONE = (YES, SKIP, NO, SKIP, YES)


def asked(box):
    return box.scenes[-1].view.picture.signs[-1]


def hold(box, device, code, seconds=10.1):
    box.wait(1)
    device.keys(1, code)
    box.wait(seconds).wait(0)
    device.keys(0, code)
    return box.wait(0.1)


def test_an_unknown_device_is_set_up_unasked_and_remembered_on_any_port(kernel):
    device = kernel.plug(STRANGER)
    with usb_rig(kernel) as box:
        assert prompt(box.start().wait(100)) == SET_UP
        box.tap(device, *CONTROLS, 288, SKIP, 289, *DONE)
        assert (prompt(box), seats(box)) == (LOBBY, (1, 3))
        assert say(box.scenes[-1].toast) == "The buttons are ready"
    device.unplug()
    device = kernel.plug(STRANGER, port=4)
    with usb_rig(kernel) as box:
        assert (prompt(box.start()), seats(box)) == (LOBBY, (1, 3))
        assert presses(box, device, YES, UNDO, 289, 290) == "yes undo seat3 None"


def test_setting_up_one_device_keeps_the_others_and_replaces_its_own(kernel):
    first = kernel.plug(STRANGER)
    with usb_rig(kernel) as box:
        box.start().tap(first, *CONTROLS, 288, 289, *DONE)
        second = kernel.plug(STRANGER, port=3)
        hold(box, second, 288).tap(second, *CONTROLS, SKIP, SKIP, 288, 289, *DONE)
        assert (prompt(box), seats(box)) == (LOBBY, (1, 2, 3, 4))
        first.unplug()
        first = kernel.plug(STRANGER, port=4)
        hold(box, first, 293).tap(first, *CONTROLS, 290, *DONE)
        assert len(box.inner.buttons.bindings) == 2 * len(CONTROLS) + 3
    with usb_rig(kernel) as box:
        assert presses(box.start().wait(1), first, 288, 290) == "None seat1"
        assert presses(box, second, 288, 289) == "seat3 seat4"


def test_devices_that_come_and_go_leave_no_page_behind_and_show_no_false_one(kernel):
    with usb_rig(kernel) as box:
        device = kernel.plug(STRANGER)
        box.start().wait(1)
        for _ in range(3):
            buzz = kernel.plug(BUZZ, port=2)
            box.wait(0.1)
            buzz.unplug()
            assert (prompt(box.wait(0.05)), len(box.inner.pages)) == (SET_UP, 2)
        device.unplug()
        assert prompt(box.wait(1)) == LOBBY
        assert {say(each.view.prompt) for each in box.scenes} <= {LOBBY, SET_UP}


def test_a_box_without_buttons_waits_for_some(kernel):
    with usb_rig(kernel, '[pins]\nbackend = "none"') as box:
        assert prompt(box.start()) == "No buttons"
        kernel.plug(BUZZ)
        assert prompt(box.wait(1)) == LOBBY


def test_a_pin_that_works_sends_the_page_away(kernel):
    device = kernel.plug(STRANGER)
    with usb_rig(kernel) as box:
        assert prompt(box.start().press("skip")) == LOBBY
        assert "hold one down" in say(box.tap(device, 288).scenes[-1].toast)


def test_twins_are_told_apart_by_their_ports(kernel):
    left, right = kernel.plug(ENCODER, port=1), kernel.plug(ENCODER, port=2)
    with usb_rig(kernel) as box:
        hold(box.start(), left, 288).tap(right, *CONTROLS, 288)
        box.tap(left, 288).tap(right, *DONE)
        assert (presses(box, right, 288), presses(box, left, 288, YES)) == ("seat1", "seat2 None")
        left.unplug()
        assert presses(box.wait(1), right, 288) == "seat1"
        left = kernel.plug(ENCODER, port=3)
        assert (presses(box.wait(1), right, 288), presses(box, left, 288)) == ("seat1", "seat2")


def test_a_slip_can_be_undone_and_a_double_press_does_nothing(kernel):
    device = kernel.plug(STRANGER)
    with usb_rig(kernel) as box:
        box.start().tap(device, YES, NO).tap(device, NO, pause=0.3)
        assert asked(box) == "skip"
        box.tap(device, YES)
        assert (asked(box), say(box.scenes[-1].toast)) == ("skip", "That one is ✓")
        assert asked(box.tap(device, SKIP, RAISE, STOP, UNDO, 288, UNDO)) == "seat1"


@pytest.mark.parametrize("how", ["no", "escape", "waiting", "three mistakes"])
def test_leaving_changes_nothing(kernel, how):
    encoder, keyboard = kernel.plug(ENCODER), kernel.plug(KEYBOARD, port=2)
    with usb_rig(kernel) as box:
        box.start().choose("Settings", SET_UP).tap(encoder, *CONTROLS, 288)
        {
            "no": lambda: box.tap(encoder, NO),
            "escape": lambda: box.tap(keyboard, 1),
            "waiting": lambda: box.wait(20),
            "three mistakes": lambda: box.tap(encoder, YES, NO, SKIP, SKIP, YES),
        }[how]()
        assert (prompt(box), presses(box, encoder, 292)) == ("Settings", "yes")


def test_pins_keep_their_part_and_the_set_up_can_be_forgotten(kernel):
    encoder = kernel.plug(ENCODER)
    with usb_rig(kernel) as box:
        box.start().choose("Settings", SET_UP).press("yes no skip raise stop undo" + " skip" * 7)
        box.tap(encoder, 292).press("skip no skip yes").wait(1)
        assert (seats(box), presses(box, encoder, 292)) == (SEATS, "seat8")
        box.choose("Standard buttons").press("stop skip raise skip yes").wait(1)
        assert presses(box, encoder, 292) == "yes"


def test_only_a_long_hold_from_the_first_page_opens_it(kernel):
    encoder = kernel.plug(ENCODER)
    with usb_rig(kernel) as box:
        assert prompt(hold(box.start(), encoder, 288, seconds=9)) == LOBBY
        assert prompt(hold(box.tap(encoder, 292), encoder, 288)) == "Press your colour!"
        assert prompt(hold(box.tap(encoder, 293), encoder, 292)) == SET_UP


def test_a_toddler_sets_nothing_up():
    chance, family = random.Random(1), Family()
    family.box.handle(ButtonsChanged(AvailableButtons(reads_usb=True, has_unknown_device=True), 0))
    for press in range(5000):
        source = UsbButton("pad", "1", f"key{chance.randrange(10)}")
        family.effects += family.box.handle(UsbPressed(source, None, 400 * press))
    assert (family.of_kind(ButtonsSetUp), family.prompt) == ([], SET_UP)


def test_garbled_bindings_are_asked_for_again(kernel, tmp_path):
    device = kernel.plug(STRANGER)
    with usb_rig(kernel) as box:
        box.start().tap(device, *CONTROLS, 288, 289, *DONE)
    with closing(sqlite3.connect(tmp_path / "state/games.db")) as db, db:
        db.execute("UPDATE notes SET value = replace(value, 'yes', 'yez')")
        checksums.update_all(db)
    with usb_rig(kernel) as box:
        assert prompt(box.start()) == SET_UP


def test_seat_buttons_can_be_set_up_by_touch_alone(kernel):
    glass, device = kernel.plug(SINGLE_TOUCH), kernel.plug(STRANGER, port=2)

    def touch(names):
        for button in map(Button, names.split()):
            assert any(button in each.buttons for each in box.wait(2).scenes[-1].view.offers)
            box.glass.answer = lambda across, down, button=button: (button,)
            box.tap(glass, 330)

    with usb_rig(kernel) as box:
        hold(box.start(), device, 288)
        touch("skip " * 6)
        box.tap(device, 288, 289)
        touch("yes skip no skip yes")
        assert (prompt(box), presses(box, device, 289)) == (LOBBY, "seat2")


def test_the_self_test_of_a_usb_box_names_no_pins(kernel):
    encoder = kernel.plug(ENCODER)
    with usb_rig(kernel) as box:
        box.start()
        for label in ("Settings", "Self-test"):
            move_cursor(label, lambda: box.scenes[-1].view, lambda: box.tap(encoder, 294))
            box.tap(encoder, 292)
        box.wait(3)
        box.tap(encoder, 294, 289, 288, 290, 291, 292, 293, 295, 296, 297)
        assert [(row.sign, say(row.label)) for row in box.scenes[-1].view.picture.rows[:2]] == [
            (seat, "Check its lead, or use Set up buttons") for seat in ("seat1", "seat2")
        ]
        assert not any(
            each.view.instructions for each in box.scenes if "Press" in say(each.view.prompt)
        )
