"""What the voice says on pages and after refused presses, and when it reminds."""

from itertools import pairwise

import pytest

from tablebox.box.box import DIM_AFTER
from tablebox.box.speech import focus
from tablebox.config.settings import SeatSettings, Settings
from tablebox.games.catalogue import GAMES, VOCABULARY
from tablebox.presses import Button
from tablebox.scene.animals import ANIMAL_NAMES, Animal
from tablebox.scene.pictures import Row, Rows
from tablebox.scene.sound import SILENCE, Cue
from tablebox.scene.text import own_words, text, verbatim, who
from tools.family import Family
from tools.script import script
from tools.sentences import sentences


@pytest.fixture
def family():
    return Family()


def last(family, count=1):
    """The English words of the latest sentences."""
    words = script("en")
    return " | ".join(" ".join(map(words.get, each)) for each in family.sentences[-count:])


def during(family, seconds):
    """How many sentences are said while nobody presses."""
    before = len(family.sentences)
    return len(family.wait(seconds).sentences) - before


def test_a_page_says_its_title_once_and_then_each_row(family):
    assert last(family) == "What shall we play? Junior Alias."
    family.choose("Settings").press("skip")
    assert last(family, 3) == "Settings. | Settings. Language. I speak English. | Volume. Normal."


def test_a_value_is_said_in_words_as_it_changes(family):
    family.choose("Junior Alias").press("raise yes raise yes")
    assert last(family, 3) == (
        "Time for a turn. Sixty seconds. | Seventy-five seconds. | "
        "Rules. Junior Alias. Time for a turn. Seventy-five seconds."
    )


@pytest.mark.parametrize("kind", GAMES.values(), ids=GAMES)
def test_each_page_of_a_guide_is_read_out(family, kind):
    family.join(kind)
    opener = "stop" if kind.presets else "raise"
    family.press(opener).choose("How to play") if kind.ways else family.press("skip")
    for poster in kind.guide(kind.rules()):
        assert family.sounds[-1].says == (poster.words,)
        family.press("skip")


def read_out_guide(family):
    """The words of each page, from the one that is open to the last."""
    words = []
    for _ in range(family.view.picture.page[1]):
        words.append(last(family))
        family.press("skip")
    return " ".join(words)


@pytest.mark.parametrize(
    ("rules", "said", "unsaid"),
    [
        ({}, "A skipped card or a forbidden hint is one step back.", "Step back for"),
        ({"skip_penalty": False}, "Step back for a mistake.", "skip"),
        ({"mistake_penalty": False}, "Step back for a skip.", "forbidden"),
        ({"last_word": "none"}, "one step back.", "last word"),
    ],
)
def test_the_guide_of_a_game_in_play_tells_its_own_rules(family, rules, said, unsaid):
    words = read_out_guide(
        family.begin("alias", 1, 2, **rules).press("stop").choose("Other things", "How to play")
    )
    assert said in words
    assert unsaid not in words


def test_the_guide_threatens_no_step_back_once_gentle_is_chosen(family):
    words = read_out_guide(
        family.choose("Junior Alias").press("stop yes stop").choose("How to play")
    )
    assert "one step forward" in words
    assert "back" not in words


def test_a_name_is_never_said_but_its_colour_is():
    family = Family(Settings(seats={2: SeatSettings("Foxes")})).begin("alias", 2, 1)
    assert (family.prompt, last(family)) == ("Foxes, your turn!", "Blue, your turn!")


def test_a_row_of_a_seat_or_a_player_begins_with_the_colour_or_the_picture():
    rows = (
        Row(Animal.OWL, own_words("Eero"), text("Away")),
        Row(Animal.OWL, ANIMAL_NAMES[Animal.OWL]),
        Row(Button.SEAT2, text("Rules")),
        Row(Button.SEAT2, verbatim(who(2))),
    )
    said = [[clip.name for clip in VOCABULARY.clips(*focus(Rows(rows, at)))] for at in range(4)]
    assert said == [["owl", "away"], ["owl"], ["blue", "rules"], ["blue"]]


def test_the_stop_menu_is_spoken_and_falls_silent_as_the_sand_runs_on(family):
    family.begin("alias", 1, 2).press("1").wait(5).press("stop skip")
    assert last(family, 2) == "Paused. Continue. | Put it right."
    assert family.press("no").sounds[-1].says == (SILENCE,)


def test_a_hint_is_followed_by_what_to_do(family):
    family.begin("assist", 1, 2, 3).press("1 yes 1")
    assert last(family) == "The Dealer already knows the word. Who guessed it?"


@pytest.mark.slow
def test_no_sentence_stutters():
    assert [said for said in sentences() if any(a == b for a, b in pairwise(said))] == []


def test_a_wrong_press_on_a_page_is_answered_with_the_buttons_that_work(family):
    family.choose("Assist").press("1 yes")
    assert last(family) == "At least three must join."
    assert last(family.press("no 1")) == (
        "What shall we play? To choose, press the tick. For the next one, press the double arrow."
    )


def test_a_press_just_after_stop_does_not_cut_it_short(family):
    family.begin("alias", 1, 2).press("1").wait(63).press("no", pause=0.3)
    assert (last(family), family.sounds[-1].gives_way) == ("Wait a moment.", True)


def test_drumming_is_answered_once_and_with_no_cue(family):
    before = len(family.choose("Assist").press("1").sounds)
    (answer,) = family.press("1 1 1", pause=0.1).sounds[before:]
    assert (last(family), answer.cue, answer.gives_way) == ("Counted once.", None, True)


def test_nothing_is_said_over_the_explainer(family):
    family.begin("alias", 1, 2, turn_seconds=300).press("1").wait(4)
    family.press("raise 2 7 undo").press("yes yes", pause=0.1).wait(200)
    assert last(family) == "Go!"
    assert Cue.HINT in [sound.cue for sound in family.sounds]


def test_a_reminder_comes_once_and_then_the_box_sleeps(family):
    family.choose("Assist").press("1 2 3")
    assert [during(family, 19), during(family, 2)] == [0, 1]
    assert (last(family), family.sounds[-1].cue) == (
        "When you are ready, press the tick.",
        None,
    )
    assert family.box.due == family.now - 21_000 + DIM_AFTER
    assert during(family, 3600) == 0
    assert family.box.due is None


def test_each_press_puts_the_reminder_off(family):
    assert len(family.press("skip skip skip", pause=19).sentences) == 4


def test_a_game_waits_from_the_end_of_its_timers_before_it_reminds(family):
    family.begin("alias", 1, 2).press("1").wait(3 + 60 + 15)
    assert [during(family, 29), during(family, 2)] == [0, 1]
    assert last(family) == "Red, Zero steps. Move your pawn, and then press the tick."


def test_no_reminder_interrupts_questions_or_the_winners(family):
    assert during(family.begin("assist", 1, 2, 3).press("1"), 300) == 0
    family.press("stop").choose("End the game").press("yes").wait(25)
    assert during(family, 300) == 0


def test_undos_question_is_asked_again_with_its_buttons(family):
    family.begin("assist", 1, 2, 3).press("1 yes 2 undo").wait(31)
    assert last(family) == ("Take it back? For yes, press the tick. For no, press the cross.")
