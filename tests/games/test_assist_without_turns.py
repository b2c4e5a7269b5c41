"""By default the box keeps the pot, and the table keeps the turns."""

from functools import partial

import pytest

from tablebox.games.catalogue import GAMES
from tests.script import play, record
from tools.family import Family

assist = partial(play, "assist", seats=(1, 2, 3, 4))


@pytest.mark.parametrize("presses", ["50 3, 51 yes", "50 yes, 51 3", "50 3, 52.999 yes"])
def test_a_word_is_three_presses_in_either_order(presses):
    game = assist(f"0 1, {presses}")
    assert (game.neurons, game.dealer, game.phase) == ([10, 9, 12, 9], 3, "deal")


@pytest.mark.parametrize("presses", ["50 3, 52 raise", "50 raise, 52 3"])
def test_a_raise_starts_in_either_order(presses):
    game = assist(f"0 1, {presses}")
    assert (game.raiser, game.amount, game.turn) == (3, 1, None)


@pytest.mark.parametrize("presses", ["5 skip", "5 no", "5 3", "5 3, 6 no", "5 1", "5 3, 7 4"])
def test_questions_wrong_guesses_and_a_seat_alone_change_nothing(presses):
    assert assist(f"0 1, {presses}", until=20) == assist("0 1", until=20)


@pytest.mark.parametrize(
    "presses", ["5 3, 8 yes", "5 3, 5.299 yes", "5 yes, 5.299 3", "5 3, 6 no, 7 yes"]
)
def test_a_forgotten_seat_and_a_resting_hand_win_nothing(presses):
    assert assist(f"0 1, {presses}").phase == "claim"


@pytest.mark.parametrize(("presses", "winner"), [("5 3, 5.4 4, 6 yes", 3), ("5 3, 7 4, 8 yes", 4)])
def test_the_first_in_a_race_has_it_and_a_later_guesser_takes_over(presses, winner):
    assert assist(f"0 1, {presses}").dealer == winner


def test_the_winners_seat_after_the_tick_is_no_ante():
    assert assist("0 1, 5 3, 6 yes, 6.9 3").phase == "deal"


def test_undo_passes_over_a_forgotten_seat_but_not_a_fresh_one():
    assert assist("0 1, 5 3, 7 4, 20 undo").phase == "deal"
    assert assist("0 1, 5 3, 6 undo, 7 yes").phase == "claim"


def test_a_pot_that_is_taken_back_is_not_won_again_by_the_next_tick():
    assert assist("0 1, 5 3, 6 yes, 7 undo, 8.5 yes, 10 yes").phase == "claim"


@pytest.mark.parametrize("version", [1, 2])
def test_earlier_versions_keep_the_turns(version):
    assert assist("0 1, 5 skip", version=version).turn == 3


def test_the_rules_menu_of_an_earlier_version_lacks_the_rule():
    old = record("assist", "0 1", (1, 2, 3), version=2)
    family = Family().offer_back(old).press("yes stop").choose("Other things", "Rules")
    assert len(family.rows) == len(GAMES["assist"].versions[1].settings)


def test_turns_begin_with_the_next_word():
    script = '0 1, 2 rule "turns" true'
    assert assist(script).turn is None
    assert assist(f"{script}, 4 yes, 5 2, 9 2").turn == 3


def test_the_voice_says_the_pot_as_a_raise_grows_it():
    family = Family().begin("assist", 1, 2, 3, 4).press("1 3 raise raise yes")
    assert family.sentences[-1][:2] == ("in-the-pot", "5-neurons")
    assert family.press("2").sentences[-1][1:3] == ("in-the-pot", "7-neurons")
