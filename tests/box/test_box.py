"""The lobby, the menus and what the box says, as a family meets them."""

import pytest

from tablebox.box.effects import (
    EntryMade,
    GameBegun,
    HistoryRequest,
    PowerOff,
    TimeReached,
)
from tablebox.config.settings import SeatSettings, Settings
from tablebox.games.alias import rules as alias_rules
from tablebox.games.alias import sounds as alias_sounds
from tablebox.games.assist import rules as assist_rules
from tablebox.games.assist import sounds as assist_sounds
from tablebox.games.assist.sounds import AssistCue
from tablebox.rules import words
from tablebox.rules.game import TableEvent
from tablebox.rules.players import Players
from tablebox.scene.scene import Beads, Lamp
from tablebox.scene.sound import Cue
from tests.script import record
from tools.family import Family


@pytest.fixture
def family():
    return Family()


@pytest.fixture
def running(family):
    return family.begin("alias", 1, 2).press("1").wait(3)


def test_two_teams_are_playing_after_five_presses(family):
    family.press("yes 4 2 yes 4")
    assert (family.state["phase"], list(family.state["positions"])) == ("countdown", ["4", "2"])


def test_pressing_again_leaves_but_a_double_press_does_not(family):
    family.press("yes 1 2 3 2").press("5 5", pause=0.3)
    assert (family.view.picture.picked, family.toast) == ((1, 3, 5), "Counted once")
    assert family.press("undo undo").view.picture.picked == (1, 2, 3)


def test_a_game_takes_only_its_number_of_seats(family):
    assert family.choose("Assist").press("1 2 yes").toast == "At least 3 must join"
    assert Family().press("yes 1 2 3 4 5 6 7").toast == "There is room for only 6"


def test_the_lobby_has_only_the_seats_that_are_fitted():
    family = Family(seats=(1, 2, 3)).press("yes 4")
    assert (family.view.picture.seats, family.view.picture.picked) == ((1, 2, 3), ())


def test_the_box_is_the_bank_and_never_runs_out_of_coins(family):
    family.begin("assist", *range(1, 9), neurons=12)
    assert family.instructions.startswith("Deal 3 Question Cards each. The box keeps the Neurons.")


def test_a_rule_changed_in_a_game_waits_for_the_next_turn_and_is_kept_for_the_next_game(running):
    running.press("stop").choose("Other things", "Rules").set("Time for a turn", "75 s").press(
        "no no"
    )
    assert running.state["seconds_left"] == 58
    running.press("stop").choose("End the game", "End the game").press("yes", pause=4)
    assert running.state["seconds_left"] == 75


def test_quiet_mode_shows(family):
    family.choose("Settings").set("Volume", "Quiet")
    assert (family.inner.settings.loudness, family.box.scene().quiet) == (0, True)


def test_stop_opens_the_menu_on_continue_and_a_second_stop_does_nothing(running):
    running.press("stop")
    scene, heard = running.box.scene(), len(running.sounds)
    assert (running.rows[0], scene.view.picture.cursor) == ("Continue", 0)
    assert (running.press("stop").box.scene(), len(running.sounds)) == (scene, heard)


@pytest.mark.parametrize("button", ["yes", "no"])
def test_the_press_that_closes_the_menu_never_reaches_the_game(running, button):
    state = running.press("stop").press(f"{button} {button}", pause=0.5).state
    assert (state["frozen"], state["guessed"], state["mistakes"]) == (False, 0, 0)


def test_the_endings_are_confirmed(running):
    running.press("stop")
    assert running.rows == [
        "Continue",
        "Put it right",
        "End the game",
        "Another game",
        "Other things",
    ]
    assert running.choose("Put it right", "End the turn").press("no").state["phase"] == "running"
    state = running.press("yes yes").state
    assert (state["phase"], state["frozen"]) == ("last_word", False)


def test_the_menu_offers_only_what_the_rules_allow(family):
    assert family.begin("alias", 1).press("stop").choose("Come and go").rows == ["Someone joins"]
    assert (
        "New word" not in family.begin("assist", 1, 2, 3).press("stop").choose("Put it right").rows
    )
    assert "New word" in family.press("no no 1 stop").choose("Put it right").rows


def test_every_action_can_be_done_from_the_menu(family):
    family.begin("alias", 1, 2).press("stop").choose("Put it right", "Move a pawn").press(
        "2 raise raise yes"
    )
    family.choose("Put it right", "Move a pawn").press("skip yes no yes")
    assert family.state["positions"] == {"1": 0, "2": 2}

    family.begin("assist", 1, 2, 3, turns=True).press("stop").choose(
        "Come and go", "Someone joins"
    ).press("7")
    family.choose("Come and go", "Someone leaves").press("1").choose(
        "Put it right", "Move Neurons"
    ).press("2 7 raise yes")
    assert family.state["neurons"] == {"1": 10, "2": 8, "3": 10, "7": 12}
    family.press("yes 2 skip stop").choose("Put it right", "New word")
    assert (family.state["turn"], family.state["away"], family.state["frozen"]) == (3, [1], False)


def test_undo_works_in_the_stop_menu_and_says_what_it_took(running):
    assert running.press("skip stop undo").toast == "Taken back: A card skipped"
    assert running.press("undo").prompt == "Take it back?"
    running.press("yes yes", pause=0.4)
    assert (running.state["phase"], running.prompt) == ("ready", "Paused")


def test_a_doubled_answer_does_not_hold_up_the_real_one(running):
    running.wait(80).press("yes").press("yes", pause=0.5).press("undo yes", pause=0.3)
    assert running.state["phase"] == "count"


def test_power_off_is_confirmed_and_offered_only_where_it_can_work(family):
    assert not family.choose("Settings", "Switch off").of_kind(PowerOff)
    assert family.press("yes").of_kind(PowerOff)
    assert "Switch off" not in Family(can_power_off=False).choose("Settings").rows


def test_a_rematch_is_one_press_but_not_a_late_one(family):
    family.begin("assist", 3, 1, 2, words=1).press("3 yes 1").press("yes", pause=3.9)
    assert family.prompt == "Winner: Red!"
    family.press("yes")
    assert family.of_kind(GameBegun)[-1].record.seats == (1, 2, 3)
    assert family.state["phase"] == "deal"


def test_a_game_is_offered_back_frozen_and_survives_a_look_at_the_lobby(family):
    unfinished = record("alias", "0 1, 10 yes, 12 yes", (1, 2), until=23)
    family.wait(500).offer_back(unfinished)
    assert family.press("no").prompt == "What shall we play?"
    assert family.press("no").prompt == "Shall we carry on?"
    family.press("yes").wait(10).press("undo", pause=0)
    assert (family.state["seconds_left"], family.state["guessed"]) == (30, 1)


def test_a_seat_whose_button_has_gone_can_leave_a_resumed_game():
    family = Family(seats=(1, 2, 3))
    family.offer_back(record("alias", "", (8, 1, 2)))
    family.press("yes stop").choose("Come and go", "Someone leaves").press("skip skip yes")
    assert (family.state["away"], family.state["turn"]) == ([8], 1)


def test_history_waits_for_the_store(family):
    family.choose("History")
    assert (len(family.of_kind(HistoryRequest)), family.rows) == (2, ["Wait a moment"])


def test_after_ten_idle_minutes_the_box_dims_and_the_waking_press_counts(family):
    family.begin("alias", 1, 2).wait(599.999)
    assert not family.box.scene().dimmed
    assert family.wait(0.001).box.scene().dimmed
    assert family.box.due is None
    family.press("1 1", pause=0.3)
    assert (family.box.scene().dimmed, family.state["phase"]) == (False, "countdown")


def test_it_never_dims_while_the_sand_runs(family):
    family.begin("alias", 1, 2, turn_seconds=600, extra_seconds={1: 600}).press("1").wait(1200)
    assert not family.box.scene().dimmed
    assert not family.wait(600).box.scene().dimmed
    assert family.wait(30).box.scene().dimmed


def test_only_running_clocks_are_noted(family):
    assert not family.begin("alias", 1, 2).wait(100).of_kind(TimeReached)
    assert len(family.press("1").wait(30).of_kind(TimeReached)) == 30
    assert len(family.press("stop", pause=0).wait(100).of_kind(TimeReached)) == 30
    assert not Family().begin("assist", 1, 2, 3).press("1").wait(100).of_kind(TimeReached)
    assert (
        len(Family().begin("assist", 1, 2, 3, minutes=5).press("1").wait(100).of_kind(TimeReached))
        == 10
    )


def test_moving_about_in_the_menu_is_not_recorded(running):
    running.press("stop skip skip no")
    assert len(running.of_kind(EntryMade)) == 3


def test_a_refused_press_gets_a_soft_tone_and_says_what_to_press(family):
    family.begin("alias", 1, 2).press("raise")
    assert (family.toast, family.sounds[-1].cue) == ("Try Red", Cue.HINT)
    assert family.sentences[-1] == ("red-your-turn", "to-start-press-your-button")
    assert family.wait(2.5).toast is None


def test_stray_seats_in_the_sand_and_double_presses_make_no_sound(running):
    heard = len(running.press("yes").sounds)
    assert running.press("yes", pause=0.1).toast == "Counted once"
    assert len(running.press("2 7").sounds) == heard


def test_self_assist_is_called_out(family):
    family.begin("assist", 1, 2, 3, turns=True).press("1 skip 2").press("raise", pause=0.5)
    assert family.toast.startswith("Self-Assist!")
    assert family.sounds[-1].cue is AssistCue.SELF_ASSIST
    assert family.sentences[-1][0] == "self-assist"


def test_a_turn_can_be_followed_by_ear_and_by_the_lights(running):
    running.press("yes 1 yes yes yes skip").wait(70)
    said = [" ".join(sentence) for sentence in running.sentences]
    assert said[-6:] == [
        "red-your-turn",
        "get-ready",
        "go",
        "ten-seconds",
        "stop who-knows-it",
        "red 4-steps",
    ]
    assert running.view.strip == Beads(((1, 4),))
    assert running.view.lamps == {1: Lamp.PLAYING, 2: Lamp.WANTED}


def test_the_bottom_row_leaves_out_what_the_count_would_take_for_a_late_press(running):
    assert running.wait(62).press("skip", pause=0).on_offer == {"yes", "raise"}
    assert running.view.stale_at == running.now + 1000
    assert running.wait(1.5).on_offer == {"yes", "no", "raise", "seat2"}


def test_wait_a_moment_is_shown_for_no_longer_than_it_is_true(running):
    assert running.wait(60.5).press("skip", pause=0).toast == "Wait a moment"
    assert running.wait(0.5).toast is None
    assert running.press("skip 2").press("yes").wait(1).toast is None


def test_after_a_mistake_the_screen_asks_whether_the_word_was_guessed(running):
    assert running.press("no").prompt == "✓ if it was guessed"
    assert running.press("yes").prompt == "Red, explain!"


def test_a_new_member_explains_each_round():
    family, players = Family(Settings(seats={1: SeatSettings("Foxes", ("Mum", "Kid"))})), Players()
    for name in ("Mum", "Kid"):
        players = players.after(players.addition_of(name))
    family.box.handle(players)
    family.choose("Junior Alias").press("1 2 yes")
    assert (family.prompt, family.instructions) == ("Foxes, your turn!", "Take 10 to 15 cards.")
    assert family.say(family.view.picture.explainer) == "Mum explains."
    family.press("1").wait(80).press("2").wait(3).press("yes").wait(80).press("yes")
    told = list(map(family.say, family.view.picture.lines()))
    assert told[-2:] == ["Blue, put your pawn on 1.", "Kid explains."]


@pytest.mark.parametrize(
    ("events", "cues"),
    [
        (TableEvent, words.CUES),
        (alias_rules.Did, alias_sounds.CUES),
        (assist_rules.Did, assist_sounds.CUES),
    ],
)
def test_every_event_has_a_cue(events, cues):
    assert set(events) == cues.keys()
