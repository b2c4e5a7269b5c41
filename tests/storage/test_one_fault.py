"""One fault costs only itself: seeded damage to each row and column, and to the file's pages."""

import random
import sqlite3
from contextlib import closing
from itertools import cycle, islice

import pytest

from tablebox.box.effects import (
    GameDeleted,
    GameResumed,
    LogRequest,
    SetAsideSeen,
    SettingChosen,
)
from tablebox.rules.players import PlayerAdded, Players
from tablebox.show.language import Language
from tablebox.storage import database, stored_games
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
    save,
    sql,
    store_file,
    wipe_the_presses_of_game_1,
)

say = Language("en", {}).say
GAMES = (ALIAS_WON, ASSIST_WON, ASSIST_RAISED, ALIAS_RUNNING)
ODD_VALUES = (-1, 0, 1, 2, 3, 4, 5, 99, 2**63 - 1, 1.5, "", "chess", "[]", "{}", "null", b"\xff")


def fill(paths, games):
    paths.config.write_text('language = "fi"')
    with Box(paths) as box:
        box.keep_all([SettingChosen("volume", "loud"), SettingChosen("language", "sv")])
        box.keep(PlayerAdded(Players().new("Aino")))
        for game in games:
            box.play(game, {1: "Ketut", 2: "Aino"})
        box.keep(GameDeleted(999))
    return files(paths.state_dir)


def readable_games(paths):
    """By id, each game's result and record. Feats may stray between games, and are left out."""

    def look(db):
        stored = (stored_games.readable(db, game.id) for game in stored_games.history(db).games)
        return {
            each.facts.id: (each.record, each.facts.labels, each.facts.standing.scores)
            for each in stored
            if each
        }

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
                garbled = bytearray(str(row[column]).encode())
                garbled[dice.randrange(len(garbled))] ^= 1 << dice.randrange(8)
                yield table, owner, update.format("CAST(? AS TEXT)"), [bytes(garbled), *key]


def test_damage_to_any_one_row_costs_no_other_game(paths, capsys, damage_seed):
    healthy = fill(paths, GAMES)
    before = readable_games(paths)
    with closing(sqlite3.connect(store_file(paths))) as db:
        faults = list(row_faults(db, random.Random(damage_seed)))
    done = 0
    for table, owner, *fault in faults:
        lay_out(paths.state_dir, healthy)
        with closing(sqlite3.connect(store_file(paths), isolation_level=None)) as db:
            try:
                db.execute(*fault)
            except sqlite3.IntegrityError:
                continue  # another row has that key
        done += 1
        with Box(paths) as box:
            box.history()
            box.log(owner or 1)
            box.play(ASSIST_WON)
        assert (box.set_aside, box.told, box.reports) == (None, [], []), fault
        if owner == len(GAMES):
            assert box.unfinished != ASSIST_RAISED, fault
        elif table != "notes":
            assert box.unfinished == ALIAS_RUNNING, fault
        if table != "settings":
            assert (box.settings.volume, box.settings.language) == ("loud", "sv"), fault
        after = readable_games(paths)
        assert all(after.get(each) == before[each] for each in before if each != owner), fault
        with Box(paths) as box:
            assert box.last_games[-1] == ASSIST_WON, fault
    assert "Traceback" not in capsys.readouterr().err
    assert done > 250
    print(f"{done} rows damaged, and no other game lost")


PAGE_FAULTS = {
    "a page of zeros": lambda dice: (0, bytes(4096)),
    "a page of noise": lambda dice: (0, dice.randbytes(4096)),
    "a sector of noise": lambda dice: (512 * dice.randrange(8), dice.randbytes(512)),
    "a byte of the page's header": lambda dice: (dice.randrange(12), dice.randbytes(1)),
}


@pytest.mark.parametrize("kind", PAGE_FAULTS)
def test_damage_to_any_one_page_costs_only_the_games_on_it(paths, capsys, damage_seed, kind):
    healthy = fill(paths, islice(cycle(GAMES), 100))["games.db"]
    before, dice, kept = readable_games(paths), random.Random(damage_seed), []
    for page in range(0, len(healthy), 4096):
        at, noise = PAGE_FAULTS[kind](dice)
        content = bytearray(healthy)
        content[page + at : page + at + len(noise)] = noise
        lay_out(paths.state_dir, {"games.db": content})
        with Box(paths) as box:
            box.history()
            for game_id in before:
                box.log(game_id)
            box.keep(SetAsideSeen())
            box.play(ASSIST_RAISED)
        with Box(paths) as box:
            assert box.unfinished == ASSIST_RAISED, page
        after = readable_games(paths)
        kept.append(sum(after.get(each) == before[each] for each in before))
    assert "Traceback" not in capsys.readouterr().err
    print(f"{kind}, in each of {len(kept)}: {sum(kept) / len(kept):.1f} % kept, least {min(kept)}")
    # No page holds parts of more than 30 of these games.
    assert min(kept) >= 70


def test_a_page_on_which_sqlite_silently_misses_rows_is_rescued(paths):
    save(paths, *GAMES)
    content = bytearray(store_file(paths).read_bytes())
    at = 4096 + 8  # where the page of games lists its rows, two bytes for each
    content[at : at + 8] = content[at + 6 : at + 8] + content[at : at + 6]
    store_file(paths).write_bytes(content)
    with Box(paths) as box:
        assert (box.unfinished, len(box.history().games)) == (ALIAS_RUNNING, len(GAMES))
        assert box.set_aside


def test_an_unreadable_game_before_is_passed_over(paths):
    save(paths, ASSIST_RAISED, ALIAS_WON, ALIAS_RUNNING)
    sql(paths, "UPDATE games SET rules = '' WHERE id = 2")
    with Box(paths) as box:
        assert box.last_games == [ALIAS_RUNNING]
        box.play(ASSIST_WON)
        box.keep(GameResumed(3))
    with Box(paths) as box:
        assert box.last_games == [ASSIST_WON, ALIAS_RUNNING]


@pytest.mark.parametrize("fault", ["UPDATE games SET game = 'chess'", "DELETE FROM games"])
def test_an_older_game_never_passes_for_an_unreadable_one(paths, fault):
    save(paths, ASSIST_RAISED, ALIAS_RUNNING)
    sql(paths, f"{fault} WHERE id = 2")
    for _ in range(2):
        with Box(paths) as box:
            assert (box.last_games, box.last_game_is_unreadable) == ([], True)
    with Box(paths) as box:
        box.play(ALIAS_WON)
        box.keep(GameDeleted(box.next_game_id - 1))
    with Box(paths) as box:
        assert (box.last_games, box.last_game_is_unreadable) == ([], True)


def test_a_garbled_row_of_choices_is_kept_and_costs_not_the_other(paths):
    fill(paths, ())
    sql(paths, "UPDATE settings SET keys = 'garbled' WHERE source = 'file'")
    for _ in range(2):
        with Box(paths) as box:
            assert box.settings.language == "sv"
    with closing(sqlite3.connect(store_file(paths))) as db:
        assert ("garbled",) in db.execute("SELECT keys FROM settings").fetchall()


def test_the_box_says_which_game_it_cannot_read(paths, tmp_path):
    save(paths, ALIAS_WON, ALIAS_WON, ALIAS_RUNNING)
    sql(paths, "UPDATE games SET game = 'chess' WHERE id = 3; DELETE FROM entries WHERE game = 1")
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
