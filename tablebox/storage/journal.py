"""Holds what is to be saved, and writes it to the store. Every call may wait on the disk."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import reduce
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
    SeatsLabelled,
    SetAsideSeen,
    SettingChosen,
    TimeReached,
)
from tablebox.rules.players import PlayerAdded, PlayerChange, PlayerChanged, PlayerRemoved, Players
from tablebox.rules.record import GameId, StoredGame, UnfinishedGames
from tablebox.storage import (
    bindings,
    choices,
    database,
    forgetting,
    notes,
    stored_games,
    stored_players,
)
from tablebox.storage.choices import Choices
from tablebox.storage.database import Damaged, NoRoom, StoreTrouble, TooNew, as_store_trouble
from tablebox.storage.folder_lock import FolderLock, Taken
from tablebox.storage.open_game import OpenGame

_RECENT = 5  # how many of the last games stay in memory once they are saved

T = TypeVar("T")
_Change: TypeAlias = Callable[[Choices], Choices]


class Journal:
    """The store's one writer. What it could not write goes with the next write that works."""

    def __init__(self, folder: Path) -> None:
        self.choices = Choices()
        self.bindings: Bindings = {}
        self.set_aside: Path | None = None  # a damaged file that the family has yet to hear of
        self.too_new = False
        self.unreadable_id: int | None = None  # of the game that was in play, if it cannot be read
        # If the store cannot be read, games get ids that it cannot have, and it renumbers them.
        self.next_id: GameId = stored_games.LARGEST_ID + 1
        self._folder = FolderLock(folder)
        self._db: sqlite3.Connection | None = None
        self._identity: tuple[int, int] | None = None
        self._games: dict[GameId, OpenGame] = {}  # in the order that they were last in play
        self._to_forget: list[int] = []  # the ids of games
        self._player_changes: list[PlayerChange] = []  # yet to be written
        self._order_changed = False
        self._notes: dict[str, object] = {}  # yet to be written
        self._choices_saved: Choices | None = None
        # Until the stored choices have been read, changes are also kept here to be made to them.
        self._early_changes: list[_Change] | None = []
        self._may_renew = True

    def recall(self) -> list[StoredGame]:
        """Takes the folder, and returns the game before and the game in play. Raises Taken."""
        folder = self._folder.path
        try:
            with as_store_trouble():
                self._folder.hold()
                with suppress(OSError):  # a read-only disk still has a game to offer
                    database.finish_renewal(folder)
                try:
                    return self._recall()
                except StoreTrouble:
                    pass  # a card can fail one read, and then give the next
                try:
                    return self._recall()
                except Damaged:
                    self._note_set_aside(database.renew(folder))
                    return self._recall()
        except Taken:
            raise
        except StoreTrouble as trouble:
            self.too_new = isinstance(trouble, TooNew)
            return []  # the first `save` meets the same trouble, and tells of it

    def _recall(self) -> list[StoredGame]:
        def look(db: sqlite3.Connection) -> tuple[Choices, dict[int, StoredGame | None], object]:
            self.bindings, self.next_id = bindings.load(db), stored_games.unused_id(db)
            games = {each: stored_games.readable(db, each) for each in stored_games.last_ids(db)}
            return choices.load(db), games, notes.read(db, notes.UNSEEN_DAMAGE)

        folder = self._folder.path
        self.choices, games, unseen = database.read(folder, look)
        self._choices_saved, self._early_changes = self.choices, None
        self._identity = database.identity(folder)
        if isinstance(unseen, str) and not self.set_aside:
            self.set_aside = folder / unseen
        with suppress(OSError):
            self._set_aside_lost_wal()
        if games and games[in_play := list(games)[-1]] is None:
            self.unreadable_id = in_play
            return []  # or the game before would pass for the one in play
        stored = [game for game in games.values() if game]
        self._games = {each.record.id: OpenGame.resumed(each) for each in stored}
        return stored

    def stored_id(self, game_id: GameId) -> int:
        """The id that a game has in the store, or 0 if it has not been written yet."""
        return self._games[game_id].id if game_id in self._games else 0

    def take(self, item: JournalItem) -> None:
        """Holds an item for the next `save`. One about a game that was deleted is dropped."""
        games = self._games
        match item:
            case GameBegun(record, labels, standing):
                games[record.id] = OpenGame(record, labels, standing, time.strftime("%Y-%m-%d"))
                self._order_changed = True
            case GameResumed(game_id) if game_id in games:
                games[game_id] = games.pop(game_id)
                self._order_changed = True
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
            case SettingChosen(key, value):
                self.change_choices(lambda before: before.with_choice(key, value))
            case ButtonsSetUp():
                self.bindings = item.bindings
                self._notes[notes.USB_BUTTONS] = bindings.as_note(self.bindings)
            case SetAsideSeen():
                self._note_set_aside(None)

    def change_choices(self, change: _Change) -> None:
        self.choices = change(self.choices)
        if self._early_changes is not None:
            self._early_changes.append(change)

    def save(self) -> None:
        """Writes all that is new in one transaction, if there is any. Raises StoreTrouble."""
        try:
            self._save()
        except NoRoom:
            self._save()  # failing closed the store, and that gave back the room of its WAL
        except Damaged:
            if not self._renew():
                raise
            self._save()

    def look(self, look: Callable[[sqlite3.Connection], T]) -> T:
        """Reads from the store, renewing it if it proves to be damaged. Raises StoreTrouble."""
        try:
            if self._db is None:
                return database.read(self._folder.path, look)
            with as_store_trouble():
                return look(self._db)
        except Damaged:
            if self._db is None or not self._renew():
                raise
        self.save()
        return self.look(look)

    def players(self) -> Players:
        """The stored players, with the changes that could not be saved yet. Raises StoreTrouble."""
        stored = replace(
            self.look(stored_players.load), last_seated=self.look(stored_games.last_seated)
        )
        return reduce(Players.after, self._player_changes, stored)

    def drop_deleted_games(self, db: sqlite3.Connection) -> GamesDeleted:
        """Drops the games that have been deleted, or will be by the next `save`."""
        deleted = frozenset(
            game_id
            for game_id, game in self._games.items()
            if game.id in self._to_forget or forgetting.is_forgotten(db, game.id)
        )
        self._games = {key: game for key, game in self._games.items() if key not in deleted}
        return GamesDeleted(deleted)

    def hold_unfinished(self, stored: UnfinishedGames) -> UnfinishedGames:
        """Holds each kind's last game, and returns those that are unfinished, saved or not."""
        found = {each.facts.id: each for each in stored.games.values()}
        for game_id, each in found.items():
            if game_id not in self._to_forget and all(
                x.id != game_id for x in self._games.values()
            ):
                self._games = {game_id: OpenGame.resumed(each), **self._games}
        games = {}
        for name, game in self._last_of_each_kind.items():
            facts, record = game.as_if_stored()
            if game.id in found and not game.has_news:
                facts = found[game.id].facts  # these have the players too
            if not facts.standing.is_finished:
                games[name] = StoredGame(facts, record)
        return UnfinishedGames(games)

    @property
    def _last_of_each_kind(self) -> dict[str, OpenGame]:
        return {game.record.kind.name: game for game in self._games.values()}

    def wipe_removed_names(self) -> None:
        """Does so if a removal has left it to be done. After a failure it is still to be done."""
        if self._db is not None:
            with suppress(sqlite3.Error):
                stored_players.wipe(self._db)

    def close(self) -> None:
        self._disconnect()
        self._folder.release()

    def _save(self) -> None:
        try:
            with as_store_trouble():
                db = self._connection()
                self._catch_up_on_choices(db)
                if self._has_news:
                    with db:
                        db.execute("BEGIN IMMEDIATE")
                        self._write(db)
        except Exception:
            # A connection that began on a read-only disk stays read-only, so begin afresh.
            self._disconnect()
            raise
        for game in self._games.values():
            game.mark_saved()
        held = {*list(self._games.values())[-_RECENT:], *self._last_of_each_kind.values()}
        self._games = {key: game for key, game in self._games.items() if game in held}
        self._to_forget.clear()
        self._notes.clear()
        self._player_changes.clear()
        self._order_changed = False
        self._choices_saved = self.choices

    @property
    def _has_news(self) -> bool:
        games = self._order_changed or any(game.has_news for game in self._games.values())
        return (
            games
            or bool(self._notes or self._to_forget or self._player_changes)
            or self.choices != self._choices_saved
        )

    def _write(self, db: sqlite3.Connection) -> None:
        for game_id in self._to_forget:
            forgetting.forget(db, game_id)
        if self._player_changes:
            stored_players.apply(db, self._player_changes)
        # A write that failed may have given a game an id that the store does not know to be taken.
        for game in sorted(self._games.values(), key=lambda game: (not game.id, game.record.id)):
            if game.has_news:
                game.write(db)
        if self._order_changed:
            ids = [self.unreadable_id, *(game.id for game in self._games.values())]
            self._notes[notes.LAST_GAMES] = stored_games.last_ids_note(db, filter(None, ids))
            self._notes |= {
                notes.last_of(name): game.id for name, game in self._last_of_each_kind.items()
            }
        for name, value in self._notes.items():
            notes.write(db, name, value)
        if self.choices != self._choices_saved:
            self._choices_saved = None  # a commit that fails may still have reached the disk
            choices.save(db, self.choices)

    def _catch_up_on_choices(self, db: sqlite3.Connection) -> None:
        """Reads the stored choices if the start could not, so that they are not written over."""
        if self._early_changes is not None:
            self.choices = self._choices_saved = choices.load(db)
            for change in self._early_changes:
                self.choices = change(self.choices)
            self._early_changes = None

    def _connection(self) -> sqlite3.Connection:
        folder = self._folder.path
        if database.identity(folder) != self._identity:
            # SQLite would go on writing to a file that has been removed.
            self._begin_again(keep_ids=False)
        if self._db is None:
            self._folder.hold()
            database.finish_renewal(folder)
            if not self.too_new:
                self._set_aside_lost_wal()
            self._db = database.open_to_write(folder)
            self._identity = database.identity(folder)
        return self._db

    def _set_aside_lost_wal(self) -> None:
        if database.wal_is_lost(self._folder.path):
            self._note_set_aside(database.set_aside(self._folder.path, only_wal=True))

    def _note_set_aside(self, path: Path | None) -> None:
        self.set_aside = path
        self._notes[notes.UNSEEN_DAMAGE] = path.name if path else None

    def _renew(self) -> bool:
        """Replaces the damaged store, and returns whether it did.

        It does so only once in a run, or a dying card would fill up with stores set aside.
        """
        if not self._may_renew:
            return False
        self._disconnect()
        with as_store_trouble():
            self._note_set_aside(database.renew(self._folder.path))
            self._may_renew = False
            self._begin_again(keep_ids=True)
            self._identity = database.identity(self._folder.path)
        return True

    def _begin_again(self, *, keep_ids: bool) -> None:
        """Has the next `save` write everything that is held, since the store is another file."""
        self._disconnect()
        self._identity = self._choices_saved = None
        if self.bindings:
            self._notes[notes.USB_BUTTONS] = bindings.as_note(self.bindings)
        self._order_changed = bool(self._games or self._to_forget)
        if not keep_ids:
            self._to_forget.clear()
            self.unreadable_id = None
        for game in self._games.values():
            game.mark_unsaved()
            game.id = game.id if keep_ids else 0

    def _disconnect(self) -> None:
        if self._db is not None:
            with suppress(sqlite3.Error):
                self._db.close()
            self._db = None
