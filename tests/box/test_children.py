"""Eager children cannot beat the referee. Red's sand runs from 3 to 63."""

import json
from random import Random

import pytest

from tablebox import cli
from tablebox.presses import Button, Press
from tablebox.scene.scene import LiftHand
from tablebox.scene.sound import Cue
from tablebox.show import lights
from tablebox.storage import records
from tests.script import alias, assist, record
from tools.children import trials
from tools.family import Family


def drum(button, start, end, every=0.3):
    return ", ".join(f"{start + every * n:.3f} {button}" for n in range(int((end - start) / every)))


@pytest.mark.slow
@pytest.mark.parametrize("habit", trials.EAGER)
def test_an_eager_child_does_no_harm_at_the_box_or_through_replay(habit, tmp_path, capsys):
    cases = [trials.EAGER[habit](Random(seed), None) for seed in range(40)]
    assert [seed for seed, case in enumerate(cases) if not case.is_harmless] == []
    for case in cases[:5]:
        (tmp_path / "game.toml").write_text(records.write(case.start.then(case.pressed)))
        assert cli.main(["replay", str(tmp_path / "game.toml"), "--json"]) == 0
        right = case.start.then(case.pressed).table().state()
        assert json.loads(capsys.readouterr().out) == {"game": case.start.kind.name, **right}


@pytest.mark.parametrize("habit", trials.EAGER)
def test_the_simulation_sees_the_harm_that_version_1_allows(habit):
    assert not all(trials.EAGER[habit](Random(seed), 1).is_harmless for seed in range(40))


@pytest.mark.slow
def test_99_in_100_toddlers_cost_no_score_and_no_setting_once_the_question_is_answered():
    results = [trials.toddler(Random(seed), x) for x in trials.TODDLERS for seed in range(500)]
    assert results.count(None) >= 0.99 * len(results)


@pytest.mark.parametrize(("at", "guessed"), [(10.999, 1), (11, 2)])
def test_a_press_within_a_second_is_a_repeat(at, guessed):
    assert alias(f"0 1, 10 yes, {at} yes").guessed == guessed


def test_an_ignored_press_keeps_the_run_going():
    assert alias(f"0 1, {drum('yes', 10, 30)}").guessed == 1


def test_a_run_that_began_too_soon_acts_once_unless_it_has_gone_on_for_two_seconds():
    assert alias(f"0 1, {drum('yes', 1.5, 9)}").guessed == 1
    assert alias(f"0 1, {drum('yes', 0.5, 9)}").guessed == 0


def test_a_drumming_rival_buzzes_and_that_is_all():
    game = alias(f"0 1, {drum('2', 55, 66)}, 66 yes, {drum('2', 66, 90)}")
    assert (game.phase, game.positions, game.turn) == ("count", [0, 1, 0], 1)


def test_a_team_that_drums_through_stop_gets_no_word_in_time_even_if_it_may_buzz():
    game = alias(f"0 1, {drum('1', 60, 64.4)}", last_word="all")
    assert (game.guessed, game.phase) == (1, "last_word")


def test_a_frozen_game_takes_no_buzz_out_of_a_run():
    table = record("alias", "0 1, 64 stop, 65 2", (1, 2), version=2).table()
    assert table.is_repeat(Press(Button.SEAT2, 65_500))


@pytest.mark.parametrize(("at", "words"), [(5.299, 0), (5.3, 1)])
def test_who_guessed_it_takes_no_seat_at_first(at, words):
    assert assist(f"0 1, 5 yes, {at} 3").words == words
    assert assist("0 1, 5 yes, 5 3", version=1).words == 1


def test_a_late_tick_is_the_teams_word_although_a_rival_has_buzzed():
    game = alias("0 1, 63.1 2, 63.4 yes, 64.3 yes")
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
    scene, now = family.box.scene(), family.now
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


def test_a_race_just_after_quick_work_in_the_menus_sets_off_no_alarm():
    family = Family().begin("assist", 1, 2, 3, 4, 5).press("1 raise stop").choose("Other things")
    family.go_to("How to play").press("yes skip skip no no no", pause=0.2).wait(0.6).press(
        "2 3 4 5", pause=0.02
    )
    assert family.press("raise", pause=0.17).state["amount"] == 2
    assert Cue.LULLABY not in [sound.cue for sound in family.sounds]
