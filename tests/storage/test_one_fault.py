"""One fault costs only itself: seeded damage to each row and column, and to the file's pages."""

import random
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import pytest

from tablebox.box.buttons import UsbButton
from tablebox.box.effects import (
    ButtonsSetUp,
    GameDeleted,
    GameResumed,
    LogRequest,
    SettingChosen,
)
from tablebox.presses import Button
from tablebox.rules.players import PlayerAdded, PlayerChanged, Players
from tablebox.show.language import Language
from tablebox.storage import database, history, stored_games
from tests.rig import rig
from tests.storage.playing import (
    ALIAS_RUNNING,
    ALIAS_WON,
    ASSIST_RAISED,
    ASSIST_WON,
    Box,
    answered,
    copy_first_game,
    files,
    lay_out,
    rewrite,
    save,
    store_file,
    wipe_the_presses_of_game_1,
)

say = Language("en", {}).say
GAMES = (ALIAS_WON, ASSIST_WON, ASSIST_RAISED, ALIAS_RUNNING)
OLD_STORE = Path(__file__).with_name("formats") / "3-all-games" / "games.db"
ODD_VALUES = (-1, 0, 1, 2, 3, 4, 5, 99, 2**63 - 1, 1.5, "", "chess", "[]", "{}", "null", b"\xff")


def fill(paths, games):
    paths.config.write_text('language = "fi"\nseats.3.name = "Bo"')
    with Box(paths) as box:
        box.keep_all([SettingChosen("volume", "loud"), SettingChosen("language", "sv")])
        box.keep_all([PlayerAdded(Players().new("Bo")), PlayerChanged(1, "name", "Aino")])
        box.keep(ButtonsSetUp({UsbButton("a pad", "1", "288"): Button.YES}))
        for game in games:
            box.play(game, {1: "Ketut", 2: "Aino"})
        box.play(ALIAS_WON)
        box.keep(GameDeleted(box.next_game_id - 1))
    return files(paths.state_dir)


def readable_games(paths):
    """By id, each game's result and record."""

    def look(db):
        stored = (stored_games.readable(db, game.id) for game in history.read(db).games)
        return {each.facts.id: each for each in stored if each}

    return database.read(paths.state_dir, look)


def row_faults(db, dice):
    """Yields the table, the game that the row belongs to, and SQL with its values."""
    tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
    for table in tables:
        info = db.execute(f"PRAGMA table_info({table})").fetchall()
        columns, keys = [each[1] for each in info], [each[1] for each in info if each[5]]
        rows = [
            dict(zip(columns, row, strict=True)) for row in db.execute(f"SELECT * FROM {table}")
        ]
        assert rows, f"nothing to damage in {table}"
        dice.shuffle(rows)
        # One press stands for the others of its game.
        for row in {row["game"]: row for row in rows}.values() if table == "entries" else rows:
            owner = row.get("id" if table == "games" else "game")
            key = [row[name] for name in keys]
            where = " AND ".join(f"{name} = ?" for name in keys)
            yield table, owner, f"DELETE FROM {table} WHERE {where}", key
            for column in columns:
                update = f"UPDATE {table} SET {column} = {{}} WHERE {where}"
                for value in dice.sample(ODD_VALUES, 3):
                    yield table, owner, update.format("?"), [value, *key]
                garbled = bytearray(str(row[column]).encode() or b" ")
                garbled[dice.randrange(len(garbled))] ^= 1 << dice.randrange(8)
                yield table, owner, update.format("CAST(? AS TEXT)"), [bytes(garbled), *key]


def share(sample):
    """Runs a test on every nth case, and on all of them as a slow one."""
    return pytest.mark.parametrize("step", [sample, pytest.param(1, marks=pytest.mark.slow)])


def each_row_fault(paths, seed, step):
    """Makes each fault in turn in a store of four games, and yields its table, game and SQL."""
    healthy = fill(paths, GAMES)
    with closing(sqlite3.connect(store_file(paths))) as db:
        faults = list(row_faults(db, random.Random(seed)))
    assert len(faults) > 250
    for table, owner, *fault in faults[::step]:
        lay_out(paths.state_dir, healthy)
        with closing(sqlite3.connect(store_file(paths), isolation_level=None)) as db:
            try:
                db.execute(*fault)
            except sqlite3.IntegrityError:
                continue  # another row has that key
        yield table, owner, fault


@share(23)
def test_damage_to_any_one_row_is_repaired(paths, damage_seed, step, tmp_path):
    healthy = replace(paths, state_dir=tmp_path / "healthy")
    fill(healthy, GAMES)
    games = readable_games(healthy)
    for _, _, fault in each_row_fault(paths, damage_seed, step):
        save(paths)
        assert readable_games(paths) == games, fault
        with Box(paths) as box:
            assert box.unfinished == ALIAS_RUNNING, fault
            assert (box.settings.volume, box.settings.language) == ("loud", "sv"), fault
        database.check_file(store_file(paths))


@share(29)
def test_a_row_garbled_before_there_were_checksums_costs_no_other_game(
    paths, capsys, damage_seed, step
):
    paths.state_dir.mkdir()
    shutil.copyfile(OLD_STORE, store_file(paths))
    healthy, before = files(paths.state_dir), readable_games(paths)
    with closing(sqlite3.connect(store_file(paths))) as db:
        faults = list(row_faults(db, random.Random(damage_seed)))
    for _, owner, *fault in faults[:: 3 * step]:
        lay_out(paths.state_dir, healthy)
        with closing(sqlite3.connect(store_file(paths), isolation_level=None)) as db:
            try:
                db.execute(*fault)
            except sqlite3.IntegrityError:
                continue  # another row has that key
        with Box(paths) as box:
            box.history()
            box.log(owner or 1)
            box.play(ASSIST_WON)
        assert (box.set_aside, box.told, box.reports) == (None, [], []), fault
        after = readable_games(paths)
        for each in before.keys() - {owner}:
            assert after[each].record == before[each].record, fault
            assert after[each].facts.standing.scores == before[each].facts.standing.scores, fault
        with Box(paths) as box:
            assert box.last_games[-1] == ASSIST_WON, fault
    assert "Traceback" not in capsys.readouterr().err


@pytest.mark.parametrize("flips", [60, pytest.param(1500, marks=pytest.mark.slow)])
def test_no_flipped_bit_changes_the_history_without_a_word(paths, command, damage_seed, flips):
    healthy = fill(paths, islice(cycle(GAMES), 15))
    right, dice, seen = command("history", "--json"), random.Random(damage_seed), Counter()
    # Most of the file is unused zeros, so most flips go where there is something.
    used = [at for at, byte in enumerate(healthy["games.db"]) if byte]
    for flip in range(flips):
        content = bytearray(healthy["games.db"])
        at = dice.choice(used) if flip % 5 else dice.randrange(len(content))
        content[at] ^= 1 << dice.randrange(8)
        lay_out(paths.state_dir, {**healthy, "games.db": content})
        code, out, warning = command("history", "--json")
        assert (code, out) == right[:2] or (code == 2 and "newer" in warning), at
        seen["refused" if code else "noticed, and right" if warning else "harmless"] += 1
    print(dict(seen))
    assert seen["noticed, and right"] > flips / 2


PAGE_FAULTS = {
    "a page of zeros": lambda dice: (0, bytes(4096)),
    "a page of noise": lambda dice: (0, dice.randbytes(4096)),
    "a sector of noise": lambda dice: (512 * dice.randrange(8), dice.randbytes(512)),
    "a byte of the page's header": lambda dice: (dice.randrange(12), dice.randbytes(1)),
}


@share(7)
@pytest.mark.parametrize("kind", PAGE_FAULTS)
def test_damage_to_any_one_page_costs_at_most_the_game_in_play(paths, damage_seed, kind, step):
    """The copy is from before the last game, as it is while that is being played."""
    copy = fill(paths, islice(cycle(GAMES), 99))["games.db.copy"]
    save(paths, ALIAS_RUNNING)
    healthy, before = store_file(paths).read_bytes(), readable_games(paths)
    in_play, dice, lost = max(before), random.Random(damage_seed), 0
    pages = range(0, len(healthy), 4096 * step)
    for page in pages:
        at, noise = PAGE_FAULTS[kind](dice)
        content = bytearray(healthy)
        content[page + at : page + at + len(noise)] = noise
        lay_out(paths.state_dir, {"games.db": content, "games.db.copy": copy})
        save(paths)
        with Box(paths) as box:
            box.play(ASSIST_RAISED)
        after = readable_games(paths)
        assert all(after[each] == before[each] for each in before.keys() - {in_play}), page
        assert after[max(after)].record == ASSIST_RAISED, page
        if after.get(in_play) != before[in_play]:
            lost += 1
            assert in_play in box.set_aside.lost or box.set_aside.lost_after, page
    print(f"{kind}, in each of {len(pages)}: the game in play was lost {lost} times")


def test_a_page_on_which_sqlite_silently_misses_rows_is_repaired(paths):
    save(paths, *GAMES)
    content = bytearray(store_file(paths).read_bytes())
    at = 4096 + 8  # where the page of games lists its rows, two bytes for each
    content[at : at + 8] = content[at + 6 : at + 8] + content[at : at + 6]
    store_file(paths).write_bytes(content)
    with Box(paths) as box:
        assert box.unfinished == ALIAS_RUNNING
    with Box(paths) as box:
        assert (len(box.history().games), box.set_aside.lost_after) == (len(GAMES), None)


def test_an_unreadable_game_before_is_passed_over(paths):
    save(paths, ASSIST_RAISED, ALIAS_WON, ALIAS_RUNNING)
    rewrite(paths, "UPDATE games SET rules = '' WHERE id = 2")
    with Box(paths) as box:
        assert box.last_games == [ALIAS_RUNNING]
        box.play(ASSIST_WON)
        box.keep(GameResumed(3))
    with Box(paths) as box:
        assert box.last_games == [ASSIST_WON, ALIAS_RUNNING]


@pytest.mark.parametrize("fault", ["game = 'chess'", "entries = 99"])
def test_an_older_game_never_passes_for_an_unreadable_one(paths, fault):
    save(paths, ASSIST_RAISED, ALIAS_RUNNING)
    rewrite(paths, f"UPDATE games SET {fault} WHERE id = 2")
    for _ in range(2):
        with Box(paths) as box:
            assert (box.last_games, box.last_game_is_unreadable) == ([], True)
    with Box(paths) as box:
        box.play(ALIAS_WON)
        box.keep(GameDeleted(box.next_game_id - 1))
    with Box(paths) as box:
        assert (box.last_games, box.last_game_is_unreadable) == ([], True)


def test_a_garbled_row_of_choices_costs_not_the_other(paths):
    fill(paths, ())
    rewrite(paths, "UPDATE settings SET keys = 'garbled' WHERE source = 'file'")
    for _ in range(2):
        with Box(paths) as box:
            assert box.settings.language == "sv"


def test_the_box_says_which_game_it_cannot_read(paths, tmp_path):
    save(paths, ALIAS_WON, ALIAS_WON, ALIAS_RUNNING)
    rewrite(
        paths, "UPDATE games SET game = 'chess' WHERE id = 3; DELETE FROM entries WHERE game = 1"
    )
    with rig(tmp_path) as (box, _):
        assert say(box.start().scenes[-1].view.prompt) == "The last game cannot be read"
        view = answered(box.press("yes").choose("History")).scenes[-1].view
        assert list(map(say, view.instructions)) == ["Unreadable: 1"]
        ((_, line),) = answered(box.press("yes skip yes yes")).scenes[-1].view.picture.entries
        assert say(line) == "This game cannot be read"


def test_news_of_damage_waits_for_the_lobby_and_stays_until_it_is_seen(paths, tmp_path):
    save(paths, ALIAS_WON)
    copy_first_game(paths, 100)
    wipe_the_presses_of_game_1(paths)
    with rig(tmp_path) as (box, _):
        box.start("alias", 1, 2).press("1").wait(3)
        box.store.ask(LogRequest(1), lambda _: None)
        answered(box).press("yes yes yes")
        assert box.state["guessed"] == 3
        assert list(map(say, box.scenes[-1].warnings)) == ["Saved games damaged"]
    with rig(tmp_path) as (box, _):
        assert "damaged" in say(box.start().wait(300).scenes[-1].view.prompt)
        assert say(box.press("yes").scenes[-1].view.prompt) == "Shall we carry on?"
    with rig(tmp_path) as (box, _):
        assert say(box.start().scenes[-1].view.prompt) == "Shall we carry on?"


def test_damage_met_in_the_history_is_told_on_the_way_back_to_the_lobby(paths, tmp_path):
    save(paths, ALIAS_WON)
    copy_first_game(paths, 100)
    wipe_the_presses_of_game_1(paths)
    with rig(tmp_path) as (box, _):
        answered(box.start().choose("History")).press("skip yes yes yes")
        scene = answered(box).press("no no no no").scenes[-1]
        assert say(scene.view.prompt) == "A file of saved games was damaged"
        scene = box.press("yes").scenes[-1]
        assert (say(scene.view.prompt), scene.warnings) == ("What shall we play?", ())
