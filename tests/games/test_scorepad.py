import random

import pytest

from tablebox.box.events import ShortcutUsed
from tablebox.games.scorepad.rounds import Rounds
from tablebox.games.scorepad.scenes import DIGITS
from tablebox.presses import Shortcut
from tablebox.rules.record import log
from tablebox.scene.sound import Cue
from tests.script import play, record
from tools import score_sheets
from tools.family import Family


def pad(*seats, **rules):
    return Family().begin("scorepad", *seats, **rules)


def score(family, *amounts):
    for seat, amount in amounts:
        score_sheets.typed(family, seat, amount)
    return family


def totals(family):
    return list(family.state["scores"].values())


@pytest.mark.parametrize("name", score_sheets.SHEETS)
def test_real_sheets_take_their_digits_and_a_tick_and_buttons_beat_the_first_keypad(name):
    sheet = score_sheets.SHEETS[name]
    presses = {way: score_sheets.play(sheet, way).presses for way in score_sheets.WAYS}
    seats = len(sheet.scores) * (name == "Carcassonne")  # the only one that is out of order
    assert presses["typed"] <= sheet.digits + len(sheet.scores) + seats
    assert presses["shortest"] <= presses["version 1"]


def test_every_amount_can_be_counted_however_quickly():
    for amount in range(-130, 1000, 7):
        keys = ["seat", *score_sheets.shortest_steps(amount, True), "yes"]
        script = ", ".join(f"{0.3 * at:.1f} {key}" for at, key in enumerate(keys))
        assert play("scorepad", script.replace("seat", "2"), (1, 2)).scores == [0, amount]


@pytest.mark.parametrize(
    ("keys", "points"),
    [
        ("raise raise raise", 3),
        ("no no", -2),
        ("skip skip no", 19),
        ("no skip skip raise", -20),
        ("1", 0),
        ("1 skip raise 1 1", 1100),
        ("raise raise raise 1", 3),
        ("1 raise raise raise 1", 3),
        ("skip skip raise 1", 210),
    ],
)
def test_buttons_count_ones_and_tens_and_the_seat_multiplies_all_but_small_amounts(keys, points):
    assert pad(1, 2).press(f"{keys} yes").state["rounds"] == [{"1": points}]


@pytest.mark.parametrize(
    ("keys", "points"),
    [
        ("2 4", 24),
        ("2 2 2", 222),
        ("0", 0),
        ("0 0 7", 7),
        ("- 9 0", -90),
        ("9 0 -", -90),
        ("- - 5", 5),
        ("n 2 5", -25),
        ("", 0),
        ("down 3", 3),
        ("2 0 - 5", -20),
        ("2 4 r", 25),
        ("s s 7", 20),
        ("2 5 backspace 4", 24),
        ("1 2 3 4 5 6", 12345),
        ("f1 2 f1", 2),
    ],
)
def test_a_score_is_typed(keys, points):
    assert pad(1, 2).keys(f"{keys} return", 0.08).state["rounds"] == [{"1": points}]


def test_quick_typing_loses_nothing_and_sets_off_no_alarm():
    family = pad(1, 2, 3).keys("5 return 5 return 5 return - 1 return 0 return 1 1 return", 0.07)
    assert family.state["rounds"] == [{"1": 5, "2": 5, "3": 5}, {"1": -1, "2": 0, "3": 11}]


def test_one_seat_scores_again_and_again_however_quickly():
    assert totals(pad(1, 2, 3).keys("f2 4 return f2 4 return f2 3 return", 0.1)) == [0, 11, 0]
    assert totals(pad(1, 2, 3).press("2 raise yes 2 raise yes", 0.15)) == [0, 2, 0]


def test_enter_alone_gives_nothing_to_whoever_went_out():
    family = pad(1, 2, 3).keys("1 0 return return 2 0 return", 0.1)
    assert family.state["rounds"] == [{"1": 10, "2": 0, "3": 20}]


@pytest.mark.parametrize("pause", [0.2, 1.3, 5])
def test_a_second_tick_scores_nothing_for_the_next_seat(pause):
    family = pad(1, 2).press("raise yes").press("yes", pause)
    assert (family.state["rounds"], family.state["turn"]) == ([{"1": 1}], 2)


def test_the_offer_goes_round_from_whoever_began_and_passes_over_those_who_left():
    family = pad(1, 2, 3).keys("f2 1 return 2 return")
    assert family.state["turn"] == 1
    family.press("stop").choose("Come and go", "Someone leaves").press("1 no")
    assert family.keys("3 return").state["rounds"] == [{"2": 1, "3": 2}, {"2": 3}]


@pytest.mark.parametrize("other", ["f2", "right", "tab"])
def test_choosing_another_seat_keeps_the_open_amount(other):
    family = pad(1, 2, 3).keys(f"7 {other}")
    assert (family.toast, totals(family.keys("4 return"))) == ("Red: 7 points", [7, 4, 0])


def test_a_round_ends_when_all_have_scored_or_one_scores_again():
    family = score(pad(1, 2), (1, 1), (2, 2), (1, 3), (1, 4), (2, 5))
    assert family.state["rounds"] == [{"1": 1, "2": 2}, {"1": 3}, {"1": 4, "2": 5}]


@pytest.mark.parametrize(("winner", "winners"), [("highest", [2]), ("lowest", [3])])
def test_the_target_ends_the_game_once_everyone_has_had_the_round(winner, winners):
    family = score(pad(1, 2, 3, target=50, winner=winner), (1, 50), (2, 60)).press("1")
    assert (family.state["phase"], family.toast) == ("ready", "Red has scored in this round")
    assert family.instructions.startswith("This is the last round")
    assert family.press("yes").state["winners"] == winners


def test_where_the_lowest_wins_the_standings_begin_with_it():
    family = score(pad(1, 2, 3, target=9, winner="lowest"), (1, 5), (2, 9), (3, -2))
    assert family.view.picture.ranking == [3, 1, 2]


def test_undo_takes_back_a_score_and_then_each_key():
    family = score(pad(1, 2), (1, 25)).press("undo")
    assert (totals(family), family.state["amount"]) == ([0, 0], 25)
    assert totals(family.press("undo yes")) == [2, 0]


def long_sheet():
    return score(pad(1, 2), *((1 + at % 2, at) for at in range(1, 41)))


def test_any_score_is_reached_and_corrected_with_the_buttons_alone():
    family = long_sheet()
    before = totals(family)
    family.press("stop").choose("Put it right", "Correct a score").press("raise " * 30, 0.2)
    assert (family.state["correcting"], family.view.picture.in_sight(5)) == (1, range(1, 6))
    family.press("skip 2 yes skip no yes")
    assert (family.state["rounds"][1], family.state["phase"]) == ({"2": 12, "1": 4}, "ready")
    assert (totals(family), family.state["turn"]) == ([before[0], before[1] + 9], 2)
    assert family.press("undo").state["rounds"][1] == {"2": 3, "1": 4}


@pytest.mark.parametrize(
    ("keys", "rounds"),
    [
        ("up 9 return", [{"1": 1, "2": 2}, {"1": 9}]),
        ("up - 4 return", [{"1": 1, "2": 2}, {"1": -4}]),
        ("up up right 9 return", [{"1": 1, "2": 9}, {"1": -3}]),
        ("up up 9 tab 8 return", [{"1": 9, "2": 8}, {"1": -3}]),
        ("up down down 5 return", [{"1": 1, "2": 2}, {"1": -3, "2": 5}]),
        ("up escape 5 return", [{"1": 1, "2": 2}, {"1": -3, "2": 5}]),
        ("left up 4 return 5 return", [{"1": 1, "2": 2}, {"1": 4, "2": 5}]),
    ],
)
def test_the_arrows_go_to_a_score_and_typing_replaces_it(keys, rounds):
    family = score(pad(1, 2), (1, 1), (2, 2), (1, -3)).keys(keys)
    assert family.state["rounds"] == rounds
    assert totals(family) == [sum(each.get(seat, 0) for each in rounds) for seat in "12"]


def test_a_place_that_was_left_empty_can_be_filled():
    family = score(pad(1, 2), (1, 1), (1, 2)).use_control(Shortcut("cell", (1, 2))).keys("6 return")
    assert family.state["rounds"] == [{"1": 1, "2": 6}, {"1": 2}]


def test_a_correction_that_reaches_the_target_needs_no_further_round():
    family = score(pad(1, 2, target=50), (1, 1), (2, 5)).keys("up 5 0 return").press("yes")
    assert (family.state["winners"], len(family.state["rounds"])) == ([2], 1)


def test_medals_and_bests_go_by_the_corrected_sheet():
    family = score(pad(1, 2), (1, 240), (2, 30)).keys("up left 2 4 return")
    family.press("stop").choose("End the game").press("yes")
    medal = family.view.picture.medals[2]
    assert (medal.title.id, medal.number) == ("Best round", 30)
    assert max(each.size for each in family.inner.live.table.game.attempts) == 30


@pytest.mark.slow
def test_the_totals_are_always_the_sums_of_the_sheet_and_every_state_can_be_shown():
    keys = [
        "0",
        "1",
        "5",
        "9",
        "-",
        "up",
        "up",
        "down",
        "left",
        "right",
        "f1",
        "f2",
        "f3",
        "y",
        "y",
        "y",
        "n",
        "s",
        "r",
        "backspace",
    ]
    for seed in range(30):
        luck = random.Random(seed)
        rules = {"target": luck.choice((0, 200)), "turn_seconds": luck.choice((0, 5))}
        family = pad(1, 2, 3, **rules)
        for _ in range(80):
            if not family.view.keys:
                break
            state = family.keys(luck.choice(keys), luck.choice((0.5, 2))).state
            assert totals(family) == [
                sum(x.get(seat, 0) for x in state["rounds"]) for seat in "123"
            ]
            assert all(state["rounds"]) and family.view.picture.lines()


def test_the_timer_runs_for_each_turn_and_stops_for_its_score():
    family = pad(1, 2, turn_seconds=30).wait(10)
    assert (family.state["seconds_left"], family.prompt) == (20, "Red, your turn!")
    assert family.keys("2").wait(60).state["seconds_left"] is None
    assert (family.keys("return").state["turn"], family.state["seconds_left"]) == (2, 30)
    assert (family.wait(30).sounds[-1].cue, family.prompt) == (Cue.STOP, "Time is up!")
    assert family.keys("7 return").state["rounds"] == [{"1": 2, "2": 7}]


def test_with_the_timer_a_turn_passes_without_a_score_and_a_seat_cannot_renew_its_own():
    family = pad(1, 2, 3, turn_seconds=30).press("yes yes")
    assert (family.state["turn"], family.state["rounds"]) == (3, [])
    assert family.press("3").state["seconds_left"] == 28
    assert (family.press("1").state["turn"], family.state["seconds_left"]) == (1, 30)


def test_a_correction_leaves_the_sand_running_and_a_leaver_takes_theirs_with_them():
    family = pad(1, 2, 3, turn_seconds=30).keys("4 return").keys("left up 5 return", 1)
    assert (totals(family), family.state["turn"], family.state["seconds_left"]) == (
        [5, 0, 0],
        2,
        26,
    )
    family.press("stop").choose("Come and go", "Someone leaves").press("2 no")
    assert (family.state["turn"], family.state["seconds_left"]) == (3, 30)


def test_a_digit_that_comes_as_the_game_is_paused_is_dropped():
    family = pad(1, 2).press("stop")
    assert family.tell(ShortcutUsed(DIGITS[5], family.now)).state["phase"] == "ready"


def test_a_sheet_keeps_its_earlier_selves():
    sheets = [Rounds()]
    for number in range(1, 300):
        sheets.append(sheets[-1].with_(number, {1: number}))
    changed = sheets[-1].with_(17, {2: 5})
    assert [each.get(1) for each in sheets[-1].each()] == list(range(1, 300))
    assert (changed.at(17), changed.at(18), sheets[16].at(17)) == ({2: 5}, {1: 18}, {})


def test_nobody_has_led_the_race_by_being_the_last_to_write_their_score():
    family = score(pad(1, 2, target=9, winner="lowest"), (1, 5), (2, 50))
    assert 2 not in family.view.picture.medals
    turns = family.inner.live.table.after_each_turn()
    assert [game.leaders for game in turns] == [(1, 2), (1,)]


def test_the_log_has_the_scores_and_not_each_key():
    script = "1 1, 2 raise, 3 digit 7, 4 undo, 5 yes, 7 correct, 8 digit 4, 9 yes, 11 undo"
    told = [Family().say(line.what) for line in log(record("scorepad", script, (1, 2)))]
    assert told == [
        "Red: 1 point",
        "Corrected: Red: 4 points",
        "Taken back: Corrected: Red: 4 points",
    ]
