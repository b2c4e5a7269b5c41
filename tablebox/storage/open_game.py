"""A game that is being saved. All of it is held, so that it can be written anew after a repair."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterator, Mapping
from dataclasses import replace

from tablebox.presses import Action, Entry, Millis, Seat
from tablebox.rules.actions import TableAction
from tablebox.rules.record import GameRecord, PastGame, Standing, StoredGame
from tablebox.storage import checksums, records, results, stored_games, stored_players
from tablebox.storage.progress import Progress
from tablebox.storage.results import StoredBest


class OpenGame:
    def __init__(
        self, record: GameRecord, labels: Mapping[Seat, str], standing: Standing, date: str
    ) -> None:
        self.record = record  # as it was when it came into play
        self.id = 0  # in the store, once it has been written
        self.standing = standing
        self.was_in_play = False  # in this run
        self._date, self._labels = date, labels
        self._labels_unsaved = labels
        self._entries = list(record.entries)
        self._until = max(record.until, self._last_at)
        # A plain timer is no game until it has run. Till then its time is only being set.
        self.has_begun = bool(standing.scores) or not standing.is_finished
        self._start_unsaved()

    @staticmethod
    def resumed(stored: StoredGame) -> OpenGame:
        facts = stored.facts
        standing = replace(facts.standing, lineup=stored.record.lineup)
        game = OpenGame(stored.record, facts.labels, standing, facts.date)
        game.id, game.has_begun = facts.id, True
        game.mark_saved()
        return game

    def as_if_stored(self) -> StoredGame:
        """The game as it stands, for when the store is behind."""
        facts = PastGame(self.id, self.record.kind, self._date, self._labels, self.standing)
        record = replace(self.record, entries=tuple(self._entries), until=self._until)
        return StoredGame(facts, record)

    @property
    def has_news(self) -> bool:
        return self._is_changed and self.has_begun

    @property
    def progress(self) -> Progress:
        return Progress(self.id, len(self._entries), self._until)

    @property
    def _last_at(self) -> Millis:
        return self._entries[-1].at if self._entries else 0

    def enter(self, entry: Entry, standing: Standing) -> None:
        # The table plays an entry that is stamped in the past as if it came now. Save it so too.
        self._entries.append(replace(entry, at=max(entry.at, self._last_at)))
        self._until = max(self._until, entry.at)
        self.standing, self._is_changed = standing, True
        self.has_begun |= bool(standing.scores) or not standing.is_finished

    def note(self, at: Millis, standing: Standing | None) -> None:
        """Records that the game has lasted this long."""
        self._is_changed |= at > self._until or standing is not None
        self.standing, self._until = standing or self.standing, max(self._until, at)

    def label(self, labels: Mapping[Seat, str]) -> None:
        self._labels = {**self._labels, **labels}
        self._labels_unsaved = {**self._labels_unsaved, **labels}
        self._is_changed = True

    def mark_unsaved(self) -> None:
        """Has the next `write` write the whole game."""
        if self._entries and len(self._entries) == len(self.record.entries):
            # As it was read, it has only the line-up that it began with.
            lineup = self.record.table().game.roster.lineup
            self.standing = replace(self.standing, lineup=lineup)
        self._start_unsaved()

    def _start_unsaved(self) -> None:
        self._entries_saved = 0
        self._standing_saved: Standing | None = None
        self._labels_unsaved = self._labels
        self._is_changed = True

    def mark_saved(self) -> None:
        self._entries_saved = len(self._entries)
        self._standing_saved = self.standing
        self._labels_unsaved = {}
        self._is_changed = False

    def write(self, db: sqlite3.Connection) -> None:
        """Writes what is new. It is safe to repeat: a failed commit may have reached the disk."""
        self.id = self.id or stored_games.unused_id(db, self.record.id)
        if stored_games.is_forgotten(db, self.id):
            return  # the box has yet to hear that it was deleted
        with checksums.changing(db, self.id):
            self._write_game(db)
            unsaved = self._entries[self._entries_saved :]
            db.executemany(
                "REPLACE INTO entries (game, number, at_ms, what) VALUES (?, ?, ?, ?)",
                (
                    (self.id, number, entry.at, _what(entry))
                    for number, entry in enumerate(unsaved, start=self._entries_saved + 1)
                ),
            )
            if self._labels_unsaved or _credits(self.standing) != _credits(self._standing_saved):
                self._standing_saved = None
                self._write_credits(db)

    def _write_game(self, db: sqlite3.Connection) -> None:
        record, standing = self.record, self.standing
        facts = {"scores": standing.scores, "winners": standing.winners, "away": standing.away}
        ended = {"ended": True} if standing.ended_without_winner else {}
        row = {
            "id": self.id,
            "until_ms": self._until,
            "entries": len(self._entries),
            "standing": json.dumps(facts | ended, default=dict),
        }
        changes = "until_ms = :until_ms, entries = :entries, standing = :standing"
        if not db.execute(f"UPDATE games SET {changes} WHERE id = :id", row).rowcount:
            row |= {
                "game": record.kind.name,
                "rules_version": record.version.number,
                "rules": json.dumps(records.rules_of(record), default=dict),
                "seats": json.dumps(record.seats),
                "lineup": json.dumps(records.lineup_of(record)),
                "names": "{}",
                "date": self._date,
                "earlier_turns": json.dumps(record.earlier_turns, default=dict),
            }
            db.execute(f"INSERT INTO games ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)

    def _write_credits(self, db: sqlite3.Connection) -> None:
        """Writes who played, who won, and their bests.

        A player who is in the game because a seat had their name stays, until it has a new name.
        """
        parts = self.standing.lineup.parts
        taken = {seat for _, seat in parts}
        renamed = {seat for seat, name in self._labels_unsaved.items() if name} - taken
        moved = {each.values[0] for each in _actions(self._entries, TableAction.PLAYER)}
        moved |= {each.player for each in self.record.lineup.members}
        for column, values in (("seat", renamed), ("player", moved)):
            query = f"DELETE FROM lineups WHERE game = ? AND {column} = ?"
            db.executemany(query, ((self.id, each) for each in values))
        db.executemany(
            "REPLACE INTO lineups (game, player, seat, last_turn) VALUES (?, ?, ?, ?)",
            ((self.id, player, seat, turn) for (player, seat), turn in parts.items()),
        )
        if self._labels:
            results.relabel(db, self.id, self._labels_unsaved, stored_players.load(db))
        # An attempt is kept only if it beats its holder's earlier ones, so the last is the best.
        bests = {(each.name, each.seat, each.player): each for each in self.standing.attempts}
        reached = sorted(bests.values(), key=self.standing.attempts.index)
        kind = self.record.kind
        stored = (
            StoredBest(kind.best_name(each.name), each.seat, each.size, each.player or 0)
            for each in reached
            if each.name in kind.feats
        )
        results.write(db, self.id, stored)


def _credits(standing: Standing | None) -> object:
    return standing and (
        list(standing.scores),
        standing.winners,
        standing.lineup,
        standing.attempts,
    )


def _actions(entries: list[Entry], name: str) -> Iterator[Action]:
    return (each for each in entries if isinstance(each, Action) and each.name == name)


def _what(entry: Entry) -> str:
    """An entry without its time: its name, then each of its values in JSON."""
    name, *values = records.words_of(entry)
    return " ".join((str(name), *map(json.dumps, values)))
