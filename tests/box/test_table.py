"""The clock, double presses and undo, which are the same in every game."""

import tracemalloc

import pytest

from tablebox.rules.game import Reason, Refusal
from tests.script import alias, assist, record

COUNTED = "0 1, 10 yes, 20 yes, 65 skip, 70 yes"


@pytest.mark.parametrize(("at", "turn"), [(5.799, 3), (5.8, 4)])
def test_a_double_press_counts_once(at, turn):
    assert assist(f"0 1, 5 skip, {at} skip", version=1).turn == turn


def test_a_refused_press_does_not_make_the_next_a_double():
    assert alias("0 1, 65 skip, 66.4 yes, 66.6 yes").phase == "ready"


def test_frozen_time_costs_no_sand_and_the_buttons_are_dead():
    game = alias("0 1, 13 stop, 14 stop, 20 yes, 500 resume", until=510)
    assert (game.seconds_left, game.guessed, game.frozen) == (40, 0, False)


def test_actions_work_while_frozen_and_leave_it_frozen():
    game = alias("0 stop, 1 step 2 3")
    assert (game.positions, game.frozen) == ([0, 3, 0], True)


def test_undo_gives_back_no_sand_and_steps_over_a_freeze():
    game = alias("0 1, 10 yes, 12 no, 13 stop, 14 resume, 24 undo")
    assert (game.guessed, game.mistakes, game.seconds_left) == (1, 0, 40)


def test_a_timer_that_has_run_out_stays_run_out():
    assert alias("0 1, 10 yes, 70 undo").phase == "last_word"
    assert alias("0 1, 65 skip, 70 undo").phase == "last_word"
    assert alias("0 1, 65 skip, 80 undo", version=1).phase == "count"


@pytest.mark.parametrize(
    ("answer", "phase", "asking"),
    [
        ("", "ready", True),
        (", 73 undo", "ready", True),
        (", 73 yes", "count", False),
        (", 73 no", "ready", False),
        (", 73 2", "countdown", False),
        (", 73 skip, 74 yes", "ready", False),
    ],
)
def test_undo_asks_before_a_confirmed_count(answer, phase, asking):
    game = alias(f"{COUNTED}, 72 undo{answer}")
    assert (game.phase, game.asking) == (phase, asking)


def test_a_doubled_yes_does_not_confirm_the_count_that_it_took_back():
    assert alias(f"{COUNTED}, 72 undo, 73 yes, 73.3 yes").phase == "count"


def test_a_count_and_a_start_in_one_press_are_one_undo():
    game = alias("0 1, 10 yes, 65 skip, 70 2, 71 undo, 72 yes")
    assert (game.phase, game.turn, game.guessed, game.positions) == ("count", 1, 1, [0, 0, 0])


def test_a_running_turn_is_taken_back_only_while_frozen_and_begins_afresh():
    assert not alias("0 1, 10 undo").asking
    game = alias("0 1, 10 stop, 11 undo, 12 yes")
    assert (game.phase, game.seconds_left, game.frozen) == ("ready", 60, True)


def test_a_stray_undo_in_the_countdown_does_not_let_the_first_word_erase_the_turn():
    game = alias("0 1, 1 undo, 8 yes")
    assert (game.phase, game.guessed) == ("running", 1)
    unhurried = record("alias", "0 1, 1 undo", (1, 2)).table()
    assert not unhurried.wait(64_000).table.asking


@pytest.mark.parametrize("ending", ["13 end-turn, 50 undo", "13 end-game, 50 undo, 51 yes"])
def test_taking_back_an_ending_puts_the_clock_back_and_freezes(ending):
    game = alias(f"0 1, 10 yes, {ending}", until=99)
    assert (game.phase, game.seconds_left, game.guessed, game.frozen) == ("running", 50, 1, True)


def test_a_won_game_can_be_taken_back():
    game = assist("0 1, 5 yes, 6 2, 9 undo, 10 yes", words=1)
    assert (game.phase, game.winners, game.pot) == ("claim", [], 3)


def test_an_action_that_changes_nothing_is_still_a_step_but_a_forbidden_one_is_not():
    assert alias("0 step 1 2, 1 step 2 0, 2 undo").positions == [2, 0, 0]
    assert alias("0 step 1 2, 1 end-turn, 2 undo").positions == [0, 0, 0]


def test_memory_grows_in_line_with_the_presses():
    def peak(presses):
        game = record(
            "assist",
            ",".join(["0 1", *(f"{n + 1} skip" for n in range(presses))]),
            (1, 2, 3),
            turns=True,
        )
        tracemalloc.start()
        game.table()
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(8000) < 12 * peak(1000)  # 8 times in line, and 64 if each kept a copy


@pytest.mark.parametrize("version", [1, 2])
def test_a_quick_second_undo_takes_back_a_second_mark(version):
    assert alias("0 1, 10 yes, 12 yes, 14 yes, 20 undo, 20.2 undo", version=version).guessed == 1


@pytest.mark.parametrize(
    "ending", ["0 1, 10 end-game", "0 step 2 4, 0 1, 65 2, 67 yes", "0 step 1 5, 0 1, 80 yes"]
)
def test_undo_asks_before_it_takes_back_any_ending(ending):
    game = alias(f"{ending}, 90 undo", finish=5)
    assert (game.phase, game.asking) == ("over", True)


def test_undo_asks_before_a_won_pot():
    game = assist("0 1, 5 yes, 6 2, 9 undo")
    assert (game.words, game.asking) == (1, True)


def test_an_action_drops_the_question_of_undo():
    game = alias(f"{COUNTED}, 72 undo, 73 step 2 1")
    assert (game.asking, game.positions) == (False, [2, 1, 0])


def test_taking_back_the_end_of_assist_gives_back_the_minutes_and_freezes():
    ended = "0 1, 5 end-game, 100 undo, 101 yes"
    assert assist(ended).frozen
    assert assist(f"{ended}, 102 resume, 103 yes, 104 2", minutes=1).phase == "deal"


def test_no_to_the_question_of_undo_is_a_press_that_counts_once():
    game = alias("0 1, 10 yes, 80 yes, 82 2, 83 undo, 84.5 no, 85.2 no")
    assert (game.phase, game.mistakes) == ("running", 0)


def test_an_action_that_is_not_allowed_says_so():
    *_, refused, _ = record("alias", "0 end-turn", (1, 2)).play()
    assert refused.refusal == Refusal(Reason.NOT_NOW)
