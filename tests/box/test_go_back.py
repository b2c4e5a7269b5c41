"""Go back: any count or won pot, and whatever was undone, can be restored."""

import pytest

from tablebox.errors import BadInput
from tablebox.storage import records
from tests.rig import rig
from tests.script import alias, assist, record
from tools.family import Family

TWO_TURNS = "0 1, 10 yes, 20 yes, 80 yes, 90 2, 100 yes, 170 yes"


def moments(family):
    """Each row of Go back, with its scores."""
    found = []
    for label in family.choose("Put it right", "Go back").rows:
        found.append((label, list(family.view.picture.scores.values())))
        family.press("skip")
    return found


def test_it_restores_the_game_its_clock_and_its_undo_and_leaves_it_frozen():
    game = alias(f"{TWO_TURNS}, 200 go-back 15000", until=500)
    assert (game.guessed, game.seconds_left, game.frozen, game.positions) == (1, 48, True, [0] * 3)
    assert alias(f"{TWO_TURNS}, 200 go-back 15000, 201 undo").guessed == 0


@pytest.mark.parametrize(("at", "guessed"), [(10_000, 0), (10_001, 1)])
def test_it_goes_to_just_before_the_presses_of_that_instant(at, guessed):
    assert alias(f"0 1, 10 yes, 12 go-back {at}").guessed == guessed


def test_it_reaches_the_start_the_past_of_an_ended_game_and_what_it_left_itself():
    assert alias(f"{TWO_TURNS}, 200 go-back 0").phase == "ready"
    assert assist("0 1, 5 yes, 7 2, 9 go-back 6000", words=1).phase == "claim"
    assert alias(f"{TWO_TURNS}, 200 go-back 0, 210 go-back 200000").positions == [2, 1, 0]


def test_it_cannot_go_to_the_future():
    assert not alias("0 1, 10 go-back 10001").frozen
    assert alias("0 1, 10 go-back 10000").frozen


def test_a_record_of_version_1_is_told_that_it_needs_a_newer_one(tmp_path):
    (tmp_path / "game.toml").write_text(
        'game = "alias"\nseats = [1, 2]\npresses = [[1, "go-back", 0]]'
    )
    with pytest.raises(BadInput, match="write rules_version = 3"):
        records.read(tmp_path / "game.toml")


def test_the_list_has_each_count_and_what_was_undone():
    game = record("alias", f"{TWO_TURNS}, 172 undo, 174 yes, 176 undo", (1, 2))
    family = Family().offer_back(game).press("yes stop")
    assert [(label, scores) for label, scores in moments(family)] == [
        ("Before taking back: A word guessed", [2, 1]),
        ("Before taking back: Blue: 1 step, now on 1", [2, 1]),
        ("Blue: 1 step, now on 1", [2, 1]),
        ("Red: 2 steps, now on 2", [2, 0]),
        ("The start of the game", [0, 0]),
    ]
    family.press("skip skip yes")
    assert (family.prompt, family.state["positions"]) == ("Paused", {"1": 2, "2": 1})
    assert moments(family)[0] == ("Before going back", [2, 0])


def test_the_list_has_each_won_pot_and_a_count_that_the_next_team_confirmed():
    family = Family().begin("assist", 1, 2, 3).press("1 yes 2 2 stop")
    assert moments(family)[0] == ("Blue wins the pot: 2 Neurons", [10, 11, 9])
    family.begin("alias", 1, 2).press("1").wait(3).press("yes").wait(80).press("2 stop")
    assert moments(family)[0][1] == [1, 0]


def test_a_rematch_by_mistake_can_be_left_for_the_game_before_and_its_ending_undone():
    family = Family().begin("assist", 1, 2, 3, words=1).press("1 yes 2").wait(5).press("yes stop")
    family.choose("Put it right", "Go back", "The game before: Assist")
    assert family.state["winners"] == [2]
    assert family.press("undo yes yes").prompt == "Who guessed it?"


def test_after_a_restart_it_has_the_moments_and_the_game_before_and_remembers_a_return(tmp_path):
    with rig(tmp_path) as (box, _):
        box.start("assist", 1, 2, 3).press("1 yes 2 undo yes")
    with rig(tmp_path) as (box, _):
        box.start().press("no").choose("Junior Alias").press("4 5 yes")
    with rig(tmp_path) as (box, _):
        box.start().press("yes stop").choose("Put it right", "Go back", "The game before: Assist")
    with rig(tmp_path) as (box, _):
        assert box.start().state["phase"] == "claim"
        box.press("yes stop").choose("Put it right", "Go back", "Blue wins the pot: 2 Neurons")
    with rig(tmp_path) as (box, _):
        assert box.start().state["neurons"] == {"1": 10, "2": 11, "3": 9}
        box.press("yes stop").choose("Put it right", "Go back", "The game before: Junior Alias")
        assert box.state["positions"] == {"4": 0, "5": 0}


def test_the_store_keeps_a_game_that_mashing_began_and_offers_the_one_before(tmp_path):
    with rig(tmp_path, settings="assist.words = 1") as (box, _):
        box.start("assist", 1, 2, 3).press("1 yes 2").wait(5).press(
            "yes 1 skip raise 7 6 1 no 5 skip 4", 0.2
        )
        box.press("yes undo yes", 3)
    with rig(tmp_path, settings="assist.words = 1") as (box, _):
        assert (box.start().state["phase"], len(box.store.last_games)) == ("claim", 2)
