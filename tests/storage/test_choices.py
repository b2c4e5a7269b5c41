import os
from dataclasses import replace

import pytest

from tablebox.box.effects import SettingChosen
from tablebox.config.settings import Settings
from tablebox.errors import BadInput
from tests.storage.playing import ALIAS_RUNNING, Box, rewrite, save


def start(paths, *chosen):
    """Returns the settings that the box started with."""
    with Box(paths) as box:
        box.keep_all(SettingChosen(*choice) for choice in chosen)
    return box.settings


def test_choices_are_remembered(paths):
    paths.config.write_text("alias.extra_seconds = { 1 = 5, 4 = 10 }")
    start(
        paths,
        ("volume", "soft"),
        ("volume", "loud"),
        ("strip.brightness", 80),
        ("alias.extra_seconds.4", 15),
        ("assist.fair_raise", True),
    )
    got = start(paths)
    assert (got.volume, got.strip.brightness) == ("loud", 80)
    assert got.rules == {"alias": {"extra_seconds": {1: 5, 4: 15}}, "assist": {"fair_raise": True}}


def test_for_each_key_the_latest_change_wins_whatever_the_files_date(paths):
    paths.config.write_text('volume = "soft"\nlanguage = "fi"')
    start(paths, ("volume", "loud"), ("language", "sv"))
    paths.config.write_text('# edited\nVolume = "SOFT"\nlanguage = "de"')
    os.utime(paths.config, (0, 0))
    got = start(paths)
    assert (got.volume, got.language) == ("loud", "de")


def test_a_choice_that_was_beaten_does_not_come_back(paths):
    start(paths, ("language", "sv"))
    paths.config.write_text('language = "de"')
    start(paths)
    paths.config.write_text("")
    assert start(paths).language == "en"


def test_writing_the_default_into_the_file_is_a_change(paths):
    start(paths, ("language", "sv"))
    paths.config.write_text('language = "en"')
    assert start(paths).language == "en"


def test_a_choice_beats_an_edit_made_earlier_in_the_same_run(paths):
    with Box(paths) as box:
        paths.config.write_text('language = "de"')
        box.keep(SettingChosen("language", "sv"))
    assert start(paths).language == "sv"


def test_an_edit_beats_a_choice_made_earlier_in_the_same_run(paths):
    with Box(paths) as box:
        box.keep(SettingChosen("language", "sv"))
        box.settle()
        paths.config.write_text('language = "de"')
        box.keep(SettingChosen("volume", "loud"))
    assert start(paths).language == "de"


def test_a_broken_line_keeps_its_last_good_value_and_its_menu_choice(paths):
    paths.config.write_text('volume = "soft"\nlanguage = "fi"\n[alias]\nturn_seconds = 45')
    start(paths, ("volume", "loud"))
    good = start(paths)
    paths.config.write_text('volume = soft\nlanguage = "de"\n[alias]\nturn_secs = 30')
    assert start(paths) == start(paths) == good
    paths.config.write_text('volume = "sift"\nlanguage = "de"\n[alias]\nturn_secs = 30')
    assert start(paths) == start(paths) == replace(good, language="de")
    assert good.volume == "loud"


def test_only_a_file_that_was_named_must_exist(paths):
    paths.config.unlink()
    with pytest.raises(BadInput, match="no such file"):
        Box(paths)
    assert not paths.state_dir.exists()
    with Box(replace(paths, config_named=False)) as box:
        assert box.settings_problem is None


def test_a_choice_that_is_no_longer_allowed_costs_nothing_else(paths):
    save(paths, ALIAS_RUNNING)
    stored = '{"volume": "deafening", "gone": 1, "language": "fi"}'
    rewrite(paths, f"INSERT OR REPLACE INTO settings VALUES ('menu', '{stored}')")
    with Box(paths) as box:
        assert box.settings == Settings(language="fi")
        assert box.unfinished == ALIAS_RUNNING
