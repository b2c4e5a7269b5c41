"""Deleting a game, with the command and on the box."""

import io
import json
import random
import time

import pytest

from tablebox.box.effects import GameDeleted
from tablebox.box.pages.history import PastResult
from tablebox.box.pages.menu import SEQUENCE
from tablebox.box.state import Open
from tablebox.presses import Button
from tablebox.storage import archive
from tests.rig import rig
from tests.storage.playing import (
    ALIAS_RUNNING,
    ALIAS_WON,
    ASSIST_RAISED,
    ASSIST_WON,
    PATIENCE,
    Box,
    answered,
    files,
    journal_items,
    rewrite,
    save,
)
from tools.family import Family

DELETE = " ".join(("raise", *SEQUENCE))


def ids(paths):
    return [game.id for game in archive.history(paths).games]


def prompt(box):
    return box.scenes[-1].view.prompt.id


def heard(box, has_happened):
    """The command's ring reaches the box by two threads, on the real clock."""
    for _ in range(100 * PATIENCE):
        if has_happened(answered(box)):
            return box
        time.sleep(0.01)
    raise AssertionError("the box never heard")


def test_records_and_totals_follow_and_the_id_is_never_used_again(paths, command):
    save(paths, ASSIST_WON, ALIAS_WON)
    assert command("forget", "2", "--yes") == (0, "Deleted game 2.\n", "")
    history = json.loads(command("history", "--json")[1])
    assert (history["totals"]["alias"]["played"], list(history["records"])) == (0, ["biggest_pot"])
    assert {each["name"]: each["wins"] for each in history["players"]}["Red"] == 0
    for words in (("forget", "2", "--yes"), ("history", "2"), ("export", "2")):
        assert "game 2 has been deleted" in command(*words)[2]
    command("forget", "1", "--yes")
    save(paths, ALIAS_WON)
    assert ids(paths) == [3]


@pytest.mark.parametrize(
    "words", ["1", "2 --yes", "0 --yes", "-1 --yes", f"{2**70} --yes", "x", ""]
)
def test_bad_input_and_a_missing_terminal_change_nothing(paths, command, words):
    save(paths, ALIAS_WON)
    before = files(paths.state_dir)
    code, out, error = command("forget", *words.split())
    assert (code, out, error.count("\n"), files(paths.state_dir)) == (2, "", 1, before)


@pytest.mark.parametrize(("answer", "left"), [("y\n", []), ("\n", [1]), ("no\n", [1]), ("", [1])])
def test_it_asks_first_and_says_which_game(paths, command, monkeypatch, answer, left):
    save(paths, ALIAS_WON)
    terminal = io.StringIO(answer)
    terminal.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", terminal)
    assert "Junior Alias, Red won: Red 6, Green 0" in command("forget", "1")[1]
    assert ids(paths) == left


def test_a_game_that_cannot_be_read_can_be_deleted(paths, command):
    save(paths, ALIAS_WON, ALIAS_WON)
    rewrite(paths, "UPDATE games SET standing = '{' WHERE id = 1")
    assert command("forget", "1", "--yes")[0] == 0
    assert archive.history(paths).unreadable == ()


@pytest.mark.parametrize(
    ("deleted", "offered"), [("3", ASSIST_RAISED), ("2", ALIAS_RUNNING), ("3 2", None)]
)
def test_the_next_start_offers_what_is_left_of_the_last_two(paths, command, deleted, offered):
    save(paths, ALIAS_WON, ASSIST_RAISED, ALIAS_RUNNING)
    for each in deleted.split():
        command("forget", each, "--yes")
    with Box(paths) as box:
        assert (box.unfinished, box.last_game_is_unreadable) == (offered, False)


def test_presses_do_not_bring_back_a_game_whose_box_has_not_heard(paths, command):
    with Box(paths) as box:
        box.play(ALIAS_RUNNING)
        box.settle()
        command("forget", "1", "--yes")
        box.keep_all(list(journal_items(ALIAS_RUNNING))[-3:])
    assert (ids(paths), box.reports) == ([], [])


def test_deleting_the_game_in_play_brings_back_the_one_before(paths, command, tmp_path):
    save(paths, ASSIST_RAISED)
    with rig(tmp_path) as (box, _):
        answered(box.start("alias", 1, 2).press("1").wait(3).press("yes"))
        command("forget", "2", "--yes")
        heard(box, lambda box: prompt(box) == "Shall we carry on?").press("yes skip")
        state = box.state
    assert ids(paths) == [1]
    assert archive.game(paths, 1).record.table().state() == state
    with rig(tmp_path) as (box, _):
        assert prompt(answered(box.start())) == "Shall we carry on?"
        command("forget", "1", "--yes")
        heard(box, lambda box: prompt(box) == "What shall we play?").press("yes 1 2 yes")
    assert ids(paths) == [3]


def test_deleting_the_game_before_leaves_the_one_in_play_with_new_records(paths, command, tmp_path):
    save(paths, ALIAS_WON)
    with rig(tmp_path) as (box, _):
        answered(
            box.start("alias", 1, 2)
            .press("1")
            .wait(3)
            .press("yes stop")
            .choose("Put it right", "Go back")
        )
        assert box.box._state.live.high_scores.sizes == {"best_turn": 6}
        command("forget", "1", "--yes")
        heard(box, lambda box: not box.box._state.live.high_scores.sizes)
        assert len(box.choose("Go back").scenes[-1].view.picture.rows) == 1
        box.press("no no no yes")
    assert (ids(paths), archive.game(paths, 2).record.table().state()["guessed"]) == ([2], 2)


def test_a_game_is_deleted_on_the_box(paths, tmp_path):
    save(paths, ALIAS_WON, ASSIST_WON, ALIAS_WON)
    with rig(tmp_path) as (box, _):
        answered(box.start().choose("History")).press("yes skip yes").press(DELETE, 0.4)
        assert len(answered(answered(box)).scenes[-1].view.picture.rows) == 2
    assert ids(paths) == [3, 1]


def test_the_game_in_play_is_deleted_from_its_own_stop_menu(paths, tmp_path):
    with rig(tmp_path) as (box, _):
        answered(box.start("alias", 1, 2).press("1 stop").choose("Other things", "History")).press(
            "yes yes"
        )
        assert prompt(answered(answered(box.press(DELETE)))) == "Past games"
        assert prompt(box.press("no no")) == "What shall we play?"
        assert box.box._state.live is None
    assert ids(paths) == []


@pytest.mark.parametrize(
    "buttons", [tuple(Button), (*SEQUENCE, Button.NO)], ids=["all", "controls"]
)
def test_a_toddler_who_is_left_at_the_question_deletes_nothing(paths, buttons):
    save(paths, ALIAS_WON)
    (game,), luck = archive.history(paths).games, random.Random(1)
    for _ in range(100):
        family = Family()
        family.do(Open(PastResult(game)))
        family.press("raise")
        for _ in range(12):
            family.press(luck.choice(sorted(set(buttons))), luck.uniform(0.1, 2))
        assert not family.of_kind(GameDeleted)
