"""Holds what is to be saved, and writes it to the store. Every call may wait on the disk."""

import sqlite3
import threading
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial, reduce
from pathlib import Path
from typing import TypeAlias, TypeVar

from tablebox.box.buttons import Bindings
from tablebox.box.effects import (
    ButtonsSetUp,
    EntryMade,
    GameBegun,
    GameDeleted,
    GameResumed,
    GamesDeleted,
    JournalItem,
    LessonsLearnt,
    SeatsLabelled,
    SetAsideSeen,
    SettingChosen,
    StoreSetAside,
    TimeReached,
)
from tablebox.rules.players import PlayerAdded, PlayerChange, PlayerChanged, PlayerRemoved, Players
from tablebox.rules.record import GameId, StoredGame, UnfinishedGames
from tablebox.storage import (
    checksums,
    choices,
    database,
    notes,
    progress,
    repair,
    state_folder,
    stored_games,
    stored_players,
)
from tablebox.storage.choices import Choices
from tablebox.storage.open_game import OpenGame
from tablebox.storage.state_folder import STORE, FolderLock
from tablebox.storage.trouble import Damaged, NoRoom, StoreTrouble, Taken, TooNew, as_store_trouble

WAIT_FOR_A_COMMAND = 1.0  # seconds; one that changes the store holds the folder while it copies
_RECENT = 5  # how many of the last games stay in memory once they are saved

T = TypeVar("T")
_Change: TypeAlias = Callable[[Choices], Choices]


class Journal:
    """The box's one writer. What it could not write goes with the next write that works."""

    def __init__(self, folder: Path) -> None:
        self.choices = Choices()
        self.bindings: Bindings = {}
        self.learnt = frozenset[str]()
        self.players = Players()  # as they were last read, with the changes since
        self.set_aside: StoreSetAside | None = None  # damage that the family has yet to hear of
        self.too_new = self.last_game_is_unreadable = False
        # If the store cannot be read, games get ids that it cannot have, and it renumbers them.
        self.next_id: GameId = stored_games.LARGEST_ID + 1
        self.needs_copying = False  # whether the second copy lacks more than the game in play
        self.files_in_use = threading.Lock()  # by whoever makes that copy

        self._folder = FolderLock(folder)
        self._db: sqlite3.Connection | None = None
        self._identity: tuple[int, int] | None = None
        self._was_recalled = self._knows_players = False
        self._may_repair = True
        self._games: dict[GameId, OpenGame] = {}  # in the order that they were last in play
        # What is yet to be written, besides the games' own news:
        self._came_into_play: set[OpenGame] = set()
        self._to_forget: list[int] = []
        self._player_changes: list[PlayerChange] = []
        self._choice_changes: list[_Change] = []
        self._writes: list[Callable[[sqlite3.Connection], None]] = []

    def recall(self) -> list[StoredGame]:
        """Takes the folder, and returns the game before and the game in play. Raises Taken."""
        folder = self._folder.path
        try:
            with as_store_trouble():
                self._folder.hold(WAIT_FOR_A_COMMAND)
                if not database.is_current(folder):
                    # Or it would be upgraded twice. A read-only disk still has a game to offer.
                    with suppress(StoreTrouble), as_store_trouble():
                        database.open_to_write(folder).close()
                with suppress(StoreTrouble):  # a card can fail one read, and then give the next
                    return database.read(folder, self._recall)
                with suppress(Damaged):
                    return database.read(folder, self._recall)
                with suppress(StoreTrouble):
                    repair.repair(folder)
                    return database.read(folder, self._recall)
                with repair.repaired(folder) as (db, _):  # the card takes no writes just now
                    return self._recall(db)
        except Taken:
            raise
        except StoreTrouble as trouble:
            self.too_new = isinstance(trouble, TooNew)
            return []  # the first `save` meets the same trouble, and tells of it

    def _recall(self, db: sqlite3.Connection) -> list[StoredGame]:
        folder = self._folder.path
        last = [stored_games.readable(db, each) for each in stored_games.last_ids(db)]
        self.choices, self.players = choices.load(db), stored_players.load(db)
        self.bindings, self.set_aside = notes.read_bindings(db), notes.read_damage(db, folder)
        self.learnt = notes.read_lessons(db)
        self.next_id = stored_games.unused_id(db)
        checksums.check(db, self.next_id - 1)  # or the newest game could be missing unnoticed
        self._identity, self._was_recalled = state_folder.identity(folder / STORE), True
        self.last_game_is_unreadable = last[-1:] == [None]
        # The game before must not pass for the one in play.
        games = [] if self.last_game_is_unreadable else list(filter(None, last))
        self._games = {each.record.id: OpenGame.resumed(each) for each in games}
        return games

    def take(self, item: JournalItem) -> None:
        """Holds an item for the next `save`. One about a game that was deleted is dropped."""
        games = self._games
        match item:
            case GameBegun(record, labels, standing):
                self._put_in_play(OpenGame(record, labels, standing, time.strftime("%Y-%m-%d")))
            case GameResumed(game_id) if game_id in games:
                self._put_in_play(games[game_id])
            case GameDeleted(game_id):
                self._to_forget.append(game_id)
                if game_id in games and not games[game_id].id:
                    games[game_id].id = game_id
            case EntryMade(game_id, entry, standing) if game_id in games:
                games[game_id].enter(entry, standing)
            case TimeReached(game_id, at, standing) if game_id in games:
                games[game_id].note(at, standing)
            case SeatsLabelled(game_id, labels) if game_id in games:
                games[game_id].label(labels)
            case PlayerAdded() | PlayerChanged() | PlayerRemoved():
                self._player_changes.append(item)
                self.players = self.players.after(item)
            case SettingChosen(key, value):
                self.change_choices(lambda before: before.with_choice(key, value))
            case ButtonsSetUp(bindings):
                self.bindings = bindings
                self._writes.append(partial(notes.write_bindings, bindings=bindings))
            case LessonsLearnt(names):
                self.learnt = names
                self._writes.append(partial(notes.write_lessons, names=names))
            case SetAsideSeen():
                self.set_aside = None
                self._writes.append(partial(notes.write_damage, damage=None))

    def _put_in_play(self, game: OpenGame) -> None:
        left = list(self._games.values())[-1:]
        # A game that was finished has been copied then, unless it was a plain timer.
        self.needs_copying |= bool(game.id) or any(x.has_begun and not _has_ended(x) for x in left)
        self._games.pop(game.record.id, None)
        self._games[game.record.id] = game
        self._came_into_play.add(game)
        game.was_in_play = True

    def change_choices(self, change: _Change) -> None:
        """The change is made to the stored choices too, which the start may have failed to read."""
        self.choices = change(self.choices)
        self._choice_changes.append(change)

    def add_members(self, names: Collection[str]) -> None:
        """Makes players of the names that stand for none yet, unless the players are unknown."""
        for name in names if self._was_recalled or self._knows_players else ():
            if added := self.players.addition_of(name):
                self.take(added)

    def drop_former_names(self, in_file: Collection[str]) -> None:
        self._writes.append(partial(stored_players.drop_former_names, in_file=in_file))

    def save(self) -> None:
        """Writes all that is new in one transaction, if there is any. Raises StoreTrouble."""
        try:
            self._save()
        except NoRoom:
            self._save()  # failing closed the store, and that gave back the room of its WAL
        except Damaged:
            if not self.repair():
                raise
            self._save()

    def look(self, look: Callable[[sqlite3.Connection], T]) -> T:
        """Reads from the store, repairing it if it proves to be damaged. Raises StoreTrouble."""
        try:
            if self._db is None:
                return database.read(self._folder.path, look)
            with as_store_trouble(), self._db:
                self._db.execute("BEGIN")  # or a command could come between a row and its checksum
                return look(self._db)
        except Damaged:
            if self._db is None or not self.repair():
                raise
        self.save()
        return self.look(look)

    def read_players(self, db: sqlite3.Connection) -> None:
        """Brings `players` up to date, with the changes that could not be saved yet."""
        checksums.check(db, checksums.SHARED)
        stored = replace(stored_players.load(db), last_seated=stored_games.last_seated(db))
        self.players = reduce(Players.after, self._player_changes, stored)
        self._knows_players = True

    def stored_id(self, game_id: GameId) -> int:
        """The id that a game has in the store, or 0 if it has not been written yet."""
        return self._games[game_id].id if game_id in self._games else 0

    def drop_deleted_games(self, db: sqlite3.Connection) -> GamesDeleted:
        """Drops the games that have been deleted, or will be by the next `save`."""
        deleted = frozenset(
            game_id
            for game_id, game in self._games.items()
            if game.id in self._to_forget or stored_games.is_forgotten(db, game.id)
        )
        self._games = {key: game for key, game in self._games.items() if key not in deleted}
        return GamesDeleted(deleted)

    def hold_unfinished(self, stored: UnfinishedGames) -> UnfinishedGames:
        """Holds each kind's last game, and returns those that are unfinished, saved or not."""
        found = {each.facts.id: each for each in stored.games.values()}
        for game_id in found.keys() - {x.id for x in self._games.values()} - {*self._to_forget}:
            self._games = {game_id: OpenGame.resumed(found[game_id]), **self._games}
        games = {}
        for name, game in self._last_of_each_kind.items():
            facts, record = game.as_if_stored()
            if game.id in found and not game.has_news:
                facts = found[game.id].facts  # these have the players too
            if not facts.standing.is_finished:
                games[name] = StoredGame(facts, record)
        return UnfinishedGames(games)

    def repair(self) -> bool:
        """Replaces the damaged store, and returns whether it did. Raises StoreTrouble.

        It does so only once in a run, or a dying card would fill up with stores set aside.
        """
        if not self._may_repair:
            return False
        self._disconnect()
        with self.files_in_use:
            damage = repair.repair(self._folder.path)
        self._may_repair = False
        self._identity = state_folder.identity(self._folder.path / STORE)
        self._write_everything_again()
        held = {game.id for game in self._games.values()}
        lost = tuple(each for each in damage.lost if each not in held)
        has_newest = damage.lost_after and self._was_recalled and not self.set_aside
        self.set_aside = StoreSetAside(damage.path, lost, None if has_newest else damage.lost_after)
        self._writes.append(partial(notes.write_damage, damage=self.set_aside))
        return True

    @property
    def is_saving(self) -> bool:
        return self._db is not None

    def close(self) -> None:
        self._disconnect()
        self._folder.release()

    @property
    def _last_of_each_kind(self) -> dict[str, OpenGame]:
        return {game.record.kind.name: game for game in self._games.values()}

    def _save(self) -> None:
        try:
            with as_store_trouble():
                db = self._connection()
                moved = self._came_into_play
                games = [x for x in self._games.values() if x.has_news or (x.id and x in moved)]
                others = self._to_forget or self._player_changes or self._choice_changes
                if not (games or others or self._writes):
                    return
                with database.transaction(db):
                    self._write(db, games)
        except Exception:
            # A connection that began on a read-only disk stays read-only, so begin afresh.
            self._disconnect()
            raise
        self.needs_copying |= bool(others or self._writes) or any(map(_has_ended, games))
        for game in games:
            game.mark_saved()
        if games:
            progress.write(self._folder.path / STORE, games[-1].progress)
        held = {*list(self._games.values())[-_RECENT:], *self._last_of_each_kind.values()}
        self._games = {key: game for key, game in self._games.items() if game in held}
        self._came_into_play &= held - {*games}
        for done in (self._to_forget, self._player_changes, self._choice_changes, self._writes):
            done.clear()

    def _write(self, db: sqlite3.Connection, games: list[OpenGame]) -> None:
        for game_id in self._to_forget:
            stored_games.forget(db, game_id)
        if self._player_changes:
            stored_players.apply(db, self._player_changes)
        if self._choice_changes:
            checksums.check(db, checksums.SHARED)
            self.choices = reduce(
                lambda x, change: change(x), self._choice_changes, choices.load(db)
            )
            choices.save(db, self.choices, stored_players.load(db))
        for write in self._writes:
            write(db)
        # A write that failed may have given a game an id that the store does not know to be taken.
        for game in sorted(games, key=lambda game: (not game.id, game.record.id)):
            game.write(db)
        for game in games:
            if game in self._came_into_play:
                stored_games.mark_in_play(db, game.id)

    def _connection(self) -> sqlite3.Connection:
        path = self._folder.path / STORE
        # SQLite would go on writing to a file that has been removed.
        if state_folder.identity(path) != self._identity:
            self._disconnect()
        if self._db is None:
            self._folder.hold()
            with self.files_in_use:
                was_there = state_folder.identity(path)
                self._db = database.open_to_write(self._folder.path)
            if self._identity not in (None, was_there):
                self._to_forget.clear()
                for game in self._games.values():
                    game.id = 0
                self._write_everything_again()
            self._identity, self.needs_copying = state_folder.identity(path), True
        return self._db

    def _write_everything_again(self) -> None:
        """Has the next `save` write all that is held, since the store is another file."""
        if self._was_recalled:
            held = self.choices
            self._choice_changes = [lambda _: held]
        if self.bindings:
            self.take(ButtonsSetUp(self.bindings))
        if self.learnt:
            self.take(LessonsLearnt(self.learnt))
        self._came_into_play = {x for x in self._games.values() if x.was_in_play or not x.id}
        for game in self._games.values():
            game.mark_unsaved()

    def _disconnect(self) -> None:
        if self._db is not None:
            with suppress(sqlite3.Error):
                self._db.close()
            progress.remove(self._folder.path / STORE)  # closing has emptied the WAL
            self._db = None


def _has_ended(game: OpenGame) -> bool:
    """A plain timer counts as finished whenever it stands still, which is no end to a game."""
    return game.standing.is_finished and bool(game.standing.scores)
