from dataclasses import replace

from tablebox.box.pages.selftest import SelfTest
from tablebox.box.state import Open
from tablebox.config.settings import Settings, StripSettings
from tablebox.presses import Button
from tablebox.scene.scene import Lamp
from tools.family import Family

SEATS = (1, 2, 3)


def start(*parts, settings=None, skip=()):
    family = Family(settings, SEATS)
    return family.do(Open(SelfTest.of(family.inner.chosen, SEATS, (), parts, skip)))


def test_each_lamp_and_each_pixel_is_lit():
    family, lamps, pixels = start("lamps", "strip"), [], set()
    while family.prompt != "Self-test":
        view = family.view
        lamps += [seat for seat, lamp in view.lamps.items() if lamp is Lamp.WANTED]
        pixels |= {count for _, count in view.strip.runs}
        family.wait((family.box.due - family.now) / 1000)
    assert (lamps, pixels) == ([1, 2, 3], set(range(1, 31)))


def test_the_buzzer_is_tested_even_in_quiet_mode():
    family = start("buzzer", settings=Settings(volume="quiet"))
    assert family.inner.settings.loudness == 1
    assert family.wait(3).inner.settings.loudness == 0


def test_parts_that_are_not_fitted_are_left_out():
    settings = replace(Settings(), strip=StripSettings(kind="none"))
    assert {step.part for step in SelfTest.of(settings, SEATS, ()).steps} == {
        "buzzer",
        "speaker",
        "buttons",
    }


def test_right_wiring_passes():
    family = start("buttons").press("skip 1 2 3 yes no raise stop undo", pause=0.3)
    assert family.rows == ["Buttons that work: 9 of 9"]


def test_wrong_wires_are_named_by_header_pin():
    family = start("buttons").press("skip 2 1").wait(10).press("no skip raise stop undo")
    assert family.rows == [
        "Swapped with Blue: header pins 11 and 13",
        "No press on header pin 15",
        "Move the wire from header pin 31 to 29",
        "Buttons that work: 4 of 8",
        "Not tested",
    ]


def test_a_skip_wire_that_is_swapped_does_not_skip():
    family = start("buttons", skip=[Button.UNDO]).press("1 skip 2 3 yes no raise stop")
    assert family.rows == ["Swapped with Red: header pins 33 and 11", "Buttons that work: 6 of 8"]


def test_a_doubled_press_is_not_taken_for_the_next_button():
    assert start("buttons").press("skip skip 1 1", pause=0.3).prompt == "Press Blue"
