"""A game on the box's clock: when it sounds, what it saves, and how it shows its winner."""

import pytest

from tablebox.box.effects import EntryMade, GameBegun, TimeReached
from tablebox.box.events import ShuttingDown, TimePassed
from tablebox.games.assist.settings import AssistIcon
from tablebox.presses import Button, Press
from tablebox.scene.pictures import Poster, Scores
from tablebox.scene.scene import Lamp, Party
from tablebox.scene.sound import Cue, Sound
from tests.script import record
from tools.family import Family


@pytest.fixture
def family():
    """The box has been on for 100 s, so that its clock is not the game's."""
    return Family().wait(100)


def bottom_row(family):
    return [(family.say(offer.label), offer.buttons) for offer in family.view.offers]


def test_the_sand_is_noted_on_exit_but_a_clock_that_stands_is_not(family):
    box = family.begin("alias", 1, 2).box
    assert box.handle(ShuttingDown(box._state.now + 300)) == []
    family.press("1", 0).wait(10)
    assert box.handle(ShuttingDown(box._state.now + 700)) == [TimeReached(1, 11_000)]
    family.press("stop")
    assert box.handle(ShuttingDown(box._state.now + 700)) == []


def test_each_press_is_saved_with_the_scores_after_it(family):
    saved = family.begin("assist", 1, 2, 3).press("1").of_kind(EntryMade)[-1]
    assert (saved.entry, saved.standing.scores) == (Press(Button.SEAT1, 2000), {1: 10, 2: 9, 3: 9})


def test_the_countdown_beeps_each_second_and_a_late_look_beeps_only_once(family):
    family.begin("alias", 1, 2).press("1")
    heard = len(family.sounds)
    assert [len(family.wait(step).sounds) - heard for step in (0.999, 0.001, 0.5)] == [0, 1, 1]
    box = family.wait(55).box
    late = [
        each
        for each in box.handle(TimePassed(family.now + 6000))
        if not isinstance(each, TimeReached)
    ]
    assert [(sound.cue, sound.says) for sound in late] == [(Cue.TICK, ())]


def test_the_question_of_undo_shows_the_move_and_offers_only_yes_and_no(family):
    family.begin("assist", 1, 2, 3, words=1).press("1 yes 2").wait(5).press("undo")
    picture = family.view.picture
    assert picture == Poster((Button.UNDO, "?"), picture.words)
    assert (family.say(picture.words), family.instructions) == ("Blue wins the pot: 2 Neurons", "")
    assert bottom_row(family) == [("Yes", (Button.YES,)), ("No", (Button.NO,))]


def test_the_party_begins_when_the_last_pot_is_paid_out(family):
    family.offer_back(record("assist", "0 leave 4", (1, 2, 3, 4), words=1)).press("yes 1 yes 2")
    paid_at = family.now + 2000
    assert (family.view.offers, family.view.stale_at) == ((), paid_at)
    assert family.wait(1.999).sounds[-1].cue is not Cue.WINNER
    view = family.wait(0.001).view
    assert family.sentences[-1] == ("the-winner-is-blue",)
    scores = {1: 10, 2: 11, 3: 9, 4: 10}
    assert view.picture.standings == Scores(AssistIcon.NEURON, scores, (4,), (2,), paid_at)
    assert view.lamps == {1: Lamp.PLAYING, 2: Lamp.WANTED, 3: Lamp.PLAYING}
    assert view.strip == Party((2,), paid_at)
    assert [sound.cue for sound in family.wait(60).sounds].count(Cue.WINNER) == 1


def test_play_again_is_offered_once_the_result_has_been_seen(family):
    family.begin("alias", 1, 2, rounds=1).press("1").wait(80).press("2").wait(80).press("yes")
    assert bottom_row(family) == [("Play again", ()), ("Medals", ()), ("New game", ())]
    assert family.view.stale_at == family.now + 4000
    assert bottom_row(family.wait(4)) == [
        ("Play again", (Button.YES,)),
        ("Medals", (Button.SKIP,)),
        ("New game", (Button.NO,)),
    ]
    assert family.view.stale_at is None


def test_rematches_add_up_each_teams_turns(family):
    family.begin("alias", 1, 2, finish=5)
    for team in ("1", "2", "1"):
        family.press(team).wait(3).press("yes " * 5).wait(80).press("yes").wait(5).press("yes")
    turns = [begun.record.earlier_turns for begun in family.of_kind(GameBegun)[1:]]
    assert turns == [{1: 1, 2: 0}, {1: 1, 2: 1}, {1: 2, 2: 1}]


def test_a_seat_that_was_pressed_a_moment_ago_does_not_hold_up_a_race(family):
    box = family.begin("assist", 1, 2, 3).press("1 2").box
    assert not box.races(Press(Button.SEAT2, box._state.now + 999))
    assert box.races(Press(Button.SEAT2, box._state.now + 1000))


@pytest.mark.parametrize(
    ("game", "presses", "races"),
    [
        ("alias", "", False),
        ("alias", "0 1, 10 yes", False),
        ("alias", "0 1, 65 raise", True),
        ("assist", "", False),
        ("assist", "0 1, 2 yes", True),
        ("assist", "0 1, 2 raise", True),
        ("assist", "0 1, 2 raise, 4 2", False),
    ],
)
def test_seats_race_only_where_the_first_of_them_counts(family, game, presses, races):
    box = family.offer_back(record(game, presses, (1, 2, 3))).press("yes").box
    assert box.races(Press(Button.SEAT3, box._state.now)) is races


def test_the_minutes_of_junior_alias_are_noted_between_turns_too(family):
    family.begin("alias", 1, 2, minutes=5).press("1").wait(80).press("yes")
    assert [note.at for note in family.wait(25).of_kind(TimeReached)[-2:]] == [94_000, 104_000]


def test_a_stray_press_while_the_last_pot_is_paid_out_costs_no_fanfare(family):
    family.begin("assist", 1, 2, 3, words=1).press("1 yes 2").press("3", 0.5).wait(2)
    assert family.sounds[-1].cue is Cue.WINNER


def test_keeping_a_move_that_undo_asked_about_has_its_own_sound(family):
    assert family.begin("assist", 1, 2, 3).press("1 yes 2 undo no").sounds[-1].cue is Cue.BACK


def test_after_a_stall_only_the_latest_chime_is_heard():
    family = Family().begin("alias", 1, 2).press("1").wait(10)
    (heard,) = [each for each in family.box.handle(TimePassed(64_500)) if isinstance(each, Sound)]
    assert heard.says == ()
