"""The box starts on a settings file with mistakes: it uses what it can, and drives no guess."""

import random

import pytest

from tablebox.config import box_reading, pin_map
from tablebox.config.keys import settings_of
from tablebox.games.catalogue import SETTING_KEYS
from tablebox.presses import Button
from tablebox.show.language import Language
from tests.rig import rig
from tests.storage.playing import Box

say = Language("en", {}).say
FILE = """\
language = "fi"
[alias]
turn_seconds = 45
extra_seconds = { 4 = 15 }
[seats.1]
name = "Ketut"
members = [
  "Mum",  # the eldest
  "Eero",
]
[pins]
yes = 12
buzzer = 18
[strip]
kind = "apa102"
max_milliamps = 200
"""


@pytest.fixture
def start(paths):
    def start(content):
        paths.config.write_bytes(content.encode() if isinstance(content, str) else content)
        with Box(paths) as box:
            return box.settings, box.settings_file.problems

    return start


def wiring_of(settings):
    pins, strip = settings.pins, settings.strip
    return pins.buttons.get(Button.YES), pins.buzzer, strip.kind, strip.max_milliamps


@pytest.mark.parametrize(
    ("good", "bad", "where"),
    [
        ("= 45", "= 60s", "line 3"),
        ("= 45", "= 4", "`alias.turn_seconds`"),
        ("= 45", "= [45", "line 4"),
        ("turn_seconds", "turn_secs", "unknown key `alias.turn_secs`"),
        ("[alias]", "[alais]", "unknown section [alais]"),
        ("[alias]", "[alias", "line 2"),
        ("= 45", "= 45\nturn_seconds = 50", "line 4"),
    ],
)
def test_a_mistake_costs_no_other_section_and_its_own_keeps_its_last_good_values(
    start, good, bad, where
):
    for last_good in (None, 30):
        if last_good:
            start(FILE.replace("45", "30"))
        settings, (problem,) = start(FILE.replace(good, bad))
        assert f"tablebox.toml: {where}" in problem
        assert settings.rules.get("alias", {}).get("turn_seconds") == last_good
        assert (settings.language, settings.seats[1].members) == ("fi", ("Mum", "Eero"))
        assert wiring_of(settings) == (12, 18, "apa102", 200)


def test_a_wrong_value_costs_no_other_key_and_a_line_that_is_taken_out_is_meant(start):
    start(FILE)
    settings, _ = start(
        FILE.replace("= 45", "= 4").replace("15", "9").replace('name = "Ketut"', "")
    )
    assert settings.rules["alias"] == {"turn_seconds": 45, "extra_seconds": {4: 9}}
    assert settings.seats[1].name == ""


def test_the_mistake_of_every_section_is_named(start):
    content = FILE.replace("Ketut", "Äiti").replace('"fi"', "fi").replace("= 45", "= 45 s")
    settings, problems = start(f"{content}# hyvää\n".encode("cp1252"))
    wanted = ("line 1: ", "line 3: ", "`seats.1.name`: the text is not valid UTF-8")
    assert [part in problem for part, problem in zip(wanted, problems, strict=True)] == [True] * 3
    assert (settings.names, wiring_of(settings)) == ({}, (12, 18, "apa102", 200))


@pytest.mark.parametrize(
    ("good", "bad", "wiring"),
    [
        ("buzzer = 18", "buzzer = GPIO18", (5, None, "none")),
        ("buzzer = 18", "buzer = 18", (12, None, "none")),
        ("buzzer = 18", "buzzer = 18\nbuzzer = 19", (5, None, "none")),
        ("buzzer = 18", "", (12, None, "none")),
        ("yes = 12", "yes = GPIO12", (5, None, "none")),
        ("yes = 12", "yes = 18x", (5, None, "none")),
        ("yes = 12", "yes = 18", (18, None, "none")),
        ("yes = 12\nbuzzer = 18", "yes = ?", (5, None, "none")),
        ("yes = 12", "yes = 10", (10, None, "none")),
        ("[pins]", "[pins", (5, None, "none")),
        ("[pins]", "[gpio]", (5, None, "none")),
        ("[pins]", "# [pins]", (5, None, "none")),
        ("[strip]", "[leds]", (12, 18, "none")),
        ("= 200", "= 200mA", (12, 18, "none")),
        ("max_milliamps", "current", (12, 18, "none")),
        ('"\nmax_', '"max_', (12, 18, "none")),
        (FILE, "{\\rtf1", (5, None, "none")),
    ],
)
def test_nothing_is_driven_on_a_guess_at_the_first_start_or_the_next(start, good, bad, wiring):
    for _ in range(2):
        settings, problems = start(FILE.replace(good, bad))
        assert problems
        assert wiring_of(settings)[:3] == wiring


def test_the_last_good_file_gives_buttons_but_no_buzzer_and_no_strip(start):
    start(FILE.replace("= 200", "= 3000"))
    broken = FILE.replace("[pins]", "[pins").replace("= 200", "= 200mA")
    assert wiring_of(start(broken)[0])[:3] == (12, None, "none")
    assert wiring_of(start('language = "f')[0])[:3] == (12, None, "none")
    assert wiring_of(start(FILE.replace("= 200", "= 3000"))[0]) == (12, 18, "apa102", 3000)


@pytest.mark.slow
def test_no_seeded_slip_that_is_noticed_drives_a_wrong_pin_or_raises_the_current(paths):
    dice, noticed = random.Random(1), 0
    for _ in range(1500):
        at = dice.randrange(len(FILE))
        content = FILE[:at] + dice.choice(["", *"x \n[]\"'=.{”"]) + FILE[at + dice.randrange(2) :]
        paths.config.write_text(content, "utf-8")
        reading = box_reading.read(paths, SETTING_KEYS, None)
        settings = settings_of({**reading.values, **reading.precautions})
        if reading.problems:
            noticed += 1
            assert pin_map.first_clash(settings) is None, content
            assert settings.pins.buzzer in (18, None), content
            assert settings.strip.kind in ("apa102", "none"), content
            assert settings.strip.kind == "none" or settings.strip.max_milliamps == 200, content
    assert noticed > 1000


@pytest.mark.parametrize("button", ["yes", "no", "undo", "stop", "3", None])
def test_the_page_closes_by_any_button_or_by_itself(tmp_path, button):
    with rig(tmp_path, settings="volume = loud") as (box, _):
        assert say(box.start().wait(55).scenes[-1].view.prompt) == "The settings file has a mistake"
        box.press(button) if button else box.wait(5)
        assert say(box.scenes[-1].view.prompt) == "What shall we play?"


def test_the_page_names_a_copy_that_notepad_misnamed(tmp_path):
    (tmp_path / "tablebox.toml.txt").touch()
    with rig(tmp_path) as (box, _):
        assert "rename it" in say(box.start().scenes[-1].view.picture.paragraphs[0])
