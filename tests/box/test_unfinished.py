"""Playing one game never costs the family an unfinished game of another."""

import json
import sqlite3

import pytest

from tablebox import cli
from tablebox.box.effects import GameBegun, GameDeleted
from tablebox.box.pages.lobby import Lobby
from tablebox.games.catalogue import GAMES
from tablebox.paths import Paths
from tablebox.presses import SEATS
from tablebox.scene.pictures import Seats
from tablebox.storage import archive, stored_games
from tablebox.storage.journal import Journal
from tests.rig import rig
from tests.storage.playing import answered, no_room
from tools.family import Family

MASH = "7 undo 2 raise 8 no 1 skip undo 6 stop 3"
OPENINGS = {
    "Junior Alias": "1 2 yes 1 yes yes yes",
    "Assist": "1 2 3 yes 1 skip",
    "Hourglass": "1 2 yes 1",
    "Quiz": "1 2 yes 2 yes 1",
    "Scorepad": "1 2 yes 1 raise yes 2 no",
}


def opening(kind):
    """A game's title and its first presses. Without a line above, it is only joined and begun."""
    title = Family().say(kind.title)
    seats = " ".join(map(str, SEATS[: max(1, kind.newest.sizes[0])]))
    return title, OPENINGS.get(title, f"{seats} yes")


def go_on(box, title):
    return answered(box).choose(title).press("yes")


def leave(box):
    left = box.press("stop").state
    box.choose("Another game")
    return {**left, "frozen": False}


@pytest.mark.parametrize("restarts", [False, True], ids=["in one evening", "after a restart"])
def test_every_game_can_be_left_and_carries_on_where_it_was(tmp_path, restarts, capsys):
    def carry_on_with_each(box):
        for title in openings:
            assert go_on(box, title).state == left[title]
            leave(box)

    openings = dict(map(opening, GAMES.values()))
    with rig(tmp_path) as (box, _):
        box.start()
        left = {title: leave(box.choose(title).press(keys)) for title, keys in openings.items()}
        if not restarts:
            carry_on_with_each(box)
    if restarts:
        with rig(tmp_path) as (box, _):
            carry_on_with_each(box.start().press("no"))
    assert cli.main(["history", "--json", "--state-dir", str(tmp_path / "state")]) == 0
    history = json.loads(capsys.readouterr().out)
    assert (len(history["games"]), history["unreadable"]) == (len(GAMES), [])


def test_the_one_that_was_gone_back_to_is_offered_and_not_the_one_begun_by_mistake(tmp_path):
    with rig(tmp_path) as (box, _):
        leave(box.start().choose("Quiz").press("1 2 yes 2 yes"))
        box.choose("Quiz").press("3 4 yes stop").choose("Put it right", "Go back").press(
            "raise yes"
        )
        box.choose("Another game")
        for title in ("Assist", "Scorepad", "Junior Alias"):
            leave(box.choose(title).press(OPENINGS[title]))
        assert go_on(box, "Quiz").state["scores"] == {"1": 0, "2": 1}


def test_a_finished_game_and_a_plain_timer_that_has_run_out_are_not_offered(tmp_path):
    with rig(tmp_path) as (box, _):
        box.start().choose("Quiz").press("1 2 yes stop").choose("End the game").press("yes")
        box.wait(5).press("no").choose("Hourglass").press("yes").wait(61)
    with rig(tmp_path) as (box, _):
        assert box.start().inner.live is None
        assert isinstance(answered(box).choose("Quiz").scenes[-1].view.picture, Seats)


def test_a_new_game_takes_no_more_presses_for_the_offer():
    family = Family().begin("alias", 1, 2).press("1 stop").choose("Another game", "Junior Alias")
    assert family.prompt == "Shall we carry on?"
    assert family.press("3 4 yes").of_kind(GameBegun)[-1].record.seats == (3, 4)


def test_the_offer_ranks_nobody_since_the_lowest_score_may_be_best():
    family = Family().begin("scorepad", 1, 2, winner="lowest").press("2 raise yes stop")
    picture = family.choose("Another game", "Scorepad").view.picture
    assert picture.scores[2] > picture.scores[1]
    assert picture.ranking == [1, 2]


def test_a_toddler_who_takes_up_another_game_harms_neither():
    family = Family().begin("quiz", 1, 2).press("1 yes").begin("scorepad", 1, 2).press("stop")
    held = family.inner.held
    family.choose("Another game").go_to("Quiz").wait(2).press("yes").wait(2)
    family.press(f"yes 2 {MASH}", 0.7 / 3)
    assert [each.id for each in family.press("yes", pause=3).inner.held] == [x.id for x in held]
    held = family.inner.held
    assert (held[0].table.game.buzzed, held[0].table.game.scores) == (None, {1: 1, 2: 0})


def leave_four(box):
    """The first, a quiz, is then no longer among the games that the box holds."""
    titles = ("Quiz", "Assist", "Scorepad", "Junior Alias")
    return [leave(answered(box).choose(title).press(OPENINGS[title])) for title in titles]


def test_a_restart_offers_the_game_in_play_although_later_ones_were_begun(tmp_path):
    with rig(tmp_path) as (box, _):
        leave_four(box.start())
        leave(go_on(box, "Quiz"))
        go_on(box, "Assist")
    with rig(tmp_path) as (box, _):
        assert [each.kind.name for each in box.store.last_games] == ["quiz", "assist"]


@pytest.mark.parametrize("saves_meanwhile", [False, True])
def test_a_game_that_could_not_be_saved_is_offered_too(tmp_path, saves_meanwhile):
    with rig(tmp_path) as (box, _), pytest.MonkeyPatch.context() as card:
        card.setattr(Journal, "_write", no_room)
        quiz, *_ = leave_four(box.start())
        answered(box).choose("Quiz")
        if saves_meanwhile:
            card.undo()
        assert answered(box).press("yes").state == quiz
        card.undo()
        box.press("yes")
    with rig(tmp_path) as (box, _):
        assert box.start().state["scores"] == {"1": 1, "2": 1}
    assert archive.history(Paths(tmp_path / "tablebox.toml", tmp_path / "state")).total == 4


@pytest.mark.parametrize("box_has_heard", [True, False])
def test_a_game_that_is_deleted_while_on_offer_is_not_played(tmp_path, box_has_heard):
    with rig(tmp_path) as (box, _):
        leave_four(box.start())
        answered(box).choose("Quiz")
        if box_has_heard:
            box.store.keep(GameDeleted(1))
            assert isinstance(answered(answered(box)).inner.page, Lobby)
        else:
            with sqlite3.connect(tmp_path / "state" / "games.db") as db:
                stored_games.forget(db, 1)
            db.close()
            assert answered(box.press("yes")).inner.live.kind.name == "alias"


def test_a_game_that_is_deleted_on_a_failing_card_is_not_played_on(tmp_path, monkeypatch):
    with rig(tmp_path) as (box, _):
        answered(box.start().choose("Quiz").press("1 2 yes"))
        monkeypatch.setattr(Journal, "_write", no_room)
        box.store.keep(GameDeleted(1))
        assert answered(box).inner.live is None
        assert isinstance(answered(box).choose("Quiz").scenes[-1].view.picture, Seats)


def test_a_box_that_is_started_on_the_hourglass_offers_its_chess_clock_back(tmp_path):
    with rig(tmp_path) as (box, _):
        box.start("hourglass").press("1 2 skip yes 1")
    with rig(tmp_path) as (box, _):
        assert box.start("hourglass").press("yes").state["scores"] == {"1": 1, "2": 0}


def test_a_game_that_a_toddler_began_does_not_hide_the_familys_own_once_it_is_put_back(tmp_path):
    with rig(tmp_path) as (box, _):
        quiz, *_ = leave_four(box.start())
    with rig(tmp_path) as (box, _):
        answered(box.start().press("no")).go_to("Quiz").wait(2).press("yes 3 4 yes", 0.3)
        assert box.inner.live.opening.seats == (3, 4)
        box.press("5 7 undo stop 6 1 5 7 2", 0.1).press("yes", 3)
        assert answered(box).press("yes yes").state["scores"] == quiz["scores"]
