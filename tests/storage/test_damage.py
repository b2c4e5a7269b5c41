"""Power cuts, garbled files and disks that will not take a write."""

import errno
import os
import random
import shutil
import sqlite3
import sys
import threading
import time
from contextlib import closing, contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path

import pytest

from tablebox.box.effects import SetAsideSeen, SettingChosen, StoreSetAside, TimeReached
from tablebox.rules.record import log
from tablebox.storage import archive, database, repair, second_copy, store
from tablebox.storage.journal import Journal
from tests.storage.playing import (
    ALIAS_RUNNING,
    ALIAS_WON,
    ASSIST_RAISED,
    ASSIST_WON,
    PATIENCE,
    Box,
    copy_file,
    copy_first_game,
    files,
    journal_items,
    lay_out,
    save,
    sql,
    store_file,
    wipe_the_presses_of_game_1,
)


@pytest.fixture
def quick_recovery(monkeypatch):
    """The warning goes with the first save that works."""
    monkeypatch.setattr(store, "STEADY_SECONDS", 0)


@pytest.fixture
def unplugged(paths):
    """The files after a power cut: one game in the database, and the next only in its WAL."""
    save(paths, ALIAS_WON)
    with Box(paths) as box:
        for item in journal_items(ALIAS_RUNNING, game_id=2):
            box.keep(item)
            box.settle()
        return files(paths.state_dir)


def presses_kept(box):
    kept = box.unfinished.entries if box.unfinished else ()
    assert kept == ALIAS_RUNNING.entries[: len(kept)]
    return len(kept)


def assert_saves_again(paths, box):
    box.keep(SetAsideSeen())
    box.play(ASSIST_RAISED)
    box.close()
    with Box(paths) as next_box:
        assert (next_box.unfinished, next_box.set_aside) == (ASSIST_RAISED, None)


def test_a_kill_between_any_two_calls_leaves_a_store_that_opens_quietly(paths):
    moments = []

    def look(*_):
        now = files(paths.state_dir) if paths.state_dir.exists() else {}
        if now not in moments[-1:]:
            moments.append(now)

    journal = Journal(paths.state_dir)
    sys.setprofile(lambda _, event, __: event == "c_return" and look())
    try:
        journal.recall()
        for item in journal_items(ALIAS_RUNNING):
            journal.take(item)
            journal.save()
        journal.close()
    finally:
        sys.setprofile(None)
    assert any(moment and "games.db" not in moment for moment in moments)

    kept = []
    for moment in moments:
        lay_out(paths.state_dir, moment)
        with Box(paths) as box:
            kept.append(presses_kept(box))
        assert (box.set_aside, box.reports) == (None, [])
    assert kept == sorted(kept)
    assert set(kept) == set(range(len(ALIAS_RUNNING.entries) + 1))


def test_a_truncated_wal_keeps_the_presses_before_the_cut_and_is_told_of(paths, unplugged):
    wal = unplugged["games.db-wal"]
    kept = []
    for size in sorted({0, 1, 32, 33, *range(100, len(wal), 7001), len(wal)}):
        lay_out(paths.state_dir, {**unplugged, "games.db-wal": wal[:size]})
        with Box(paths) as box:
            kept.append(presses_kept(box))
            assert box.history().games[-1].standing.winners == (1,)
        told = box.set_aside and (box.set_aside.lost, box.set_aside.lost_after)
        is_whole = box.unfinished == ALIAS_RUNNING
        assert told == (None if is_whole else ((2,), None) if box.unfinished else ((), 1))
        assert box.reports == []
    assert kept == sorted(kept)
    assert (kept[0], kept[-1]) == (0, len(ALIAS_RUNNING.entries))


def test_a_missing_wal_is_told_of(paths, unplugged):
    del unplugged["games.db-wal"]
    lay_out(paths.state_dir, unplugged)
    with Box(paths) as box:
        assert (box.set_aside.lost_after, box.history().total) == (1, 1)
        assert_saves_again(paths, box)


def test_a_store_that_is_behind_its_copy_takes_nothing_from_it(paths):
    items = list(journal_items(ASSIST_WON))
    with Box(paths) as box:
        box.keep_all(items[:3])
        box.settle()
        second_copy.update(paths.state_dir)
        behind = store_file(paths).read_bytes()
        box.keep_all(items[3:])
        box.settle()
        second_copy.update(paths.state_dir)
        box.keep_all(journal_items(ALIAS_RUNNING, game_id=2))
        box.settle()
        cut = files(paths.state_dir)
    lay_out(paths.state_dir, {**cut, "games.db": behind, "games.db-wal": b""})
    with Box(paths) as box:
        assert (box.last_games, box.set_aside.lost_after) == ([ASSIST_WON], 1)


def test_an_earlier_folder_can_be_put_back_after_a_power_cut_between_games(paths):
    save(paths, ALIAS_WON)
    earlier = files(paths.state_dir)
    with Box(paths) as box:
        box.play(ASSIST_WON)
        box.settle()
        second_copy.update(paths.state_dir)
        cut = files(paths.state_dir)
    lay_out(paths.state_dir, {**cut, **earlier})
    with Box(paths) as box:
        assert (box.history().total, box.set_aside) == (1, None)


def test_a_game_that_was_deleted_is_not_reported_lost(paths, unplugged, command):
    lay_out(paths.state_dir, unplugged)
    command("forget", "2", "--yes")
    (paths.state_dir / "games.db-progress").write_bytes(unplugged["games.db-progress"])
    with repair.repaired(paths.state_dir) as (_, damage):
        assert repair.losses(damage) == "no game is lost"


def test_a_damaged_note_of_progress_is_no_alarm(paths, unplugged):
    note = unplugged["games.db-progress"]
    flipped = (note[:at] + bytes([note[at] ^ 64]) + note[at + 1 :] for at in range(0, len(note), 4))
    for damaged in (b"", note[:9], bytes(len(note)), b"\xff" * len(note), *flipped):
        lay_out(paths.state_dir, {**unplugged, "games.db-progress": damaged})
        with Box(paths) as box:
            assert (box.unfinished, box.set_aside) == (ALIAS_RUNNING, None)


def test_forgetting_the_game_in_play_after_a_power_cut_is_no_damage(paths, unplugged, command):
    lay_out(paths.state_dir, unplugged)
    assert command("forget", "2", "--yes")[0] == 0
    with Box(paths) as box:
        assert (box.history().total, box.set_aside) == (1, None)


def test_a_wal_overwritten_in_the_middle_keeps_the_presses_before(paths, unplugged):
    wal = bytearray(unplugged["games.db-wal"])
    wal[len(wal) // 2 : len(wal) // 2 + 500] = random.Random(1).randbytes(500)
    lay_out(paths.state_dir, {**unplugged, "games.db-wal": wal})
    with Box(paths) as box:
        assert 0 < presses_kept(box) < len(ALIAS_RUNNING.entries)
        assert (box.set_aside.lost, box.set_aside.lost_after) == ((2,), None)
        assert_saves_again(paths, box)


@pytest.mark.parametrize("start", [0, 16])
def test_a_wal_with_a_garbled_header_is_told_of(paths, unplugged, start):
    wal = bytearray(unplugged["games.db-wal"])
    wal[start : start + 8] = b"garbled!"
    lay_out(paths.state_dir, {**unplugged, "games.db-wal": wal})
    with Box(paths) as box:
        assert Path(f"{box.set_aside.path}-wal").read_bytes() == wal
        assert box.set_aside.lost_after == 1
        assert box.history().total == 1
        assert_saves_again(paths, box)


@pytest.mark.parametrize("shm", [None, b"", b"garbled!" * 4096], ids=["gone", "empty", "garbled"])
def test_the_shm_file_does_not_matter(paths, unplugged, shm):
    del unplugged["games.db-shm"]
    lay_out(paths.state_dir, unplugged if shm is None else {**unplugged, "games.db-shm": shm})
    with Box(paths) as box:
        assert (box.unfinished, box.set_aside) == (ALIAS_RUNNING, None)


DAMAGE = {
    "empty": lambda good: b"",
    "cut in the header": lambda good: good[:50],
    "zeroed": lambda good: bytes(len(good)),
    "overwritten": lambda good: random.Random(1).randbytes(len(good)),
    "only the first page left": lambda good: good[:4096] + b"\xa5" * (len(good) - 4096),
    "the last page cut off": lambda good: good[:-4096],
    "no first page": lambda good: bytes(4096) + good[4096:],
    "a garbled schema": lambda good: good.replace(b"until_ms", b"un\xffil ms"),
    "a garbled format number": lambda good: good[:60] + b"\x7f" + good[61:],
    "another program's mark": lambda good: good.replace(b"TBOX", b"ELSE"),
}


@pytest.mark.parametrize("name", DAMAGE)
def test_a_damaged_store_is_set_aside_and_its_games_are_carried_over(paths, name):
    save(paths, ALIAS_WON, ALIAS_RUNNING)
    damaged = DAMAGE[name](store_file(paths).read_bytes())
    store_file(paths).write_bytes(damaged)
    with Box(paths) as box:
        assert box.last_games == [ALIAS_WON, ALIAS_RUNNING]
        assert len(box.history().games) == 2
        assert_saves_again(paths, box)
    assert Path(box.set_aside.path).read_bytes() == damaged
    assert box.reports == []


@pytest.mark.parametrize("name", DAMAGE)
def test_a_damaged_copy_is_made_again_and_costs_nothing(paths, name):
    save(paths, ALIAS_WON, ALIAS_RUNNING)
    copy_file(paths).write_bytes(DAMAGE[name](copy_file(paths).read_bytes()))
    save(paths)
    store_file(paths).unlink()
    with Box(paths) as box:
        assert box.last_games == [ALIAS_WON, ALIAS_RUNNING]
        assert box.set_aside == StoreSetAside("", (2,), 2)


def test_presses_that_are_only_in_the_wal_are_carried_over(paths, unplugged):
    marked = unplugged["games.db"].replace(b"TBOX", b"ELSE")
    lay_out(paths.state_dir, {**unplugged, "games.db": marked})
    with Box(paths) as box:
        assert (box.set_aside.lost, box.set_aside.lost_after) == ((), None)
        assert box.last_games == [ALIAS_WON, ALIAS_RUNNING]


def test_a_store_and_a_copy_that_are_both_damaged_make_up_for_each_other(paths):
    save(paths, ALIAS_WON, ASSIST_RAISED, ALIAS_WON, ALIAS_RUNNING)
    for file, games in ((store_file(paths), "1, 3"), (copy_file(paths), "2, 3")):
        with closing(sqlite3.connect(file)) as db, db:
            db.execute(f"UPDATE entries SET at_ms = at_ms + 1 WHERE game IN ({games})")
    with Box(paths) as box:
        assert (box.set_aside.lost, box.set_aside.lost_after) == ((3,), None)
        assert [game.id for game in box.history().games] == [4, 2, 1]
    assert {"games.db.damaged-1", "games.db.damaged-1-copy"} < files(paths.state_dir).keys()


def test_the_copy_follows_each_game_that_ends_or_is_left_and_no_mere_press(paths, monkeypatch):
    requests = []
    monkeypatch.setattr(second_copy.Copier, "request", lambda _: requests.append(1))

    def copies(*items):
        requests.clear()
        for item in items:
            box.keep(item)
            box.settle()
        return len(requests)

    with Box(paths) as box:
        box.settle()
        *won, last_press, _ = journal_items(ALIAS_WON)
        assert (copies(*won), copies(last_press)) == (0, 1)
        assert copies(*journal_items(ALIAS_RUNNING, game_id=2)) == 0
        assert copies(*journal_items(ASSIST_RAISED, game_id=3)) == 1
        assert copies(SettingChosen("volume", "loud")) == 1


def test_presses_are_saved_while_the_copy_is_being_made(paths, monkeypatch):
    copying, may_go_on, check_file = threading.Event(), threading.Event(), database.check_file

    def slow(path):
        copying.set()
        may_go_on.wait(PATIENCE)
        check_file(path)

    save(paths)
    monkeypatch.setattr(second_copy, "REST_SECONDS", 0)
    monkeypatch.setattr(database, "check_file", slow)
    with Box(paths) as box:
        box.play(ALIAS_WON)
        assert copying.wait(PATIENCE)
        box.play(ALIAS_RUNNING)
        box.settle()
        assert archive.game(paths, 2).record == ALIAS_RUNNING
        may_go_on.set()
    assert box.reports == []


def moments_of(paths, work):
    """The folder's files after each call that may have changed them."""
    moments = []

    def look(_frame, event, function):
        if event == "c_return" and function.__name__ in (
            "rename",
            "replace",
            "unlink",
            "backup",
            "open",
            "close",
        ):
            sys.setprofile(None)
            if (now := files(paths.state_dir)) not in moments:
                moments.append(now)
            sys.setprofile(look)

    sys.setprofile(look)
    try:
        work()
    finally:
        sys.setprofile(None)
    return moments


def test_a_power_cut_during_the_copy_costs_nothing(paths, unplugged):
    lay_out(paths.state_dir, unplugged)
    moments = moments_of(paths, lambda: second_copy.update(paths.state_dir))
    drafts = [each for each in moments if each.get("games.db.new")]
    torn = [{**each, "games.db.new": each["games.db.new"][:5000]} for each in drafts]
    assert torn and moments[-1]["games.db.copy"] != unplugged["games.db.copy"]
    for moment in moments + torn:
        lay_out(paths.state_dir, moment)
        database.check_file(copy_file(paths))
        with Box(paths) as box:
            assert (box.last_games, box.set_aside) == ([ALIAS_WON, ALIAS_RUNNING], None)
        assert sorted(files(paths.state_dir)) == ["games.db", "games.db.copy"]


def test_a_kill_at_any_moment_of_a_repair_loses_no_game(paths, unplugged):
    marked = unplugged["games.db"].replace(b"TBOX", b"ELSE")
    lay_out(paths.state_dir, {**unplugged, "games.db": marked})
    with closing(Journal(paths.state_dir)) as journal:
        moments = moments_of(paths, journal.recall)
    assert any("games.db" not in moment for moment in moments)
    for moment in moments:
        lay_out(paths.state_dir, moment)
        with Box(paths) as box:
            assert box.last_games == [ALIAS_WON, ALIAS_RUNNING]


def test_a_damaged_store_stays_in_place_while_there_is_no_room_for_a_new_one(paths):
    save(paths, ALIAS_WON)
    sql(paths, "PRAGMA application_id = 0")
    damaged = store_file(paths).read_bytes()
    with full_disk():
        box = Box(paths)
        box.settle()
        assert store_file(paths).read_bytes() == damaged
    with box:
        box.play(ALIAS_RUNNING)
        assert len(box.history().games) == 2


def test_nothing_that_was_set_aside_is_ever_written_over(paths, unplugged):
    lay_out(paths.state_dir, {**unplugged, "games.db": b""})
    save(paths)
    store_file(paths).write_bytes(b"again")
    save(paths)
    kept = files(paths.state_dir)
    assert kept["games.db.damaged-1"] == b""
    assert kept["games.db.damaged-1-wal"] == unplugged["games.db-wal"]
    assert kept["games.db.damaged-2"] == b"again"


@pytest.mark.slow
def test_seeded_garbling_never_stops_the_box(paths, unplugged, capsys):
    dice = random.Random(4)
    closed = files(paths.state_dir)
    for _ in range(40):
        before = dice.choice([unplugged, closed])
        name = dice.choice(sorted(before.keys() - {"games.db-progress"}))
        content = bytearray(before[name])
        at = dice.choice([at for at, byte in enumerate(content) if byte and at >= 100])
        content[at : at + 4] = dice.randbytes(4)
        lay_out(paths.state_dir, {**before, name: content})
        with Box(paths) as box:
            box.play(ASSIST_RAISED)
        with Box(paths) as box:
            assert (box.unfinished, box.log(1)) == (ASSIST_RAISED, tuple(log(ALIAS_WON)))
    assert "Traceback" not in capsys.readouterr().err


def test_damage_met_in_play_is_told_of_at_every_start_until_it_has_been_seen(paths):
    save(paths, ALIAS_WON)
    copy_first_game(paths, 100)
    save(paths, ALIAS_RUNNING)
    wipe_the_presses_of_game_1(paths)
    with Box(paths) as box:
        assert box.set_aside is None
        box.keep(SettingChosen("volume", "loud"))
        assert (box.log(1), box.history().total) == (tuple(log(ALIAS_WON)), 101)
    aside = StoreSetAside(str(paths.state_dir / "games.db.damaged-1"))
    assert (box.told[0], box.reports) == (aside, [])
    with Box(paths) as box:
        assert (box.unfinished, box.settings.volume) == (ALIAS_RUNNING, "loud")
        assert (box.set_aside, box.told) == (aside, [])
        box.keep(SetAsideSeen())
    with Box(paths) as box:
        assert box.set_aside is None


@pytest.mark.parametrize("power_cut", [False, True])
def test_a_newer_versions_store_is_left_byte_for_byte(paths, power_cut):
    save(paths, ALIAS_RUNNING)
    with closing(sqlite3.connect(store_file(paths))) as db:
        db.execute("PRAGMA user_version = 99")
        only_in_the_wal = files(paths.state_dir)
    before = only_in_the_wal if power_cut else files(paths.state_dir)
    lay_out(paths.state_dir, before)
    paths.config.write_text('language = "fi"')
    with Box(paths) as box:
        assert (box.too_new, box.unfinished, box.set_aside) == (True, None, None)
        assert box.settings.language == "fi"
        box.play(ASSIST_RAISED)
        assert box.history().total == 0
    assert len(box.reports) == 1
    assert "newer" in box.reports[0]
    assert files(paths.state_dir) == before


@contextmanager
def full_disk(room=0):
    """The kernel lets no file be written beyond that many bytes, even root's."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("has_a_store", [False, True])
def test_a_full_disk_is_reported_once_and_nothing_is_lost(
    paths, monkeypatch, quick_recovery, has_a_store
):
    monkeypatch.setattr(store, "RETRY_SECONDS", 0.01)
    if has_a_store:
        save(paths, ASSIST_RAISED)
    with full_disk():
        box = Box(paths)
        for game in (ALIAS_WON, ALIAS_RUNNING):
            box.play(game)
            assert box.history().total == has_a_store
    with box:
        assert box.unfinished == (ASSIST_RAISED if has_a_store else None)
        assert "games.db cannot be used" in box.next_report()
        assert box.next_report() is None  # with no further press to wake it
    assert len(box.reports) == 2
    with Box(paths) as box:
        assert (box.unfinished, box.set_aside) == (ALIAS_RUNNING, None)
        assert box.history().total == 2 + has_a_store


def test_a_disk_that_fills_in_the_middle_of_a_game(paths, quick_recovery):
    steps = list(journal_items(ALIAS_RUNNING))
    with Box(paths) as box:
        box.keep_all(steps[:4])
        box.settle()
        with full_disk():
            box.keep_all(steps[4:8])
            box.settle()
        box.keep_all(steps[8:])
    assert [cause is None for cause in box.reports] == [False, True]
    with Box(paths) as box:
        assert (box.unfinished, box.history().total) == (ALIAS_RUNNING, 1)


def test_a_save_that_failed_is_tried_again_by_the_clock(paths, monkeypatch):
    monkeypatch.setattr(store, "RETRY_SECONDS", 0.01)
    with Box(paths) as box:
        box.settle()
        with full_disk():
            box.play(ALIAS_RUNNING)
            box.settle()
            time.sleep(0.1)  # lets the save that follows the answer fail too
        give_up = time.monotonic() + PATIENCE
        while not archive.history(paths).games and time.monotonic() < give_up:
            time.sleep(0.01)
        assert archive.game(paths, None).record == ALIAS_RUNNING


def test_a_nearly_full_disk_gives_no_warning_while_every_write_fits(paths):
    with Box(paths) as box:
        box.play(ALIAS_RUNNING)
        box.settle()
        with full_disk(room=store_file(paths).stat().st_size):  # the WAL fills this in ten writes
            for second in range(21, 81):
                box.keep(TimeReached(1, 1000 * second))
                box.settle()
            assert archive.game(paths, None).record.until == 80_000
    assert box.reports == []


def test_a_disk_that_takes_only_some_writes_gives_one_steady_warning(paths, monkeypatch):
    now = 0
    monkeypatch.setattr(time, "monotonic_ns", lambda: now * 10**9)
    with Box(paths) as box:
        box.play(ALIAS_RUNNING)
        for now in range(21, 202):
            box.settle()
            with full_disk() if now % 20 == 1 else nullcontext():
                box.keep(TimeReached(1, 1000 * now))
                box.settle()
        box.settle()
        now += 59
        box.settle()
        assert [cause is None for cause in box.reports] == [False]
        now += 1
        box.settle()
        assert [cause is None for cause in box.reports] == [False, True]


@pytest.mark.parametrize("failures", [1, 2])
def test_a_read_error_at_the_start_writes_over_nothing(paths, monkeypatch, failures):
    paths.config.write_text('language = "fi"')
    with Box(paths) as box:
        box.play(ALIAS_RUNNING)
        box.keep_all([SettingChosen("volume", "loud"), SettingChosen("language", "sv")])
    snapshot, errors = database.snapshot, [OSError(errno.EIO, "I/O error")] * failures

    def failing(*how):
        if errors:
            raise errors.pop()
        return snapshot(*how)

    monkeypatch.setattr(database, "snapshot", failing)
    with Box(paths) as box:
        assert box.unfinished == (ALIAS_RUNNING if failures == 1 else None)
        box.keep(SettingChosen("strip.brightness", 80))
    with Box(paths) as box:
        got = box.settings
        assert (got.volume, got.language, got.strip.brightness) == ("loud", "sv", 80)
        assert (box.unfinished, box.set_aside) == (ALIAS_RUNNING, None)


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid() == 0, reason="root writes anywhere")
def test_a_read_only_folder_still_offers_its_game(paths, unplugged):
    lay_out(paths.state_dir, unplugged)
    for path in (*paths.state_dir.iterdir(), paths.state_dir):
        path.chmod(0o555)
    with Box(paths) as box:
        assert box.unfinished == ALIAS_RUNNING
        assert box.next_report()  # before anything is lost by it
        box.play(ASSIST_RAISED)
        assert box.history().total == 2
    paths.state_dir.chmod(0o755)
    assert [cause is None for cause in box.reports] == [False]
    assert files(paths.state_dir) == unplugged


def test_a_folder_that_cannot_be_made_yet(paths, tmp_path, quick_recovery):
    (tmp_path / "in the way").touch()
    paths = replace(paths, state_dir=tmp_path / "in the way" / "state ?#%41")
    with Box(paths) as box:
        box.play(ALIAS_RUNNING)
        assert box.next_report()
        (tmp_path / "in the way").unlink()
    assert box.reports[1:] == [None]
    with Box(paths) as box:
        assert box.unfinished == ALIAS_RUNNING


def test_a_folder_that_is_removed_in_play_is_made_again(paths):
    steps = list(journal_items(ALIAS_RUNNING))
    with Box(paths) as box:
        box.keep_all(steps[:5])
        box.settle()
        shutil.rmtree(paths.state_dir)
        box.keep_all(steps[5:])
    with Box(paths) as box:
        assert box.unfinished == ALIAS_RUNNING


def test_damage_that_nobody_has_met_is_found_and_repaired_while_the_box_idles(paths, monkeypatch):
    save(paths, ALIAS_WON, ALIAS_WON, ALIAS_WON)
    sql(paths, "UPDATE results SET won = 1 - won WHERE game = 1")
    monkeypatch.setattr(second_copy, "REST_SECONDS", 0)
    with Box(paths) as box:
        give_up = time.monotonic() + PATIENCE
        while not box.told and time.monotonic() < give_up:
            time.sleep(0.01)
        assert (box.told[0].lost, box.told[0].lost_after) == ((), None)
        assert [each.won for each in box.history().tallies] == [{"alias": 3}, {"alias": 0}]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such modes")
@pytest.mark.parametrize("before", ["nothing", "an older store", "other files"])
def test_the_folder_and_its_files_are_private(paths, before):
    if before != "nothing":
        save(paths, ALIAS_WON)
        for path in (*paths.state_dir.iterdir(), paths.state_dir):
            path.chmod(0o755)
    if before == "other files":
        (paths.state_dir / "letter.txt").touch()
    with Box(paths) as box:
        box.play(ALIAS_WON)
        box.settle()
        second_copy.update(paths.state_dir)
        box.play(ALIAS_RUNNING)
        box.settle()
        own = list(paths.state_dir.glob("games.db*"))
        assert [path.stat().st_mode & 0o077 for path in own] == [0] * 5
    assert paths.state_dir.stat().st_mode & 0o777 == (0o755 if before == "other files" else 0o700)


def test_a_bit_that_makes_the_store_look_read_only_is_repaired(paths):
    save(paths, ALIAS_WON)
    with store_file(paths).open("r+b") as file:
        file.seek(18)
        file.write(b"\3")
    save(paths, ALIAS_RUNNING)
    assert len(archive.history(paths).games) == 2
