"""The house rules of version 2. Each game here goes through `tablebox replay`."""

import json

import pytest

from tablebox import cli
from tablebox.errors import BadInput
from tablebox.rules.game import feats
from tablebox.storage import records
from tests.script import State, record


@pytest.fixture
def replay(tmp_path, capsys):
    def replay(game, script, seats, until=0, **rules):
        (tmp_path / "game.toml").write_text(
            records.write(record(game, script, seats, until, **rules))
        )
        assert cli.main(["replay", str(tmp_path / "game.toml"), "--json"]) == 0
        return State(json.loads(capsys.readouterr().out))

    return replay


@pytest.fixture
def alias(replay):
    return lambda script, seats=(1, 2, 3), **more: replay("alias", script, seats, **more)


@pytest.fixture
def assist(replay):
    return lambda script, seats=(1, 2, 3, 4, 5), **more: replay("assist", script, seats, **more)


def turns(*played, start=0):
    """A turn for each (team, words). Each takes 100 s, and its count is confirmed after 90."""
    entries = []
    for number, (team, words) in enumerate(played):
        at = start + 100 * number
        entries += [
            f"{at} {team}",
            *(f"{at + 5 + 2 * n} yes" for n in range(words)),
            f"{at + 90} yes",
        ]
    return ", ".join(entries)


MARKS = "0 1, 5 yes, 7 yes, 9 yes, 11 yes, 13 skip, 15 no, 17 no, 90 yes"


def test_skip_penalty(alias):
    assert [alias(MARKS, skip_penalty=on).positions[0] for on in (True, False)] == [1, 2]


def test_mistake_penalty(alias):
    assert [alias(MARKS, mistake_penalty=on).positions[0] for on in (True, False)] == [1, 3]


def test_last_word_none_leads_from_stop_to_the_count(alias):
    assert alias("0 1", until=63, last_word="none").phase == "count"
    assert alias("0 1, 63.1 2", last_word="none").buzzed is None


@pytest.mark.parametrize(
    ("late", "guessed", "phase"),
    [
        ("64.499 yes", 1, "count"),
        ("63.2 1", 1, "count"),
        ("63.1 1, 64 yes", 1, "count"),
        ("63.1 yes, 64.6 yes", 0, "ready"),
        ("64.5 yes", 0, "ready"),
    ],
)
def test_last_word_none_takes_one_tick_just_after_stop(alias, late, guessed, phase):
    game = alias(f"0 1, {late}", last_word="none")
    assert (game.guessed, game.phase) == (guessed, phase)


def test_rounds_end_the_game_when_every_team_has_had_that_many_turns(alias):
    played = [(1, 1), (2, 3), (3, 2)] * 2
    assert alias(turns(*played[:-1]), rounds=2).phase == "ready"
    assert alias(turns(*played), rounds=2).winners == [2]


def test_rounds_leave_the_finish_in_force(alias):
    assert alias(turns((1, 5)), rounds=2, finish=5).winners == [1]


def test_rounds_end_when_the_last_team_leaves_instead_of_playing(alias):
    assert alias(f"{turns((1, 1), (2, 2))}, 200 leave 3", rounds=1).winners == [2]
    assert alias(f"{turns((1, 1))}, 200 leave 3", rounds=1).turn == 2
    assert alias(f"{turns((1, 1))}, 200 leave 2", rounds=1).turn == 3


def test_rounds_give_a_newcomer_a_turn_in_the_round_that_is_going_on(alias):
    script = f"{turns((1, 1))}, 95 join 3, {turns((2, 2), start=100)}"
    assert alias(script, seats=(1, 2), rounds=1).turn == 3


def test_minutes_end_the_game_with_the_round_in_which_they_run_out(alias):
    played = [(1, 1), (2, 0)] * 2
    assert alias(turns(*played[:1], start=500), seats=(1, 2), minutes=1).phase == "ready"
    assert alias(turns(*played[:2], start=500), seats=(1, 2), minutes=3).winners == [1]
    assert alias(turns(*played[:3], start=500), seats=(1, 2), minutes=4).phase == "ready"
    assert alias(turns(*played, start=500), seats=(1, 2), minutes=4).winners == [1]


@pytest.mark.parametrize(("at", "phase"), [(179.999, "ready"), (180, "over")])
def test_minutes_count_from_the_first_turn(alias, at, phase):
    assert alias(f"0 1, 80 2, {at} yes", seats=(1, 2), minutes=3).phase == phase


def test_tie_break_gives_only_the_tied_leaders_more_turns_until_one_leads(alias):
    played = [(1, 2), (2, 1), (3, 2), (1, 1), (3, 1), (1, 0), (3, 1)]
    assert alias(turns(*played[:3]), rounds=1).winners == [1, 3]
    up = [alias(turns(*played[:count]), rounds=1, tie_break=True).turn for count in range(3, 7)]
    assert up == [1, 3, 1, 3]
    assert alias(turns(*played), rounds=1, tie_break=True).winners == [3]


def test_tie_break_lets_no_last_word_end_the_game_before_its_turns_are_played(alias):
    tied = f"{turns((1, 5), (2, 5))}, 200 1, 265 2, 267 yes"
    assert alias(tied, seats=(1, 2), finish=5, equal_turns=True, tie_break=True).phase == "count"
    level = "0 step 1 5, 0 step 2 4, 0 1, 65 2, 67 yes"
    assert alias(level, finish=5).winners == [1, 2]
    assert alias(level, finish=5, tie_break=True).phase == "count"


def test_tie_break_passes_over_a_leader_who_leaves(alias):
    tied = turns((1, 1), (2, 1), (3, 1))
    assert (
        alias(f"{tied}, 295 leave 2, {turns((1, 0), start=300)}", rounds=1, tie_break=True).turn
        == 3
    )


def test_one_team_plays_turn_after_turn_with_no_last_word(alias):
    assert alias("0 4", seats=(4,), until=63).phase == "count"
    assert alias("0 4, 5 yes, 70 4", seats=(4,)).phase == "countdown"
    assert alias(turns((4, 3), (4, 2)), seats=(4,), finish=5).winners == [4]
    assert alias("0 4, 65 4", seats=(4,), last_word="all").buzzed == 4


def test_one_team_has_a_record_of_its_own():
    bests = feats(record("alias", turns((4, 3)), (4,)).table().game)
    assert {name: feat.size for name, feat in bests.items()} == {"best_turn_alone": 3}


def test_finish_this_round_lets_the_rest_play_and_then_ends(alias):
    script = f"{turns((1, 1))}, 95 finish-round, {turns((2, 2), (3, 0), start=100)}"
    assert alias(script).winners == [2]
    assert alias(f"0 finish-round, {turns((1, 1), (2, 2), (3, 0))}").phase == "ready"


def test_a_changed_rule_counts_from_the_next_turn(alias):
    change = '0 1, 5 yes, 7 skip, 10 rule "turn_seconds" 20, 10 rule "skip_penalty" false'
    assert alias(change, until=13).seconds_left == 50
    game = alias(f"{change}, 90 yes")
    assert (game.positions, game.seconds_left) == ([0, 0, 0], 20)
    assert alias('0 rule "extra_seconds.1" 15').seconds_left == 75
    assert alias('0 rule "turn_seconds" 20, 1 undo').seconds_left == 60


def test_a_changed_rule_for_the_finish_decides_the_coming_count(alias):
    script = turns((1, 5)).replace("90 yes", '85 rule "finish" 40, 90 yes')
    assert alias(script, finish=5).phase == "ready"


def test_a_changed_rule_counts_from_the_next_word(assist):
    uneven = '0 give 2 3 8, 1 1, 2 rule "fair_raise" true'
    assert assist(f"{uneven}, 5 raise, 6 3, 7 skip").amount == 6
    assert assist(f"{uneven}, 3 yes, 4 2, 6 2, 8 raise, 9 3, 10 skip, 11 skip").amount == 8
    assert assist('0 1, 2 rule "words" 1, 3 yes, 4 2').phase == "over"


def test_a_changed_rule_for_the_neurons_deals_again_only_before_the_first_ante(assist):
    assert assist('0 rule "neurons" 5').neurons == [5] * 5
    game = assist('0 1, 3 yes, 4 2, 5 rule "neurons" 5, 6 join 6')
    assert game.neurons == [10, 13, 9, 9, 9, 5]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ('"finish"', '[time, "rule", key, value]'),
        ('"finnish", 30', "did you mean `finish`?"),
        ('"finish", 4', "5 to 200"),
        ('"finish.2", 30', "whole number"),
        ('"extra_seconds.9", 5', "seats 1 to 8"),
        ('"extra_seconds", { 1 = 5 }', "one seat at a time"),
    ],
)
def test_a_changed_rule_is_checked(tmp_path, change, cause):
    opening = 'rules_version = 2\ngame = "alias"\nseats = [1, 2]'
    (tmp_path / "game.toml").write_text(f'{opening}\npresses = [[0, "rule", {change}]]')
    with pytest.raises(BadInput) as refusal:
        records.read(tmp_path / "game.toml")
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    "line",
    ["seats = [1]", "seats = [1, 2]\nrules.rounds = 2", 'seats = [1, 2]\nrules.last_word = "none"'],
)
def test_version_1_has_no_house_rules(tmp_path, line):
    (tmp_path / "game.toml").write_text(f'game = "alias"\n{line}')
    with pytest.raises(BadInput, match="version 1 of the rules"):
        records.read(tmp_path / "game.toml")


RAISED = "0 1, 10 raise, 11 4, 12 raise, 13 yes"


def test_leaving_in_a_word_passes_the_turn_and_leaves_the_stake_in_the_pot(assist):
    game = assist("0 1, 5 leave 2", turns=True)
    assert (game.turn, game.pot, game.away) == (3, 4, [2])
    assert assist("0 1, 5 leave 4", turns=True).turn == 2
    assert assist("0 1, 5 leave 2", version=1).away == []


def test_leaving_in_a_word_as_the_dealer_calls_the_word_off(assist):
    game = assist(f"{RAISED}, 15 leave 1")
    assert (game.phase, game.dealer, game.neurons, game.words) == ("deal", 2, [10] * 5, 0)


def test_leaving_in_a_word_as_the_raiser_calls_the_raise_off(assist):
    for script in ("0 1, 10 raise, 11 4, 12 leave 4", f"{RAISED}, 15 3, 16 leave 4"):
        game = assist(script)
        assert (game.phase, game.pot, game.neurons) == ("turn", 4, [10, 9, 9, 9, 9])


@pytest.mark.parametrize(
    ("presses", "phase", "answering"),
    [
        ("15 3, 16 2, 17 leave 5", "answering", 4),
        ("15 3, 16 leave 3", "equalling", None),
        ("15 3, 16 2, 17 skip, 19 no, 20 leave 3", "answering", 2),
        ("15 3, 16 2, 17 skip, 19 no, 20 leave 4", "answering", 3),
        ("15 3, 17 skip, 19 no, 20 leave 3", "turn", None),
    ],
)
def test_leaving_in_a_word_lets_the_others_go_on_with_the_raise(assist, presses, phase, answering):
    game = assist(f"{RAISED}, {presses}")
    assert (game.phase, game.answering) == (phase, answering)


def test_a_raise_of_19_takes_8_presses(assist):
    assert (
        assist(
            "0 1, 2 raise, 3 2, 4 skip, 5 skip, 6 skip, 7 raise, 7.2 raise, 7.4 raise", neurons=30
        ).amount
        == 19
    )


def test_a_leap_stops_at_the_raisers_stack(assist):
    assert assist("0 1, 2 raise, 3 2, 4 skip, 5 skip").amount == 9


def test_a_raise_that_nobody_can_pay_can_be_made_fair(assist):
    too_much = "0 give 3 2 6, 0 give 4 2 7, 1 1, 2 raise, 3 2, 4 skip, 5 yes"
    assert assist(too_much, seats=(1, 2, 3, 4)).phase == "unmatched"
    game = assist(f"{too_much}, 7 no", seats=(1, 2, 3, 4))
    assert (game.phase, game.amount, game.pot, game.neurons) == ("equalling", 2, 5, [10, 20, 3, 2])
    assert assist(f"{RAISED}, 15 skip, 17 no").phase == "unmatched"


@pytest.mark.parametrize(
    ("presses", "answering"),
    [
        ("17 leave 5, 17.299 no", 4),
        ("17 skip, 19 no, 21 leave 3, 21.299 no", 2),
        ("17 skip, 19 no, 19.1 leave 2, 19.299 skip", 3),
        ("17 skip, 19 no, 20 leave 2, 20.5 no", None),
    ],
)
def test_leaving_in_a_word_gives_a_fresh_moment_only_to_a_player_who_comes_up(
    assist, presses, answering
):
    assert assist(f"{RAISED}, 15 3, 16 2, {presses}").answering == answering


def test_a_rule_changed_between_words_outlasts_the_next_word(assist):
    two_words = "1 1, 3 yes, 4 2, 6 2, 8 yes, 9 3"
    assert assist(f'0 rule "words" 2, {two_words}').phase == "over"


def test_a_changed_rule_for_the_words_leaves_the_stacks_alone(assist):
    assert assist('0 give 1 2 3, 1 rule "words" 2').neurons == [7, 13, 10, 10, 10]


def test_tie_break_lets_a_last_word_win_that_leaves_one_leader(alias):
    assert alias("0 step 2 4, 0 1, 65 2, 67 yes", finish=5, tie_break=True).winners == [2]


def test_tie_break_gives_three_tied_teams_a_turn_each_and_then_ends(alias):
    played = turns((1, 1), (2, 1), (3, 1), (4, 0), (1, 0), (2, 1), (3, 0))
    assert alias(played, seats=(1, 2, 3, 4), rounds=1, tie_break=True).winners == [2]


def test_minutes_that_have_run_out_end_the_game_when_the_last_team_leaves(alias):
    assert alias(f"{turns((1, 1), (2, 2))}, 200 leave 3", minutes=3).winners == [2]


def test_tie_break_starts_the_next_leader_by_their_seat_at_the_count(alias):
    tied = turns((1, 1), (2, 0), (3, 1))
    game = alias(f"{tied}, 300 1, 380 3", rounds=1, tie_break=True)
    assert (game.phase, game.turn) == ("countdown", 3)


def test_last_word_all_still_gives_each_team_one_try(alias):
    assert alias("0 1, 65 1, 67 no, 69 1", last_word="all").buzzed is None


def test_one_team_that_is_left_when_the_others_go_has_no_last_word(alias):
    assert alias("0 leave 2, 0 leave 3, 0 1", until=63).phase == "count"


def test_finish_this_round_is_refused_in_a_tie_break():
    script = f"{turns((1, 1), (2, 1))}, 200 1, 210 finish-round"
    *_, finish, _ = record("alias", script, (1, 2), rounds=1, tie_break=True).play()
    assert finish.refusal


def test_a_changed_rule_for_the_minutes_decides_the_coming_pot(assist):
    assert assist('0 1, 2 rule "minutes" 1, 58 yes, 59 2').phase == "deal"
    assert assist('0 1, 2 rule "minutes" 1, 60 yes, 61 2').phase == "over"


def test_a_raise_is_made_fair_for_those_who_have_any_neurons(assist):
    too_much = "0 give 3 2 9, 0 give 4 2 7, 1 1, 2 raise, 3 2, 4 skip, 5 yes"
    assert assist(f"{too_much}, 7 no", seats=(1, 2, 3, 4)).amount == 2
