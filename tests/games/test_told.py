"""What the log says of each move, and what the box answers to a press that it refuses."""

import pytest

from tablebox.rules import words
from tablebox.rules.record import log
from tablebox.show.language import Language
from tests.script import record

say = Language("en", {}).say
SEATS = {"alias": (1, 2, 3), "assist": (1, 2, 3, 4)}
RAISED = "0 1, 10 raise, 11 4, 12 raise, 13 yes"


def told(game, script, **more):
    return [say(line.what) for line in log(record(game, script, SEATS[game], **more))]


def answer(game, script, **rules):
    """The hint for the last press. "not now" stands for the one that says what does work."""
    played = record(game, script, SEATS[game], **rules)
    *_, refused, _ = played.play()
    hint = words.hint(played.kind, refused.refusal)
    return (say(hint) if hint else "not now") + (" (no sound)" if refused.refusal.silent else "")


def test_a_turn_of_junior_alias_is_told_mark_by_mark():
    marks = "0 1, 5 yes, 7 1, 9 yes, 11 yes, 13 skip, 15 no, 17 no"
    assert told(
        "alias", f"{marks}, 63 2, 66 no, 67 3, 69 yes, 71 raise, 72 raise, 73 no, 74 2"
    ) == [
        "Red starts a turn",
        "The sand runs",
        *["A word guessed"] * 4,
        "A card skipped",
        *["A mistake in explaining"] * 2,
        "Stop!",
        "Blue tries the last word",
        "Blue answers wrong",
        "Yellow tries the last word",
        "Yellow gets the last word and moves to 1",
        *["One step more"] * 2,
        "One step less",
        "Red: 2 steps, now on 2 (✓ 4 − » 1 − ✗ 2 + 1)",
        "Blue starts a turn",
    ]


@pytest.mark.parametrize(
    ("script", "line"),
    [
        ("0 1, 63.5 yes", "A word guessed just in time"),
        ("0 1, 80 skip", "Nobody gets the last word"),
        ("0 1, 65 no", "Nobody gets the last word"),
        ("0 1, 65 2, 67 skip", "Nobody gets the last word"),
        ("0 step 2 5, 1 step 2 -2", "Corrected: Blue: 2 steps back, now on 3"),
        ("0 leave 2", "Blue leaves"),
        ("0 join 4", "Green joins"),
        ("0 1, 5 finish-round", "This is the last round"),
        ('0 rule "turn_seconds" 45', "Time for a turn: 45 s"),
        ("0 stop", "Paused"),
        ("0 stop, 1 resume", "The game goes on"),
        ("0 1, 70 go-back 65000", "The game goes back to 1:05"),
    ],
)
def test_the_log_of_junior_alias_names_what_was_done(script, line):
    assert told("alias", script)[-1] == line


@pytest.mark.parametrize("game", SEATS)
def test_an_early_ending_is_told_before_its_winners(game):
    assert told(game, "0 end-game") == ["The game is ended early", f"{len(SEATS[game])} winners!"]


def test_a_word_of_assist_is_told_move_by_move():
    turns = "0 1, 2 skip, 4 no, 6 2, 8 yes, 9 no, 10 raise, 11 no"
    raised = "12 raise, 13 4, 14 raise, 15 yes, 16 3, 17 2, 19 no, 21 skip, 23 yes"
    assert told("assist", f"{turns}, {raised}", turns=True) == [
        "Red deals. In the pot: 3 Neurons",
        "Blue asks a question",
        "Yellow answers wrong",
        "Blue takes the turn",
        "The word is guessed",
        "Cancelled",
        "Someone wants to raise",
        "Cancelled",
        "Someone wants to raise",
        "Green raises",
        "The raise: 2 Neurons",
        "Green pays the raise: 2 Neurons",
        "Yellow equals the raise: 2 Neurons",
        "Blue equals the raise: 2 Neurons",
        "Green answers wrong",
        "Yellow gives no answer",
        "Blue wins the pot: 9 Neurons",
    ]


@pytest.mark.parametrize(
    ("script", "line"),
    [
        (f"{RAISED}, 15 skip", "The rest pass"),
        (f"{RAISED}, 15 skip, 17 yes", "Green takes the pot unheard: 5 Neurons"),
        (
            "0 give 3 2 6, 0 give 4 2 7, 1 1, 2 raise, 3 2, 4 skip, 5 yes, 7 no",
            "Fair raise: 2 Neurons",
        ),
        ("0 1, 3 skip, 5 2, 5.5 raise", "Someone wants to raise"),
        ("0 1, 5 new-word", "New word"),
        ("0 give 3 2 10", "From Yellow to Blue: 10 Neurons"),
        ("0 leave 2", "Blue leaves"),
        ("0 join 5", "Purple joins"),
    ],
)
def test_the_log_of_assist_names_what_was_done(script, line):
    assert told("assist", script, turns=True)[-1] == line


@pytest.mark.parametrize(
    ("script", "hint"),
    [
        ("0 5", "Purple is not in this game"),
        ("0 1, 10 5", "Purple is not in this game (no sound)"),
        ("0 2", "Now playing: Red"),
        ("0 yes", "not now"),
        ("0 undo", "There is nothing to take back"),
        ("0 stop, 1 yes", "not now"),
        ("0 stop, 1 stop", "not now (no sound)"),
        ("0 1, 1 yes", "Wait a moment"),
        ("0 1, 10 2", "Now playing: Red (no sound)"),
        ("0 1, 10 raise", "not now"),
        ("0 1, 10 undo", "To take back the whole turn, press ■ first"),
        ("0 1, 10 yes, 10.9 1", "Counted once (no sound)"),
        ("0 1, 10 no, 11 skip", "Counted once (no sound)"),
        ("0 1, 63.5 no", "Wait a moment"),
        ("0 1, 63.5 raise", "not now"),
        ("0 1, 65 yes", "not now"),
        ("0 1, 65 1", "The last word is for the other teams"),
        ("0 1, 65 2, 66 3", "Blue was first"),
        ("0 1, 65 2, 66 raise", "not now"),
        ("0 1, 65 2, 66 no, 67 2", "Blue has already tried"),
        ("0 1, 65 skip, 65.9 no", "Wait a moment"),
        ("0 1, 80 skip", "not now"),
        ("0 1, 80 3", "Next to play: Blue"),
    ],
)
def test_junior_alias_says_why_it_refuses_a_press(script, hint):
    assert answer("alias", script) == hint


@pytest.mark.parametrize(
    ("script", "hint"),
    [
        ("0 5", "Purple is not in this game"),
        ("0 2", "The Dealer starts: Red"),
        ("0 yes", "not now"),
        ("0 1, 5 1", "The Dealer already knows the word"),
        ("0 1, 5 3, 6 4", "Yellow was first"),
        ("0 1, 5 yes, 6 1", "The Dealer already knows the word"),
        ("0 1, 5 yes, 5.2 2", "Wait a moment"),
        ("0 1, 5 yes, 6 raise", "not now"),
        ("0 1, 5 raise, 6 yes", "not now"),
        ("0 1, 5 raise, 6 1", "The Dealer already knows the word"),
        ("0 give 2 3 9, 1 1, 5 raise, 6 2", "Blue has no Neurons left"),
        ("0 give 2 3 8, 1 1, 5 raise, 6 2, 7 raise", "Blue has no more Neurons"),
        ("0 1, 5 raise, 6 2, 7 3", "Blue was first"),
        (f"{RAISED}, 15 1", "The Dealer already knows the word"),
        (f"{RAISED}, 15 4", "Green has already paid"),
        (f"{RAISED}, 15 yes", "not now"),
        (f"{RAISED}, 15 no", "not now"),
        (f"0 give 2 3 8, {RAISED}, 15 2", "Blue has too few Neurons"),
        (f"{RAISED}, 15 skip, 17 no", "not now"),
        (f"{RAISED}, 15 3, 16 skip, 16.2 yes", "Wait a moment"),
        (f"{RAISED}, 15 3, 16 skip, 18 2", "Too late to equal the raise"),
        (f"{RAISED}, 15 3, 16 skip, 18 no, 18.5 2", "Too late to equal the raise"),
        (f"{RAISED}, 15 3, 16 skip, 18 3", "not now"),
        (f"{RAISED}, 15 3, 16 skip, 18 raise", "not now"),
        (f"{RAISED}, 15 3, 16 skip, 18 skip", "The raiser must answer"),
    ],
)
def test_assist_says_why_it_refuses_a_press(script, hint):
    assert answer("assist", script) == hint


def test_a_fair_raise_names_who_could_not_pay_more():
    script = "0 give 3 2 8, 1 1, 5 raise, 6 2, 7 raise"
    assert answer("assist", script, fair_raise=True) == "Fair raise: Yellow could not pay more"


def test_version_1_has_no_leap_in_a_raise():
    assert answer("assist", "0 1, 5 raise, 6 2, 7 skip", version=1) == "not now"
