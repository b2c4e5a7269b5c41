"""Red starts at 0 in all of these, so its sand runs from 3 to 63."""

import pytest

from tablebox.rules.game import Feat, feats
from tests.script import alias, record
from tools.family import Family

TWO_WORDS = "0 1, 10 yes, 20 yes"
COUNT = f"{TWO_WORDS}, 65 skip"


def words(count):
    return ", ".join(f"{5 + 2 * word} yes" for word in range(count))


@pytest.mark.parametrize(
    ("until", "phase", "sand"),
    [
        (2.999, "countdown", 60),
        (3, "running", 60),
        (62.999, "running", 0.001),
        (63, "last_word", 0),
        (77.999, "last_word", 0),
        (78, "count", 0),
        (9999, "count", 0),
    ],
)
def test_a_turn_runs_by_itself_to_the_count(until, phase, sand):
    game = alias("0 1", until=until)
    assert (game.phase, game.seconds_left) == (phase, sand)


def test_only_the_team_that_is_up_starts_the_turn():
    assert alias("0 2, 1 yes, 2 5").phase == "ready"


def test_the_youngest_get_their_extra_seconds():
    assert alias("", extra_seconds={1: 15}, turn_seconds=30).seconds_left == 45
    assert alias("", extra_seconds={2: 15}, turn_seconds=30).seconds_left == 30


def test_six_words_with_two_forbidden_hints_move_four_steps():
    game = alias(f"0 1, {words(6)}, 30 no, 40 no, 65 skip, 67 yes")
    assert (game.positions, game.turn, game.guessed) == ([4, 0, 0], 2, 0)


def test_no_pawn_goes_behind_the_start():
    assert alias("0 step 1 1, 0 1, 10 skip, 20 skip, 80 yes").positions == [0, 0, 0]
    assert alias("0 step 2 -5").positions == [0, 0, 0]


@pytest.mark.parametrize(
    ("marks", "guessed"),
    [
        ("10 yes, 10.999 1", 1),
        ("10 1, 10.999 yes", 1),
        ("10 1, 11 yes", 2),
        ("10 2, 11 3", 0),
    ],
)
def test_one_word_is_counted_once_whoever_marks_it(marks, guessed):
    assert alias(f"0 1, {marks}").guessed == guessed


@pytest.mark.parametrize(
    ("marks", "guessed"),
    [
        ("10 yes, 10.4 yes", 2),
        ("10 yes, 10.399 yes", 1),
        ("10 yes, 10.3 yes, 10.6 yes", 2),
        ("63.1 2, 63.5 yes", 0),
    ],
)
def test_version_1_keeps_its_own_windows(marks, guessed):
    assert alias(f"0 1, {marks}", version=1).guessed == guessed


@pytest.mark.parametrize(("at", "skipped"), [(11.499, 0), (11.5, 1)])
def test_a_spoiled_card_costs_one_step(at, skipped):
    assert alias(f"0 1, 10 no, {at} skip").skipped == skipped


@pytest.mark.parametrize(
    ("presses", "phase", "guessed"),
    [
        ("63 yes", "count", 1),
        ("64.499 1", "count", 1),
        ("64.5 yes", "last_word", 0),
        ("63.1 2, 63.5 1", "count", 1),
        ("63.1 2, 63.5 no, 63.6 skip", "buzzed", 0),
        ("63.5 no, 63.6 skip", "last_word", 0),
        ("62.5 1, 63.499 yes", "last_word", 1),
        ("62.5 yes, 63.2 yes", "last_word", 1),
    ],
)
def test_for_a_moment_after_stop_hands_still_mark_the_turn(presses, phase, guessed):
    game = alias(f"0 1, {presses}")
    assert (game.phase, game.guessed) == (phase, guessed)


def test_the_first_rival_locks_the_others_out_and_moves_at_once():
    assert alias("0 1, 63 3, 63.001 2").buzzed == 3
    game = alias("0 1, 63 3, 66 yes")
    assert (game.phase, game.positions, game.buzzed) == ("count", [0, 0, 1], None)


def test_a_wrong_rival_is_out_and_the_others_get_a_fresh_timer():
    assert alias("0 1, 70 2, 75 no, 80 2", until=89.999).phase == "last_word"
    assert alias("0 1, 70 2, 75 no", until=90).phase == "count"
    assert alias("0 1, 70 2, 75 no, 76 3, 77 no").phase == "count"


@pytest.mark.parametrize(("last_word", "buzzed"), [("others", None), ("all", 1)])
def test_the_explaining_team_may_try_only_by_the_setting(last_word, buzzed):
    assert alias("0 1, 66 1", last_word=last_word).buzzed == buzzed


def test_the_count_holds_back_only_presses_that_were_meant_for_the_last_word():
    late = alias(f"{COUNT}, 65.999 no, 66.499 2")
    assert (late.phase, late.positions) == ("count", [0, 0, 0])
    assert alias(f"{COUNT}, 65.3 raise, 65.6 yes").positions == [3, 0, 0]
    assert alias(f"{COUNT}, 66 no, 66.3 yes").positions == [1, 0, 0]


def test_the_count_can_be_corrected():
    assert alias(f"{COUNT}, 67 raise, 67.1 raise, 68 no, 69 yes").positions == [3, 0, 0]


def test_the_next_teams_seat_confirms_the_count_and_starts_their_turn():
    game = alias(f"{COUNT}, 67 3, 68 2")
    assert (game.phase, game.turn, game.positions) == ("countdown", 2, [2, 0, 0])


def test_a_pawn_may_pass_the_finish():
    game = alias(f"0 1, {words(7)}, 80 2", finish=5)
    assert (game.phase, game.positions, game.winners, game.turn) == ("over", [7, 0, 0], [1], None)


def test_the_last_word_can_win_before_the_count():
    script = f"0 step 2 4, 0 1, {words(9)}, 65 2, 67 yes"
    assert alias(script, finish=5).winners == [2]
    assert alias(script, finish=5, equal_turns=True).phase == "count"


def test_with_equal_turns_the_round_is_played_out_and_ties_share_the_win():
    script = "0 step 1 5, 0 step 3 5, 0 1, 80 2, 160 3"
    assert alias(script, finish=5, equal_turns=True).phase == "countdown"
    assert alias(f"{script}, 240 yes", finish=5, equal_turns=True).winners == [1, 3]


def test_a_team_that_left_is_skipped_and_can_neither_win_nor_end_the_game():
    game = alias("0 step 1 50, 0 leave 1, 0 2, 80 3, 160 yes")
    assert (game.phase, game.turn, game.away, game.positions) == ("ready", 2, [1], [50, 0, 0])
    assert alias("0 step 1 50, 0 leave 1, 1 end-game").winners == [2, 3]


def test_two_teams_must_stay_and_six_is_the_most():
    assert alias("0 leave 2, 0 leave 3", version=1).away == [2]
    game = alias("0 leave 2, 0 join 4, 0 join 5, 0 join 6, 0 join 7, 0 join 2")
    assert (list(game["positions"]), game.away) == (["1", "2", "3", "4", "5", "6"], [])


def test_nobody_comes_or_goes_in_the_middle_of_a_turn():
    game = alias("0 1, 10 leave 2, 11 join 5")
    assert (game.away, len(game.positions)) == ([], 3)


def test_ending_the_turn_or_the_game():
    assert alias("0 1, 1 end-turn").phase == "countdown"
    assert alias("0 1, 10 end-turn").phase == "last_word"
    game = alias(f"{TWO_WORDS}, 30 end-game, 31 step 1 3")
    assert (game.positions, game.guessed, game.seconds_left) == ([0, 0, 0], 0, 0)


def test_a_team_that_comes_back_is_where_it_was_and_a_new_one_at_the_start():
    game = alias("0 step 2 7, 0 leave 2, 1 join 2, 1 join 5")
    assert (game.positions, game.away) == ([0, 7, 0, 0], [])


def test_a_team_that_leaves_on_its_turn_passes_it_on_in_version_1_too():
    assert alias("0 leave 1", version=1).turn == 2
    assert alias("0 leave 2", version=1).turn == 1


def test_a_team_that_tried_the_last_word_may_try_the_next_turns():
    assert alias("0 1, 65 3, 67 no, 69 skip, 71 2, 140 3").buzzed == 3


def test_the_voice_announces_no_steps_behind_the_start():
    family = Family().begin("alias", 1, 2).press("1").wait(3).press("yes").wait(80).press("2")
    family.wait(80).press("1").wait(3).press("skip skip skip").wait(80)
    assert family.sentences[-1] == ("red", "1-step-back")
    assert "No pawn goes behind the start." in family.instructions


def best_turn(script):
    return feats(record("alias", script, (1, 2)).table().game).get("best_turn")


def test_the_best_turn_is_counted_in_steps_with_its_penalties():
    assert best_turn(f"0 1, {words(6)}, 30 no, 40 skip, 80 yes") == Feat(1, 4)
    assert best_turn("0 1, 10 yes, 20 skip, 80 yes") is None


def test_a_tie_leaves_the_best_turn_with_the_team_that_had_it_first():
    assert best_turn("0 1, 10 yes, 80 2, 90 yes, 160 yes") == Feat(1, 1)
    assert best_turn("0 1, 10 yes, 80 2, 90 yes, 92 yes, 160 yes") == Feat(2, 2)


def test_a_late_buzz_starts_no_turn_when_the_last_words_time_has_run_out():
    assert alias("0 1, 79.499 2").phase == "count"
    assert alias("0 1, 79.5 2").phase == "countdown"


def test_a_word_guessed_in_time_is_the_last_of_its_turn():
    assert alias("0 1, 63.1 1, 64.099 yes").guessed == 1
    assert alias("0 1, 63.1 yes, 64.2 yes").positions == [1, 0, 0]


def test_a_tick_just_after_stop_is_a_new_word_if_the_last_was_ticked_too():
    assert alias("0 1, 62 yes, 63.1 yes").guessed == 2


def test_a_rival_who_is_drumming_buzzes_from_the_first_instant():
    assert alias("0 1, 62.8 2, 63.1 2").buzzed == 2


def test_the_screen_says_where_to_put_a_pawn_that_was_corrected_or_got_the_last_word():
    family = Family().offer_back(record("alias", "0 step 2 3", (1, 2))).press("yes")
    assert family.say(family.view.picture.pawn.words) == "Blue, put your pawn on 3."
    family.press("1").wait(63).press("2 yes").wait(2)
    assert family.instructions.startswith("Blue, put your pawn on 4.")


def test_a_stolen_last_word_is_shown_once_and_not_at_a_later_count_or_ending():
    stolen = record("alias", "0 1, 65 2, 67 yes", (1, 2))
    family = Family().offer_back(stolen).press("yes 2").wait(65).press("skip", 0)
    assert family.prompt == "Blue: 0 steps"
    family = Family().offer_back(stolen).press("yes stop").choose("End the game", "End the game")
    assert family.prompt == "Winner: Blue!"


def test_the_count_does_not_ask_again_to_move_the_last_turns_pawn():
    family = Family().begin("alias", 1, 2).press("1").wait(80).press("2").wait(80)
    assert family.instructions == "Pass the unused cards on. Pointer on top? Shuffle."
