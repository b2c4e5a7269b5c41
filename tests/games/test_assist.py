"""Red deals at 0 in all of these, so the pot starts at 3 and Blue is up."""

import pytest

from tablebox.rules.game import Feat, feats
from tests.script import assist, record
from tools.family import Family

GREEN_RAISES_TWO = "0 1, 10 raise, 11 4, 12 raise, 13 yes"
BOTH_EQUAL = f"{GREEN_RAISES_TWO}, 15 3, 16 2"


def test_everyone_but_the_dealer_antes():
    assert assist("0 2, 1 yes").phase == "deal"
    game = assist("0 1")
    assert (game.neurons, game.pot, game.turn) == ([10, 9, 9, 9], 3, 2)


def test_the_turn_goes_round_the_dealer():
    assert assist("0 1, 2 skip, 4 no, 6 skip").turn == 2


@pytest.mark.parametrize(
    ("presses", "turn"),
    [
        ("5 4", 4),
        ("5 1", 2),
        ("5 4, 6.499 3", 4),
        ("5 4, 6.5 3", 3),
        ("5 2, 5.5 3", 2),
        ("5 4, 5.2 no, 5.4 3", 3),
        ("5 4, 5.2 give 1 2 1, 5.4 3", 3),
    ],
)
def test_a_seat_takes_the_turn_and_locks_the_others_out(presses, turn):
    assert assist(f"0 1, {presses}").turn == turn


def test_who_guesses_takes_the_pot_and_deals():
    game = assist("0 1, 5 yes, 6 1, 7 3")
    assert (game.phase, game.dealer, game.words, game.turn) == ("deal", 3, 1, None)
    assert game.neurons == [10, 9, 12, 9]


def test_a_tick_that_was_only_a_spoken_yes_is_a_question():
    assert assist("0 1, 5 yes, 6 no").turn == 2
    game = assist("0 1, 5 yes, 6 skip, 8 raise, 9 2")
    assert (game.turn, game.raiser) == (3, None)


@pytest.mark.parametrize(
    ("between", "raiser"),
    [
        ("", None),
        ("7 4, ", None),
        ("7 skip, ", 2),
        ("7 no, ", 2),
        ("7 new-word, ", 2),
        ("7 raise, 8 4, 9 no, ", None),
        ("7 raise, 8 4, 9 yes, 10 3, 11 skip, 13 no, 15 no, ", 2),
    ],
)
def test_self_assist_bars_the_last_asker_until_play_has_moved_on(between, raiser):
    assert assist(f"0 1, 5 skip, {between} 20 raise, 21 2").raiser == raiser


def test_a_barred_player_may_equal():
    assert assist("0 1, 5 skip, 7 raise, 8 4, 9 yes, 10 2").neurons == [10, 8, 9, 8]


def test_a_question_just_before_a_raise_can_still_be_recorded():
    game = assist("0 1, 5 raise, 6 skip, 7 2, 8 4")
    assert (game.raiser, game.turn) == (4, 3)


@pytest.mark.parametrize(("at", "raiser", "turn"), [(6.499, 4, 2), (6.5, None, 4)])
def test_colour_first_names_the_raiser_and_leaves_the_turn(at, raiser, turn):
    game = assist(f"0 1, 5 4, {at} raise")
    assert (game.phase, game.raiser, game.turn) == ("raising", raiser, turn)


def test_colour_first_cannot_get_round_self_assist():
    game = assist("0 1, 3 skip, 5 2, 5.5 raise")
    assert (game.phase, game.raiser, game.turn) == ("raising", None, 3)


def test_a_raise_goes_up_to_the_raisers_stack():
    more = ", ".join(f"{7 + step / 10} raise" for step in range(20))
    assert assist(f"0 1, 5 raise, 6 2, {more}").amount == 9


def test_a_fair_raise_stops_at_the_smallest_stack_that_is_not_empty_or_the_dealers():
    more = ", ".join(f"{7 + step / 10} raise" for step in range(20))
    script = f"0 give 1 2 9, 0 give 3 2 9, 0 give 4 2 5, 1 1, 5 raise, 6 2, {more}"
    assert assist(script, fair_raise=True).amount == 4


def test_a_bluff_takes_the_pot_unheard_and_the_deal():
    game = assist(f"{GREEN_RAISES_TWO}, 15 skip, 17 yes")
    assert (game.dealer, game.neurons) == (4, [10, 9, 9, 12])


def test_a_raise_that_nobody_can_pay_is_unmatched_at_once():
    assert (
        assist("0 1, 5 give 2 4 1, 5 give 3 4 1, 6 raise, 7 4, 8 yes", neurons=2).phase
        == "unmatched"
    )


def test_a_late_seat_still_equals():
    assert assist(f"{GREEN_RAISES_TWO}, 15 skip, 20 2").phase == "equalling"
    assert assist(f"{GREEN_RAISES_TWO}, 15 3, 17 skip, 18.499 2").pot == 9
    assert assist(f"{GREEN_RAISES_TWO}, 15 3, 17 skip, 18.5 2").pot == 7


@pytest.mark.parametrize(
    ("presses", "answering"),
    [
        ("16.299 no", 4),
        ("16.3 no", 3),
        ("18 skip", 4),
        ("18 no, 18.299 skip", 3),
        ("18 no, 20 skip", 2),
    ],
)
def test_the_raiser_answers_first_and_then_the_queue(presses, answering):
    assert assist(f"{BOTH_EQUAL}, {presses}").answering == answering


def test_when_all_are_wrong_play_goes_on_where_it_stood():
    game = assist(f"{BOTH_EQUAL}, 18 no, 20 no, 22 no")
    assert (game.phase, game.turn, game.pot, game.raiser, game.amount) == ("turn", 2, 9, None, 0)


def test_a_last_neuron_in_the_pot_can_be_won_back():
    assert assist("0 give 2 3 9, 1 1, 5 yes, 6 2").phase == "deal"
    assert assist("0 give 2 3 9, 1 1, 5 yes, 6 3").winners == [3]


def test_words_and_minutes_end_the_game_only_when_a_pot_is_won():
    assert assist("0 1, 5 new-word, 6 yes, 7 2", words=2).phase == "deal"
    assert assist("0 1, 5 yes, 6 2", words=1).winners == [2]
    assert assist("100 1, 155 yes, 159.999 2", minutes=1).phase == "deal"
    assert assist("100 1, 155 yes, 160 2", minutes=1).phase == "over"
    assert assist("0 1, 5 stop, 500 resume, 501 yes, 502 2", minutes=1).phase == "deal"
    assert assist("0 1", until=999, minutes=1).phase == "turn"


def test_a_new_word_keeps_the_dealer_and_the_pot():
    game = assist("0 1, 3 skip, 5 new-word")
    assert (game.dealer, game.pot, game.turn, game.words) == (1, 3, 2, 0)


def test_nobody_gives_more_than_they_have():
    assert assist("0 give 1 2 11, 0 give 1 7 1").neurons == [10, 10, 10, 10]


def test_a_dealer_who_leaves_passes_the_deal_on_and_pays_nothing():
    game = assist("0 leave 1, 0 leave 2, 0 join 7, 1 2")
    assert (game.dealer, game.away, game.neurons) == (2, [1], [10, 10, 9, 9, 9])


def test_ending_the_game_gives_the_open_pot_back():
    game = assist(f"{BOTH_EQUAL}, 20 end-game")
    assert (game.neurons, game.pot, game.raiser, game.winners) == ([10] * 4, 0, None, [1, 2, 3, 4])


@pytest.mark.parametrize(("gives", "left", "pot"), [(7, 0, 7), (8, 1, 5)])
def test_a_player_may_equal_with_exactly_their_stack_but_not_with_less(gives, left, pot):
    game = assist(f"0 give 2 3 {gives}, {GREEN_RAISES_TWO}, 15 2")
    assert (game.neurons[1], game.pot) == (left, pot)


def test_a_player_with_no_neuron_pays_no_ante():
    game = assist("0 give 2 3 10, 1 1")
    assert (game.neurons, game.pot) == ([10, 0, 19, 9], 2)


def test_a_player_who_comes_back_has_the_stack_they_left_with():
    assert assist("0 give 2 3 4, 1 leave 2, 2 join 2").neurons == [10, 6, 14, 10]


def test_a_second_raise_in_a_word_is_answered_from_its_raiser_on():
    game = assist(f"{BOTH_EQUAL}, 18 no, 20 no, 22 no, 24 raise, 25 3, 26 yes, 27 2, 28 4")
    assert (game.answering, game.pot) == (3, 12)


def test_minutes_count_from_the_first_ante_and_not_from_the_latest():
    assert assist("0 1, 5 yes, 6 2, 50 2, 59 yes, 60 3", minutes=1).phase == "over"


def test_the_biggest_pot_stays_with_its_winner_until_a_bigger_one_is_won():
    def biggest(script):
        return feats(record("assist", script, (1, 2, 3, 4)).table().game)["biggest_pot"]

    tied = "0 1, 2 yes, 3 2, 5 2, 7 yes, 8 3"
    assert biggest(tied) == Feat(2, 3)
    assert biggest(f"{tied}, 10 3, 12 raise, 13 4, 14 yes, 15 skip, 16 yes") == Feat(4, 4)


@pytest.mark.parametrize(
    "win", ["2 raise, 3 4, 4 yes, 5 skip, 60 yes", "2 raise, 3 4, 4 yes, 5 3, 6 skip, 60 yes"]
)
def test_a_pot_won_by_a_raise_ends_the_game_too_when_the_minutes_are_up(win):
    assert assist(f"0 1, {win}", minutes=1).winners == [4]


def test_a_paid_raise_waits_for_those_who_can_equal_it():
    assert assist(GREEN_RAISES_TWO).phase == "equalling"


def test_a_seat_that_is_not_in_the_game_has_nothing_to_give():
    assert assist("0 give 7 1 1").neurons == [10, 10, 10, 10]


def test_only_the_cross_lowers_a_raise_that_nobody_can_pay_and_not_in_version_1():
    too_much = "0 give 3 2 8, 0 give 4 2 8, 1 1, 2 raise, 3 2, 4 raise, 5 yes"
    assert assist(f"{too_much}, 7 no").amount == 1
    assert assist(f"{too_much}, 7 skip").amount == 2
    assert assist(f"{too_much}, 7 no", version=1).amount == 2


@pytest.mark.parametrize(
    ("script", "instruction"),
    [
        ("0 1, 2 new-word", "Say the word’s number"),
        ("0 1, 2 no", "Play a Question Card"),
        (f"{BOTH_EQUAL}, 18 no, 20 no, 22 no", "Play a Question Card"),
        ("0 1, 2 yes, 3 2, 4 leave 3", "Yellow, put your Question Cards back"),
        ("0 join 5, 1 1, 2 yes, 3 2, 4 leave 3", "Yellow, put your Question Cards back"),
    ],
)
def test_the_screen_gives_the_chore_that_is_due_now(script, instruction):
    family = Family().offer_back(record("assist", script, (1, 2, 3, 4), turns=True)).press("yes")
    assert family.instructions.startswith(instruction)


def test_a_game_ended_between_words_says_that_it_was_ended_early():
    family = Family().begin("assist", 1, 2, 3).press("1 yes 2 stop")
    assert family.choose("End the game").press("yes").instructions == "The game is ended early"
