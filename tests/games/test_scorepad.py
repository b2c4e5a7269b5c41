import pytest

from tablebox.games.scorepad.rules import PICKERS
from tablebox.rules.record import log
from tests.script import play, record
from tools.family import Family


def pad(*seats, **rules):
    return Family().begin("scorepad", *seats, **rules)


def keys_for(amount, seat):
    """The presses that the screen asks for, from the seat to ✓."""
    keys = [str(seat), *(["no"] if amount < 0 else []), "skip"]
    for digit in map(int, str(abs(amount))):
        keys += [PICKERS[each] for each in divmod(digit - 1, 3)] if digit else [str(seat)]
    return [*keys, "yes"]


def score(family, *amounts):
    for seat, amount in amounts:
        family.press(" ".join(keys_for(amount, seat)))
    return family


def test_every_amount_up_to_999_takes_ten_presses_at_most_however_quick():
    for amount in (each for each in range(-999, 1000) if each):
        keys = keys_for(amount, 2)
        script = ", ".join(f"{0.2 * index:.1f} {key}" for index, key in enumerate(keys))
        assert len(keys) <= 10
        assert play("scorepad", script, (1, 2))["scores"] == {"1": 0, "2": amount}


@pytest.mark.parametrize(
    ("keys", "points"), [("raise raise raise", 3), ("no no", -2), ("raise no no", -1), ("", 0)]
)
def test_small_amounts_are_counted_by_ones(keys, points):
    assert pad(1, 2).press(f"1 {keys} yes", 0.3).state["rounds"] == [{"1": points}]


def test_quick_typing_sets_off_no_alarm():
    family = pad(1, 2, 3)
    for seat, amount in ((1, -907), (2, 100), (3, 555)):
        family.wait(1).press(" ".join(keys_for(amount, seat)), 0.15)
    assert family.state["scores"] == {"1": -907, "2": 100, "3": 555}


def test_a_fifth_digit_and_half_a_digit_are_refused():
    assert score(pad(1), (1, 12345)).state["scores"] == {"1": 1234}
    assert pad(1).press("1 skip no yes").state["phase"] == "amount"


def test_another_seat_closes_an_amount_and_a_drummed_tick_counts_once():
    family = pad(1, 2).press("1 raise 2 raise").press("yes yes yes", 0.3)
    assert family.state["scores"] == {"1": 1, "2": 1}


def test_a_round_ends_when_all_have_scored_or_one_scores_again_or_on_skip():
    family = score(pad(1, 2), (1, 1), (2, 2), (1, 3), (1, 4)).press("skip")
    assert score(family, (2, 5)).state["rounds"] == [{"1": 1, "2": 2}, {"1": 3}, {"1": 4}, {"2": 5}]


@pytest.mark.parametrize(("winner", "winners"), [("highest", [2]), ("lowest", [3])])
def test_the_target_ends_the_game_once_everyone_has_had_the_round(winner, winners):
    family = score(pad(1, 2, 3, target=50, winner=winner), (1, 50), (2, 60))
    assert (family.press("1").state["phase"], family.prompt) == ("ready", "This is the last round")
    assert family.press("skip").state["winners"] == winners


def test_where_the_lowest_wins_the_standings_begin_with_it():
    family = score(pad(1, 2, 3, target=9, winner="lowest"), (1, 5), (2, 9), (3, -2))
    assert family.view.picture.ranking == [3, 1, 2]


def test_undo_takes_back_a_score_and_then_each_key():
    family = score(pad(1, 2), (1, 25)).press("undo")
    assert (family.state["scores"]["1"], family.state["amount"]) == (0, 25)
    assert family.press("undo undo yes").state["scores"]["1"] == 2


def test_a_score_is_corrected_from_the_stop_menu():
    family = (
        score(pad(1, 2), (1, 25))
        .press("stop")
        .choose("Put it right", "Correct a score")
        .press("1 no no yes")
    )
    assert family.state["scores"] == {"1": 23, "2": 0}


def test_a_correction_that_reaches_the_target_needs_no_further_round():
    state = play("scorepad", "1 add-points 2 50, 3 skip", (1, 2), target=50)
    assert (state["winners"], state["rounds"]) == ([2], [])


def test_nobody_has_led_the_race_by_being_the_last_to_write_their_score():
    family = score(pad(1, 2, target=9, winner="lowest"), (1, 5), (2, 50))
    assert family.view.picture.medals[2].title.id == "Rounds played"
    assert [game.leaders for game in family.inner.live.table.after_each_turn()] == [
        (1, 2),
        (1,),
    ]


def test_the_log_has_the_scores_and_not_each_key():
    game = record("scorepad", "1 1, 2 raise, 3 raise, 4 undo, 5 yes, 7 undo", (1, 2))
    told = [Family().say(line.what) for line in log(game)]
    assert told == ["Red: 1 point", "Taken back: Red: 1 point"]
