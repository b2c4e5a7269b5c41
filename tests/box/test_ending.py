"""The show at the end of a game, and records that are celebrated on the way."""

import pytest

from tablebox.box.effects import EntryMade, GameBegun
from tablebox.box.state import Begin
from tablebox.games.catalogue import GAMES
from tablebox.presses import Button
from tablebox.rules.players import Player, Players
from tablebox.rules.record import HighScores
from tablebox.rules.roster import Lineup, Member
from tablebox.scene.animals import Animal
from tablebox.scene.ending import Award, ScoreLines
from tablebox.scene.pictures import Tint
from tablebox.scene.scene import Lamp, Party, Sand
from tablebox.scene.sound import Cue
from tools.family import Family


def turn(family, words):
    """Plays a turn up to its count."""
    return family.press(str(family.state["turn"])).wait(3).press("yes " * words).wait(80)


@pytest.fixture
def over():
    """Red has made 2 steps and then 4, and Blue 3 in between."""
    family = Family().begin("alias", 1, 2, finish=5)
    for words in (2, 3, 4):
        turn(family, words).press("yes")
    return family


def feature(family):
    shown = family.view.picture.feature
    return (shown.seat, shown.medal.title.id) if isinstance(shown, Award) else shown


RACE = ScoreLines(((1, (0, 2, 2, 6)), (2, (0, 0, 3, 3))))


def test_the_show_runs_by_itself_and_rests_on_the_race(over):
    seen = [feature(over)] + [feature(over.wait(4)) for _ in range(5)]
    assert seen == [None, RACE, (2, "No skips"), (1, "Best turn"), RACE, RACE]
    assert [sound.cue for sound in over.sounds[-5:-1]] == [
        Cue.WINNER,
        Cue.RACE,
        Cue.MEDAL,
        Cue.MEDAL,
    ]
    assert over.sentences[-1][0] == "to-play-again-press-the-green-tick"
    assert over.box._state.live.due is None


def test_a_medal_lights_its_seat_and_the_strip(over):
    view = over.wait(8).view
    assert (view.lamps, view.strip.winners) == ({1: Lamp.PLAYING, 2: Lamp.WANTED}, (2,))


def test_a_team_is_called_by_its_colour_and_each_child_by_their_picture():
    family = Family()
    children = (Player(1, "Aino", Animal.FOX), Player(2, "Eero", Animal.FROG))
    family.box.handle(Players({each.id: each for each in children}))
    family.do(Begin(GAMES["alias"], (1,), Lineup((Member(1, 1), Member(2, 1)))))
    turn(family, 2).press("yes stop").choose("End the game").press("yes").wait(60)
    medals = (sound.says for sound in family.sounds if sound.cue is Cue.MEDAL)
    assert [" ".join(map(family.say, says)) for says in medals] == [
        "Red Best turn: 2",
        "Fox Best turn: 2",
    ]


@pytest.mark.parametrize("seconds", [4, 9, 60])
def test_a_rematch_is_one_press_at_any_point_of_the_show(over, seconds):
    assert len(over.press("yes", seconds).of_kind(GameBegun)) == 2


def test_a_seat_calls_up_its_own_medal_and_skip_the_next(over):
    entries = len(over.of_kind(EntryMade))
    assert feature(over.wait(60).press("1")) == (1, "Best turn")
    assert feature(over.wait(4)) == RACE
    assert [feature(over.press("skip", 0.5)) for _ in range(3)] == [
        (2, "No skips"),
        (1, "Best turn"),
        RACE,
    ]
    assert len(over.of_kind(EntryMade)) == entries


@pytest.mark.parametrize("button", ["no", "stop", "undo"])
def test_the_show_is_silent_under_another_page(over, button):
    over.press(button, 5).wait(60)
    assert Cue.MEDAL not in [sound.cue for sound in over.sounds]


def test_an_ending_that_is_taken_back_and_played_again_has_a_new_show(over):
    over.wait(5).press("undo yes raise yes")
    assert feature(over.wait(4)) == ScoreLines(((1, (0, 2, 2, 7)), (2, (0, 0, 3, 3))))


def test_one_who_joins_late_has_a_shorter_line_and_a_game_without_scores_no_race():
    family = turn(Family().begin("alias", 1, 2), 2).press("yes stop")
    family.choose("Come and go", "Someone joins").press("3 no")
    turn(family, 1).press("yes stop").choose("End the game").press("skip yes").wait(60)
    assert feature(family) == ScoreLines(((1, (0, 2, 2)), (2, (0, 0, 1)), (3, (0,))))
    family.begin("alias", 1, 2).press("stop").choose("End the game").press("yes").wait(60)
    assert feature(family) is None


def cheers(records, *turns):
    family = Family().begin("alias", 1, 2)
    family.box.handle(records)
    shown = (turn(family, words).press("yes").view.cheer for words in turns)
    return [cheer and cheer.words.id for cheer in shown]


def test_a_very_first_game_has_no_records():
    assert cheers(HighScores({}), 1, 2, 3, 4) == [None] * 4


def test_a_first_game_as_one_team_has_none_at_the_count_either():
    family = turn(Family().begin("alias", 1), 1).press("yes")
    assert turn(family, 2).prompt == "Red: 2 steps"
    family.box.handle(HighScores({"best_turn_alone": 1}))
    assert family.prompt.endswith("A new record!")


def test_a_record_must_be_beaten_and_not_just_equalled():
    records = HighScores({"best_turn": 4}, {("best_turn", 1, 0): 4, ("best_turn", 2, 0): 2})
    assert cheers(records, 4, 2, 6, 3, 6, 5, 7) == [
        *(None, None, "Family record!", "Personal best!"),
        *(None, "Personal best!", "Family record!"),
    ]


@pytest.fixture
def counting():
    family = Family().begin("alias", 1, 2)
    family.box.handle(HighScores({"best_turn": 1}))
    return turn(family, 2)


def test_a_record_is_seen_and_heard_and_play_goes_on(counting):
    view = counting.press("yes").view
    assert (view.cheer.face, view.cheer.size, counting.sounds[-1].cue) == (
        Button.SEAT1,
        2,
        Cue.RECORD,
    )
    assert view.strip == Party((1, Tint.GOLD) * 3, counting.box._state.now)
    assert (counting.prompt, counting.on_offer) == ("Blue, your turn!", {"seat2"})
    assert view.stale_at == counting.box._state.now + 5000
    assert counting.wait(5).view.cheer is None


def test_a_record_gives_way_to_the_sand(counting):
    assert counting.press("2").view.cheer
    view = counting.wait(3).view
    assert (view.cheer, type(view.strip), counting.state["phase"]) == (None, Sand, "running")


def test_undo_takes_a_record_back(counting):
    assert counting.press("yes undo yes", 1.1).view.cheer is None
    assert counting.press("no yes").view.cheer is None
    assert [sound.cue for sound in counting.sounds].count(Cue.RECORD) == 1


def test_a_record_that_wins_the_game_keeps_the_fanfare():
    family = Family().begin("alias", 1, 2, finish=5)
    family.box.handle(HighScores({"best_turn": 1}))
    assert turn(family, 5).press("yes").view.cheer
    sound = family.sounds[-1]
    assert (sound.cue, sound.says[0].id) == (Cue.WINNER, "Family record!")
