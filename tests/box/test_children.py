"""Rules version 2: children cannot beat the referee. Red's sand runs from 3 to 63."""

import json
from random import Random

import pytest

from tablebox import cli
from tablebox.box.effects import GameBegun, GameDeleted, GameResumed
from tablebox.presses import Button, Press
from tablebox.scene.scene import LiftHand
from tablebox.scene.sound import Cue
from tablebox.show import lights
from tablebox.storage import records
from tests.script import alias, assist, record
from tools.children import trials
from tools.family import Family

MASH = "7 undo yes 2 raise 8 no 1 skip undo yes 6 stop 3 yes"


def drum(button, start, end, every=0.3):
    return ", ".join(f"{start + every * n:.3f} {button}" for n in range(int((end - start) / every)))


@pytest.mark.parametrize("habit", trials.EAGER)
def test_an_eager_child_does_no_harm_at_the_box_or_through_replay(habit, tmp_path, capsys):
    cases = [trials.EAGER[habit](Random(seed), 2) for seed in range(40)]
    assert [seed for seed, case in enumerate(cases) if not case.is_harmless] == []
    for case in cases[:5]:
        (tmp_path / "game.toml").write_text(records.write(case.start.then(case.pressed)))
        assert cli.main(["replay", str(tmp_path / "game.toml"), "--json"]) == 0
        right = case.start.then(case.pressed).table().state()
        assert json.loads(capsys.readouterr().out) == {"game": case.start.kind.name, **right}


@pytest.mark.parametrize("habit", trials.EAGER)
def test_the_simulation_sees_the_harm_that_version_1_allows(habit):
    assert not all(trials.EAGER[habit](Random(seed), 1).is_harmless for seed in range(40))


@pytest.mark.parametrize("style", trials.TODDLERS)
def test_toddlers_change_no_score_and_no_setting(style):
    results = [trials.toddler(Random(seed), style) for seed in range(100)]
    assert results.count(None) >= 99
    assert set(results) <= {None, "mended by Go back"}


def test_honest_play_loses_no_press_sets_off_no_alarm_and_gives_what_version_1_gives():
    assert {trials.honest_play(Random(seed)) for seed in range(25)} == {None}


@pytest.mark.parametrize(("at", "guessed"), [(10.999, 1), (11, 2)])
def test_a_press_within_a_second_is_a_repeat(at, guessed):
    assert alias(f"0 1, 10 yes, {at} yes").guessed == guessed


def test_an_ignored_press_keeps_the_run_going():
    assert alias(f"0 1, {drum('yes', 10, 30)}").guessed == 1


def test_a_controls_run_begins_with_its_first_effect_and_a_seats_with_any_press():
    assert alias(f"0 1, {drum('yes', 1, 9)}").guessed == 1
    assert alias(f"0 1, {drum('1', 1.5, 9)}").guessed == 0


def test_a_drumming_rival_buzzes_and_that_is_all():
    game = alias(f"0 1, {drum('2', 55, 66)}, 66 yes, {drum('2', 66, 90)}")
    assert (game.phase, game.positions, game.turn) == ("count", [0, 1, 0], 1)


def test_a_team_that_drums_through_stop_gets_no_word_in_time_even_if_it_may_buzz():
    game = alias(f"0 1, {drum('1', 60, 64.4)}", last_word="all")
    assert (game.guessed, game.phase) == (1, "last_word")


def test_a_frozen_game_takes_no_buzz_out_of_a_run():
    table = record("alias", "0 1, 64 stop, 65 2", (1, 2)).table()
    assert table.is_repeat(Press(Button.SEAT2, 65_500))


@pytest.mark.parametrize(("at", "words"), [(5.599, 0), (5.6, 1)])
def test_who_guessed_it_takes_no_seat_at_first(at, words):
    assert assist(f"0 1, 5 yes, {at} 3").words == words
    assert assist("0 1, 5 yes, 5 3", version=1).words == 1


def test_a_late_tick_is_the_teams_word_although_a_rival_has_buzzed():
    game = alias("0 1, 63.1 2, 63.4 yes, 64.5 yes")
    assert (game.phase, game.guessed, game.positions) == ("count", 1, [0, 0, 0])


def test_a_stray_undo_at_stop_cannot_erase_the_turn():
    game = alias("0 1, 63.1 undo, 63.5 yes")
    assert (game.phase, game.guessed) == ("count", 1)
    assert alias("0 1, 64.5 undo, 65 yes").phase == "ready"


def test_taking_back_a_buzz_gives_the_last_word_a_fresh_timer():
    assert alias("0 1, 64 2, 90 undo", until=104.999).phase == "last_word"
    assert alias("0 1, 64 2, 90 undo", until=105).phase == "count"
    assert alias("0 1, 10 yes, 70 undo", until=78).phase == "count"


def test_an_ignored_run_shows_a_lifted_hand_and_darkens_the_seat_until_it_may_press():
    family = Family().begin("alias", 1, 2).press("1").wait(3).press("1").press("1", 0.4)
    scene, now = family.box.scene(), family.box.state.now
    assert scene.lift_hand == LiftHand(Button.SEAT1, now, now + 1000)
    assert list(lights.frame(scene, now, 30).lamps) == [2]
    assert family.wait(0.999).box.scene().lift_hand
    assert family.wait(0.001).box.scene().lift_hand is None


def test_drumming_the_winning_press_starts_no_rematch():
    family = Family().begin("alias", 1, 2, finish=5).press("1").wait(3).press("yes " * 5).wait(80)
    assert family.press("yes").press("yes " * 30, 0.3).prompt == "Winner: Red!"


def test_drumming_on_continue_never_reaches_the_game():
    family = Family().begin("alias", 1, 2).press("1").wait(3).press("stop").press("yes " * 20, 0.4)
    assert (family.state["frozen"], family.state["guessed"]) == (False, 0)


def test_two_children_drumming_their_seats_each_join_once():
    family = Family().choose("Junior Alias").press("1 2 " * 10, 0.15)
    assert family.view.picture.picked == (1, 2)


def test_mashing_is_put_back_with_the_sand_and_the_box_waits_for_a_deliberate_tick():
    family = Family().begin("alias", 1, 2).press("1").wait(3).press("yes yes").wait(1.8)
    family.press(MASH, 0.2)
    assert (family.prompt, family.on_offer) == ("Hello, little hands!", set())
    assert (family.state["guessed"], family.state["seconds_left"]) == (2, 54)
    assert family.press("yes", 1.999).state["frozen"]
    assert family.wait(2).on_offer == {"yes"}
    assert (family.press("yes").state["frozen"], family.prompt) == (False, "Red, explain!")
    assert family.press("undo").state["guessed"] == 1


def test_mashing_in_the_settings_is_put_back_and_the_menu_is_where_it_was():
    family = Family().choose("Settings").go_to("Volume").wait(2)
    before = family.box.scene()
    family.press("yes raise yes 1 2 3 4", 0.2)
    assert family.press("yes", 3).box.scene() == before


def test_a_rematch_begun_by_mashing_stays_stored_and_the_game_before_is_back():
    family = Family().begin("assist", 1, 2, 3, words=1).press("1 yes 2").wait(5)
    family.press("yes 1 skip raise 7 8 1 no", 0.2)
    assert (len(family.of_kind(GameBegun)), family.of_kind(GameDeleted)) == (2, [])
    assert family.of_kind(GameResumed) == [GameResumed(1)]
    assert family.press("yes", 3).prompt == "Winner: Blue!"


def test_a_game_of_version_1_has_neither_the_alarm_nor_go_back():
    family = Family().offer_back(record("alias", "", (1, 2), version=1)).press("yes")
    family.wait(2).press("7 raise 8 no skip 2", 0.2)
    assert Cue.LULLABY not in [sound.cue for sound in family.sounds]
    assert "Go back" not in family.press("stop").rows


def test_a_race_just_after_quick_work_in_the_menus_sets_off_no_alarm():
    family = Family().begin("assist", 1, 2, 3, 4, 5).press("1 raise stop").go_to("How to play")
    family.press("yes skip skip no no", pause=0.2).wait(0.6).press("2 3 4 5", pause=0.02)
    assert family.press("raise", pause=0.17).state["amount"] == 2
    assert Cue.LULLABY not in [sound.cue for sound in family.sounds]
