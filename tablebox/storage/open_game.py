"""A game that is being saved. All of it is held, so that it can be written anew to a new store."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterator, Mapping
from dataclasses import replace

from tablebox.presses import Action, Entry, Millis, Seat
from tablebox.rules.actions import TableAction
from tablebox.rules.game import Attempt, Feat
from tablebox.rules.lineup import Lineup
from tablebox.rules.record import GameRecord, PastGame, Standing, StoredGame
from tablebox.storage import forgetting, records, stored_games, stored_players


class OpenGame:
    def __init__(
        self, record: GameRecord, labels: Mapping[Seat, str], standing: Standing, date: str
    ) -> None:
        self._opening = {
            "game": record.kind.name,
            "rules_version": record.version.number,
            "rules": json.dumps(records.rules_of(record), default=dict),
            "seats": json.dumps(record.seats),
            "lineup": json.dumps(records.lineup_of(record)),
            "date": date,
            "earlier_turns": json.dumps(record.earlier_turns, default=dict),
        }
        self.record = record
        self.id = 0  # in the store, once it has been written
        self._entries = list(record.entries)
        self._until = max(record.until, self._last_at)
        self._standing = standing
        self._labels = labels
        self._labels_unsaved: Mapping[Seat, str] = {}
        self.mark_unsaved()

    @staticmethod
    def resumed(stored: StoredGame) -> OpenGame:
        facts = stored.facts
        standing = replace(facts.standing, lineup=stored.record.lineup)
        game = OpenGame(stored.record, facts.labels, standing, facts.date)
        game.id = facts.id
        game.mark_saved()
        return game

    def as_if_stored(self) -> StoredGame:
        """The game as it stands, for when the store is behind."""
        date = str(self._opening["date"])
        facts = PastGame(self.id, self.record.kind, date, self._labels, self._standing)
        record = replace(self.record, entries=tuple(self._entries), until=self._until)
        return StoredGame(facts, record)

    @property
    def _last_at(self) -> Millis:
        return self._entries[-1].at if self._entries else 0

    def enter(self, entry: Entry, standing: Standing) -> None:
        # The table plays an entry that is stamped in the past as if it came now. Save it so too.
        self._entries.append(replace(entry, at=max(entry.at, self._last_at)))
        self._until = max(self._until, entry.at)
        self._standing = standing
        self.has_news = True

    def note(self, at: Millis, standing: Standing | None) -> None:
        """Records that the game has lasted this long."""
        self._standing = standing or self._standing
        if at > self._until:
            self._until = at
            self.has_news = True

    def label(self, labels: Mapping[Seat, str]) -> None:
        self._labels = {**self._labels, **labels}
        self._labels_unsaved = {**self._labels_unsaved, **labels}
        self.has_news = True

    def mark_unsaved(self) -> None:
        """Has the next `write` write the whole game."""
        self._entries_saved = 0
        self._feats_saved: tuple[Mapping[str, Feat], tuple[Attempt, ...]] | None = None
        self._lineup_saved: Lineup | None = None
        self._labels_unsaved = self._labels
        self.has_news = True

    def mark_saved(self) -> None:
        self._entries_saved = len(self._entries)
        self._feats_saved = self._standing.feats, self._standing.attempts
        self._lineup_saved = self._standing.lineup
        self._labels_unsaved = {}
        self.has_news = False

    def write(self, db: sqlite3.Connection) -> None:
        """Writes what is new. It is safe to repeat: a failed commit may have reached the disk."""
        if not self.id:
            own, unused = self.record.id, stored_games.unused_id(db)
            self.id = own if unused <= own <= stored_games.LARGEST_ID else unused
        if forgetting.is_forgotten(db, self.id):
            return  # the box has yet to hear that it was deleted
        standing = self._standing
        facts = {"scores": standing.scores, "winners": standing.winners, "away": standing.away}
        ended = {"ended": True} if standing.ended_without_winner else {}
        row = {
            **self._opening,
            "id": self.id,
            "until_ms": self._until,
            "entries": len(self._entries),
            "standing": json.dumps(facts | ended, default=dict),
        }
        db.execute(
            """REPLACE INTO games
                (id, game, rules_version, rules, seats, names, date, until_ms, entries, standing,
                earlier_turns, lineup)
            VALUES (:id, :game, :rules_version, :rules, :seats,
                coalesce((SELECT names FROM games WHERE id = :id), '{}'),
                :date, :until_ms, :entries, :standing, :earlier_turns, :lineup)""",
            row,
        )
        db.executemany(
            "INSERT OR REPLACE INTO entries (game, number, at_ms, what) VALUES (?, ?, ?, ?)",
            (
                (self.id, number, entry.at, _what(entry))
                for number, entry in enumerate(
                    self._entries[self._entries_saved :], start=self._entries_saved + 1
                )
            ),
        )
        if (standing.feats, standing.attempts) != self._feats_saved:
            self._write_feats(db)
        if standing.lineup != self._lineup_saved:
            self._write_lineup(db)
        unsaved = self._entries[self._entries_saved :]
        if self._labels_unsaved or any(_actions(unsaved, TableAction.JOIN)):
            self._write_labels(db)

    def _write_feats(self, db: sqlite3.Connection) -> None:
        self._feats_saved = None
        feats, attempts = self._standing.feats, self._standing.attempts
        for table in ("feats", "bests"):
            db.execute(f"DELETE FROM {table} WHERE game = ?", (self.id,))
        db.executemany(
            "INSERT INTO feats (game, name, seat, size) VALUES (?, ?, ?, ?)",
            ((self.id, name, feat.seat, feat.size) for name, feat in feats.items()),
        )
        db.executemany(
            "REPLACE INTO bests (game, name, seat, size, player) VALUES (?, ?, ?, ?, ?)",
            ((self.id, name, seat, size, player or 0) for name, seat, size, player in attempts),
        )

    def _write_labels(self, db: sqlite3.Connection) -> None:
        """A new name on a seat also takes the place of the player whom its old name stood for."""
        taken = {seat for _, seat in self._standing.lineup.parts}
        db.executemany(
            "DELETE FROM lineups WHERE game = ? AND seat = ?",
            (
                (self.id, seat)
                for seat, name in self._labels_unsaved.items()
                if name and seat not in taken
            ),
        )
        stored_players.relabel(db, self.id, self._labels_unsaved)

    def _write_lineup(self, db: sqlite3.Connection) -> None:
        """Leaves alone the players who are in the game because a seat had their name."""
        self._lineup_saved = None
        parts = self._standing.lineup.parts
        moved = (each.values[0] for each in _actions(self._entries, TableAction.PLAYER))
        db.executemany(
            "DELETE FROM lineups WHERE game = ? AND player = ?",
            ((self.id, each) for each in {*moved, *(x.player for x in self.record.lineup.members)}),
        )
        db.executemany(
            "REPLACE INTO lineups (game, player, seat, last_turn) VALUES (?, ?, ?, ?)",
            ((self.id, player, seat, turn) for (player, seat), turn in parts.items()),
        )


def _actions(entries: list[Entry], name: str) -> Iterator[Action]:
    return (each for each in entries if isinstance(each, Action) and each.name == name)


def _what(entry: Entry) -> str:
    """An entry without its time: its name, then each of its values in JSON."""
    name, *values = records.words_of(entry)
    return " ".join((str(name), *map(json.dumps, values)))
