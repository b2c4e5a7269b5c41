"""Where the box draws the line between quick play and a toddler, and what it asks then."""

import pytest

from tablebox.box import wild
from tablebox.box.effects import GameBegun, GameDeleted
from tablebox.box.wild import Seen, Verdict
from tablebox.scene.sound import Cue
from tests.script import record
from tools.family import Family, button_named

MARKS = {"!": Verdict.STRAY, "~": Verdict.NEAR_MISS, "?": Verdict.SPARE}
MASH = "7 undo yes 2 raise 8 no 1 skip undo yes 6 stop 3 yes"
QUESTION = "Put it back as it was?"


def start_of(burst, every=100):
    """In "1 2~ yes! 7?", seat 1 acted, seat 2 nearly did, and ✓ and seat 7 had no part to play."""
    recent = ()
    for number, name in enumerate(burst.split()):
        verdict = MARKS.get(name[-1], Verdict.ACTED)
        seen = Seen(button_named(name.rstrip("!~?")), every * number, verdict, number)
        recent = wild.with_(recent, seen)
        if start := wild.start_of_wild_presses(recent):
            return start.before
    return None


@pytest.mark.parametrize(
    ("burst", "every"),
    [
        pytest.param("1 2~ 3~ 4~ 5~ 6~ 7~ 8~", 20, id="a race of eight"),
        pytest.param("1 2~ 3~ 7? 8? yes", 60, id="a race with two seats that are not playing"),
        pytest.param("yes 2! 3! 4! 1! 2! 4! 3! 1!", 100, id="a cheer"),
        pytest.param("stop skip raise undo yes! no!", 200, id="a quick adult who slips twice"),
        pytest.param("skip no! no! skip! raise! yes! 4", 300, id="a number without its seat"),
        pytest.param("1 skip no raise yes 2 no yes " * 5, 100, id="very quick, and faultless"),
        pytest.param("7? 8? " * 20, 150, id="a sibling on two spare buttons"),
    ],
)
def test_honest_haste_is_not_wild(burst, every):
    assert start_of(burst, every) is None


@pytest.mark.parametrize("burst", ["1 yes 6? no! 7? raise! 8? 2~ skip!", "5? 6? 7? 8? 4? 3? 2? 1?"])
def test_many_buttons_to_no_purpose_are_wild_from_the_first(burst):
    assert start_of(burst, 200) == 0


def running():
    return Family().begin("alias", 1, 2).press("1").wait(3).press("yes yes").wait(1.8)


def test_the_box_stops_the_sand_and_takes_nothing_back_until_it_is_told_to():
    family = running().press("yes no " + MASH, 0.2)
    assert (family.prompt, family.on_offer) == ("Hello, little hands!", set())
    held_off = family.state
    assert held_off["frozen"] and held_off["guessed"] > 2
    assert family.press("4", 1.999).wait(1.999).prompt == "Hello, little hands!"
    assert (family.wait(0.001).prompt, family.on_offer) == (QUESTION, {"yes", "no"})
    assert family.wait(3600).state == held_off


def test_the_tick_puts_back_the_words_and_the_sand_and_undo_goes_on_from_there():
    family = running().press(MASH, 0.2).press("yes", 3)
    assert (family.state["guessed"], family.state["seconds_left"]) == (2, 54)
    assert (family.state["frozen"], family.prompt) == (False, "Red, explain!")
    assert family.press("undo").state["guessed"] == 1


def mashed_pad():
    family = Family().begin("scorepad", 1, 2).press("1 raise raise yes").wait(2)
    return family.press("2 no yes 7 raise 8 undo 6 yes 5 raise 7", 0.15).wait(3)


@pytest.mark.parametrize(("answer", "kept"), [("yes", 0), ("no", -1)])
def test_the_question_shows_both_scores_and_both_stay_in_go_back(answer, kept):
    family = mashed_pad()
    picture = family.view.picture
    assert (picture.before, picture.now) == ({1: 2, 2: 0}, {1: 2, 2: -1})
    assert family.press(answer).inner.live.table.game.running_scores == {1: 2, 2: kept}
    assert not family.state["frozen"]
    for label, blue in (("Before the little hands", 0), ("After the little hands", -1)):
        family.press("stop").choose("Put it right", "Go back", label).press("yes")
        assert family.inner.live.table.game.running_scores == {1: 2, 2: blue}


def test_only_the_wild_presses_are_put_back_although_honest_ones_came_just_before():
    family = Family().begin("scorepad", 1, 2).wait(2).press("1 raise raise yes 2 raise yes", 0.6)
    family.wait(0.4).press(MASH, 0.2).press("yes", 3)
    assert family.state["scores"] == {"1": 2, "2": 1}


def test_a_sibling_who_was_tapping_all_along_does_not_move_the_start():
    family = Family().begin("alias", 1, 2).press("1").wait(3)
    for _ in range(6):
        family.press("3 3 3", 0.5).press("yes", 0.2)
    family.press("3", 0.5).press(MASH, 0.2).press("yes", 3)
    assert family.state["guessed"] == 6


@pytest.mark.parametrize("button", ["7", "yes"])
def test_neither_a_siblings_taps_nor_a_tick_tried_again_put_the_question_off(button):
    family = (
        running()
        .press(f"{MASH} 4 5", 0.2)
        .press(button, 0.5)
        .press(f"{button} " * 3, 0.6)
        .wait(0.2)
    )
    assert family.prompt == QUESTION


def test_the_question_names_the_settings_and_the_menu_is_put_back_too():
    family = Family().choose("Settings").go_to("Volume").wait(2)
    before = family.box.scene()
    family.press("yes raise yes 1 2 3 4 5 6 7 8", 0.2).wait(3)
    assert (family.instructions, family.inner.chosen.volume) == ("Volume: Normal › Loud", "loud")
    assert family.press("yes").box.scene() == before


@pytest.mark.parametrize(
    ("answer", "prompt"), [("yes", "Winner: Blue!"), ("no", "Blue, you deal!")]
)
def test_a_game_that_a_toddler_began_is_never_deleted(answer, prompt):
    family = Family().begin("assist", 1, 2, 3, words=1).press("1 yes 2").wait(5)
    family.press("yes 1 skip raise 7 8 1 no 6 skip 5", 0.2).wait(3)
    assert family.instructions == "Another game: Assist"
    assert family.press(answer).prompt == prompt
    assert (len(family.of_kind(GameBegun)), family.of_kind(GameDeleted)) == (2, [])


def test_a_game_of_version_2_is_asked_about_too():
    family = Family().offer_back(record("alias", "0 1, 5 yes", (1, 2), version=2)).press("yes")
    assert family.wait(2).press(MASH, 0.2).wait(3).prompt == QUESTION
    assert family.press("yes").state["guessed"] == 1


def test_a_game_of_version_1_has_neither_the_question_nor_go_back():
    family = Family().offer_back(record("alias", "", (1, 2), version=1)).press("yes")
    family.wait(2).press("7 raise 8 no skip 2 6 yes 5 no 4", 0.2)
    assert Cue.LULLABY not in [sound.cue for sound in family.sounds]
    assert "Go back" not in family.press("stop").rows


def test_a_repeat_in_the_stop_menu_leaves_undos_question_open():
    family = Family().begin("assist", 1, 2, 3).press("1 yes 2").press("stop undo 2", 0.1)
    assert family.prompt == "Take it back?"


def test_a_toddler_who_ends_the_game_and_then_hits_seats_is_put_back_to_before_the_end():
    family = Family().begin("quiz", 1, 2, target=1).press("1").wait(2)
    family.press("yes 1 2 1 2 1 2 1 2 raise skip no 7 raise 8 skip 6 no 5", 0.15).press("yes", 3)
    assert (family.state["phase"], family.state["scores"]) == ("buzzed", {"1": 0, "2": 0})
