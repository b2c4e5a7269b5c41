"""The journal without the store's thread, so that each save can be made to fail or be watched."""

import shutil
import time
from contextlib import closing, contextmanager
from dataclasses import replace

import pytest

from tablebox.box.effects import (
    GameDeleted,
    GameResumed,
    SetAsideSeen,
    SettingChosen,
    TimeReached,
)
from tablebox.storage import database, history, second_copy, stored_games
from tablebox.storage.journal import Journal
from tablebox.storage.open_game import OpenGame
from tablebox.storage.trouble import Damaged, NoRoom, StoreTrouble, Taken
from tests.storage.playing import (
    ALIAS_RUNNING,
    ALIAS_WON,
    ASSIST_RAISED,
    journal_items,
    rewrite,
    sql,
    store_file,
)


@contextmanager
def started(paths, *games):
    """A journal that has saved these games."""
    with closing(Journal(paths.state_dir)) as journal:
        journal.recall()
        keep(journal, *(item for game in games for item in new(journal, game)))
        yield journal


def new(journal, game):
    """The items of a game that gets the next id, as it would from the box."""
    journal.next_id += 1
    return journal_items(game, game_id=journal.next_id - 1)


def keep(journal, *items):
    for item in items:
        journal.take(item)
    journal.save()


def recalled(paths):
    with closing(Journal(paths.state_dir)) as journal:
        return [game.record for game in journal.recall()]


def ids(journal):
    return [game.id for game in journal.look(history.read).games]


def rows_written(journal, *items):
    before = journal.look(lambda db: db.total_changes)
    keep(journal, *items)
    return journal.look(lambda db: db.total_changes) - before


def fail(monkeypatch, owner, name, *errors):
    """Makes the next calls of a function raise these errors, one each."""
    real, errors = getattr(owner, name), list(errors)

    def failing(*how):
        if errors:
            raise errors.pop(0)
        return real(*how)

    monkeypatch.setattr(owner, name, failing)


def test_a_save_that_finds_no_room_is_tried_once_more_at_once(paths, monkeypatch):
    with started(paths, ALIAS_RUNNING) as journal:
        fail(monkeypatch, OpenGame, "write", NoRoom(), NoRoom(), NoRoom())
        with pytest.raises(NoRoom):
            keep(journal, TimeReached(1, 21_000))
        journal.save()
    assert recalled(paths) == [replace(ALIAS_RUNNING, until=21_000)]


def test_a_save_writes_only_what_is_new(paths):
    *earlier, last_press, clock = journal_items(ALIAS_RUNNING, game_id=2)
    with started(paths, ALIAS_WON) as journal:
        keep(journal, *earlier, SettingChosen("volume", "loud"))
        assert rows_written(journal, last_press) == 3  # the game, the press and a checksum
        assert rows_written(journal, clock) == 2
        assert rows_written(journal, clock) == 0
    with started(paths, ALIAS_WON):
        pass
    with started(paths) as journal:
        assert journal.look(lambda db: db.total_changes) == 0
        assert rows_written(journal, TimeReached(3, 99_000)) == 2


def test_going_back_to_the_game_before_is_remembered(paths):
    with started(paths, ALIAS_WON, ALIAS_RUNNING, ASSIST_RAISED) as journal:
        keep(journal, GameResumed(2))
    assert recalled(paths) == [ASSIST_RAISED, ALIAS_RUNNING]
    with started(paths) as journal:
        keep(journal, GameResumed(3))
    assert recalled(paths) == [ALIAS_RUNNING, ASSIST_RAISED]


def test_a_deleted_game_leaves_nothing_behind_and_its_number_is_not_used_again(paths):
    with started(paths, ASSIST_RAISED, ALIAS_WON) as journal:
        keep(journal, GameDeleted(2))
        assert ids(journal) == [1]
        keep(journal, *new(journal, ALIAS_RUNNING))
        keep(journal, TimeReached(3, 21_000))
        assert ids(journal) == [3, 1]


def test_a_game_that_is_deleted_before_its_first_save_costs_no_other(paths):
    with started(paths, ALIAS_RUNNING) as journal:
        keep(journal, *new(journal, ASSIST_RAISED), GameDeleted(2))
    assert recalled(paths) == [ALIAS_RUNNING]


def test_a_second_journal_cannot_take_the_folder(paths):
    with started(paths), pytest.raises(Taken):
        recalled(paths)


def test_a_start_that_fails_one_read_reads_again(paths, monkeypatch):
    with started(paths, ALIAS_RUNNING):
        fail(monkeypatch, database, "read", StoreTrouble())
    assert recalled(paths) == [ALIAS_RUNNING]


def test_a_start_that_cannot_read_writes_over_no_choice_and_no_game(paths, monkeypatch):
    with started(paths, ALIAS_RUNNING) as journal:
        keep(journal, SettingChosen("volume", "loud"))
    fail(monkeypatch, database, "read", StoreTrouble(), StoreTrouble())
    with closing(Journal(paths.state_dir)) as journal:
        assert (journal.recall(), journal.too_new) == ([], False)
        keep(journal, SettingChosen("language", "sv"), *new(journal, ASSIST_RAISED))
    with started(paths) as journal:
        assert journal.choices.menu == {"volume": "loud", "language": "sv"}
        assert ids(journal) == [2, 1]


def test_a_store_that_is_damaged_at_the_start_is_told_of_until_that_has_been_seen(paths):
    with started(paths, ALIAS_RUNNING):
        pass
    second_copy.update(paths.state_dir)
    with store_file(paths).open("r+b") as file:
        file.write(bytes(16))
    for _ in range(2):
        with started(paths) as journal:
            assert journal.set_aside.path == str(paths.state_dir / "games.db.damaged-1")
    with started(paths) as journal:
        keep(journal, SetAsideSeen())
    with started(paths) as journal:
        assert (journal.set_aside, ids(journal)) == (None, [1])


def test_damage_met_in_a_save_repairs_the_store_but_only_once_in_a_run(paths):
    with started(paths, ALIAS_WON, ALIAS_RUNNING) as journal:
        keep(journal, SettingChosen("volume", "loud"))
        sql(paths, "DROP TABLE games; DELETE FROM entries; DELETE FROM bests")
        keep(journal, TimeReached(2, 21_000))
        assert (journal.set_aside.path[-9:], ids(journal)) == ("damaged-1", [2, 1])
        assert journal.look(lambda db: stored_games.game(db, 1)).record == ALIAS_WON
        assert len(journal.look(history.read).bests) == 1
        sql(paths, "DROP TABLE games")
        with pytest.raises(Damaged):
            keep(journal, TimeReached(2, 22_000))
    assert [path.name for path in paths.state_dir.glob("*damaged-?")] == ["games.db.damaged-1"]


def test_damage_met_in_a_question_repairs_the_store_and_the_question_is_answered(paths):
    with started(paths, ALIAS_WON) as journal:
        sql(paths, "DROP TABLE bests")
        assert [best.feat.size for best in journal.look(history.read).bests] == [6]


def test_a_folder_that_is_removed_gets_the_held_games_and_the_choices_again(paths):
    with started(paths, ALIAS_WON, ALIAS_WON, ALIAS_WON, ALIAS_RUNNING, ASSIST_RAISED) as journal:
        keep(journal, SettingChosen("volume", "loud"), GameResumed(4))
        shutil.rmtree(paths.state_dir)
        journal.save()
        assert ids(journal) == [5, 4, 3, 2, 1]
    assert recalled(paths) == [ASSIST_RAISED, ALIAS_RUNNING]
    with started(paths) as journal:
        assert journal.choices.menu == {"volume": "loud"}


def test_the_game_before_does_not_pass_for_one_in_play_that_cannot_be_read(paths):
    with started(paths, ALIAS_RUNNING, ASSIST_RAISED):
        pass
    rewrite(paths, "DELETE FROM entries WHERE game = 2 AND number = 1")
    with closing(Journal(paths.state_dir)) as journal:
        assert (journal.recall(), journal.last_game_is_unreadable) == ([], True)
        keep(journal, *new(journal, ALIAS_WON))
    assert recalled(paths) == [ALIAS_WON]


def test_a_store_from_a_newer_tablebox_is_known_as_such(paths):
    with started(paths, ALIAS_RUNNING):
        pass
    sql(paths, "PRAGMA user_version = 999")
    with closing(Journal(paths.state_dir)) as journal:
        assert (journal.recall(), journal.too_new) == ([], True)


def test_a_repaired_store_keeps_the_numbers_of_the_games_and_which_is_in_play(paths):
    with started(paths, ALIAS_WON, ALIAS_WON, ALIAS_RUNNING, ASSIST_RAISED) as journal:
        keep(journal, GameResumed(3))
        sql(paths, "DROP TABLE bests; DELETE FROM notes")
        assert ids(journal) == [4, 3, 2, 1]
    assert recalled(paths) == [ASSIST_RAISED, ALIAS_RUNNING]


def test_a_question_before_the_first_save_gets_the_games_with_their_dates(paths, monkeypatch):
    strftime, may_day = time.strftime, (2031, 5, 1, 12, 0, 0, 3, 121, 0)
    monkeypatch.setattr(time, "strftime", lambda form: strftime(form, may_day))
    with started(paths, ALIAS_WON):
        pass
    with closing(Journal(paths.state_dir)) as journal:
        (game,) = journal.look(history.read).games
    assert game.date == "2031-05-01"
