"""The running box's way to the disk: its settings, its last games, and a thread that saves."""

import queue
import sqlite3
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import TypeAlias, TypeVar

from tablebox.box.effects import (
    GameDeleted,
    GameResumed,
    GamesDeleted,
    HighScoresRequest,
    HistoryRequest,
    JournalItem,
    LogRequest,
    PlayersRequest,
    SettingChosen,
    StoreAnswer,
    StoreRequest,
    UnfinishedRequest,
)
from tablebox.config import box_reading, settings_file
from tablebox.config.keys import settings_of
from tablebox.config.toml_file import escaped
from tablebox.errors import BadInput, Part, Report, log_bug, warn
from tablebox.games.catalogue import SETTING_KEYS
from tablebox.paths import Paths
from tablebox.rules.players import Players
from tablebox.rules.record import GameLog, HighScores, History, UnfinishedGames, log
from tablebox.rules.seating import names_in_the_file
from tablebox.storage import history, notes, stored_games
from tablebox.storage.doorbell import Doorbell
from tablebox.storage.journal import Journal
from tablebox.storage.repair import losses
from tablebox.storage.second_copy import Copier
from tablebox.storage.state_folder import STORE
from tablebox.storage.trouble import Damaged, StoreTrouble, Taken

GAMES_ON_SCREEN = 30
CLOSE_SECONDS = 10.0  # an SD card can stall for 7
RETRY_SECONDS = 5.0
STEADY_SECONDS = 60  # how long saving must work before the warning goes, so that it never flickers

_Question: TypeAlias = Callable[[], None]
T = TypeVar("T")


class Store:
    """Saves on a thread of its own. Once it is open no method raises, and only `close` waits.

    `report` hears whether it is saving, and `tell` hears what nobody asked: that the store was
    repaired during play, or what a command has changed.
    """

    def __init__(
        self, paths: Paths, report: Report, tell: Callable[[StoreAnswer], None] | None = None
    ) -> None:
        settings_file.require_named(paths)
        self._journal = Journal(paths.state_dir)
        self._paths = paths
        try:
            recalled = self._journal.recall()
        except Taken:
            raise BadInput(
                f"another tablebox is already using {escaped(str(paths.state_dir))}; "
                "close it, or give this one a folder of its own with --state-dir"
            ) from None
        self.next_game_id = self._journal.next_id
        self.last_games = [stored.record for stored in recalled]  # the later one last
        is_open = bool(recalled) and not recalled[-1].facts.standing.is_finished
        self.unfinished = self.last_games[-1] if is_open else None
        # `settings_file` says what was read; `settings` adds the menus' choices and precautions.
        self.settings_file = reading = self._read_settings_file()
        self.settings_problem = reading.problems[0] if reading.problems else None
        self.misnamed_settings = settings_file.misnamed_copy(paths.config)
        self.settings = settings_of({**self._journal.choices.values, **reading.precautions})
        self._members = [name for seat in self.settings.seats.values() for name in seat.members]
        self._journal.add_members(self._members)
        if not reading.problems:
            self._journal.drop_former_names(names_in_the_file(self.settings))
        self.players = self._players
        self.bindings, self.learnt = self._journal.bindings, self._journal.learnt
        has_language = "language" in self._journal.choices.values
        self.is_first_start = not (has_language or recalled or self._journal.too_new)
        self.set_aside = self._told_of = self._journal.set_aside
        self.last_game_is_unreadable = self._journal.last_game_is_unreadable
        self.too_new = self._journal.too_new

        self._path = escaped(str(paths.state_dir / STORE))
        self._report, self._tell = report, tell
        self._failed_at: int | None = None  # of the last save that failed, while it is reported
        self._jobs: queue.SimpleQueue[JournalItem | _Question | None] = queue.SimpleQueue()
        self._copier = Copier(paths.state_dir, self._journal.files_in_use, self._on_copy_trouble)
        self._doorbell = Doorbell(paths.state_dir, lambda: self._jobs.put(self._on_edit))
        # A daemon, so that a card that never answers cannot keep the process alive.
        self._thread = threading.Thread(target=self._work, name="journal", daemon=True)
        self._thread.start()

    def keep(self, item: JournalItem) -> None:
        self._jobs.put(item)
        if isinstance(item, GameDeleted | GameResumed):  # a command may have just deleted that one
            self._tell_of_deleted_games()
        elif isinstance(item, SettingChosen) and item.key == "language" and (tell := self._tell):
            self.ask(PlayersRequest(), tell)  # their order depends on it

    def ask(self, request: StoreRequest, answer: Callable[[StoreAnswer], None]) -> None:
        """Calls `answer` on the journal's thread, once everything kept so far is written."""
        match request:
            case HistoryRequest(with_tallies):
                nothing = History((), {}, ())
                self._ask(
                    lambda db: history.read(
                        db, GAMES_ON_SCREEN, with_tallies, self._players.language
                    ),
                    nothing,
                    answer,
                )
            case HighScoresRequest(game_id):
                self._ask(
                    lambda db: history.high_scores(db, self._journal.stored_id(game_id)),
                    HighScores({}),
                    answer,
                )
            case UnfinishedRequest():
                self._ask(
                    stored_games.unfinished,
                    UnfinishedGames({}),
                    lambda stored: answer(self._journal.hold_unfinished(stored)),
                )
            case PlayersRequest():
                self._jobs.put(lambda: self._answer_with_players(answer))
            case LogRequest(game_id):
                self._ask(lambda db: _log(db, game_id), GameLog((), is_readable=False), answer)

    def close(self) -> None:
        """Waits for what is queued to be written, but for no longer than CLOSE_SECONDS."""
        self._jobs.put(None)
        self._thread.join(CLOSE_SECONDS)

    def _read_settings_file(self) -> box_reading.BoxReading:
        """Reads the file, and has the journal remember its values."""
        reading = box_reading.read(self._paths, SETTING_KEYS, self._journal.choices.file)
        self._journal.change_choices(lambda before: before.with_file(reading.over(before.file)))
        return reading

    def _notice_edits(self) -> None:
        """Reads the file again before a menu choice, so that an earlier edit cannot beat it."""
        with suppress(OSError):
            if self._paths.config.is_file() or not self._paths.config.exists():
                self._read_settings_file()

    def _ask(
        self, look: Callable[[sqlite3.Connection], T], otherwise: T, answer: Callable[[T], None]
    ) -> None:
        def question() -> None:
            seen = otherwise
            with _surviving():
                try:
                    seen = self._journal.look(look)
                except StoreTrouble as trouble:
                    warn(self._cause(trouble))
            answer(seen)

        self._jobs.put(question)

    @property
    def _players(self) -> Players:
        language = self._journal.choices.values.get("language", self.settings.language)
        return replace(self._journal.players, language=language)

    def _answer_with_players(self, answer: Callable[[Players], None]) -> None:
        """With a store that cannot be read there is no answer, and the box keeps those it has."""
        with suppress(StoreTrouble):
            self._journal.look(self._journal.read_players)
            self._journal.add_members(self._members)
            answer(self._players)

    def _on_edit(self) -> None:
        """Tells the box what a command or a repair may have changed."""
        self._journal.needs_copying = True
        if self._tell:
            self._answer_with_players(self._tell)
        self._tell_of_deleted_games()

    def _on_copy_trouble(self, trouble: StoreTrouble) -> None:
        if isinstance(trouble, Damaged):
            self._jobs.put(lambda: self._repair(trouble))
        else:
            warn(f"the second copy is not up to date: {self._cause(trouble)}")

    def _repair(self, damage: StoreTrouble) -> None:
        warn(self._cause(damage))
        try:
            self._journal.repair()
        except StoreTrouble as trouble:
            warn(f"it is not repaired: {self._cause(trouble)}")

    def _tell_of_deleted_games(self) -> None:
        if tell := self._tell:
            self._ask(self._journal.drop_deleted_games, GamesDeleted(frozenset()), tell)

    def _work(self) -> None:
        """Saves before each question, so that a press waits for one answer at most."""
        questions: deque[_Question] = deque()
        is_closing = False
        self._save()
        while questions or not is_closing:
            for job in self._waiting_jobs() if questions else self._next_jobs():
                if job is None:
                    is_closing = True
                elif callable(job):
                    questions.append(job)
                else:
                    with _surviving():
                        if isinstance(job, SettingChosen):
                            self._notice_edits()
                        self._journal.take(job)
            self._save()
            if questions:
                with _surviving():
                    questions.popleft()()
                self._save()  # a question may have had the store repaired
        self._finish()

    def _finish(self) -> None:
        self._doorbell.close()
        if self._journal.is_saving:
            self._copier.request()
        self._copier.close()
        for job in filter(callable, self._waiting_jobs()):  # the last copy may have met damage
            with _surviving():
                job()
            self._save()
        self._journal.close()

    def _waiting_jobs(self) -> list[JournalItem | _Question | None]:
        return [self._jobs.get() for _ in range(self._jobs.qsize())]

    def _next_jobs(self) -> list[JournalItem | _Question | None]:
        """Sleeps until there is work, or until it is time to try a failing disk again."""
        hopeful = self._failed_at is not None and not self.too_new
        try:
            first = self._jobs.get(timeout=RETRY_SECONDS if hopeful else None)
        except queue.Empty:
            return []
        return [first, *self._waiting_jobs()]

    def _save(self) -> None:
        with _surviving():
            try:
                self._journal.save()
            except Exception as trouble:  # whatever it is, the players must hear of it
                if self._failed_at is None:
                    self._report(Part.STORE, self._cause(trouble))
                self._failed_at = time.monotonic_ns()
            else:
                self._after_saving()
            told_of, damage = self._told_of, self._journal.set_aside
            self._told_of = damage
            if damage and damage != told_of:
                warn(f"{self._path} was damaged, and has been repaired; {losses(damage)}")
                if self._tell:
                    self._tell(damage)
                self._jobs.put(self._on_edit)

    def _after_saving(self) -> None:
        failed_at = self._failed_at
        if failed_at is not None and time.monotonic_ns() - failed_at >= STEADY_SECONDS * 1e9:
            self._failed_at = None
            self._report(Part.STORE, None)
        if self._journal.needs_copying:
            self._journal.needs_copying = False
            self._copier.request()
            with suppress(StoreTrouble):
                if self._journal.look(lambda db: notes.read(db, notes.NEEDS_WIPING)):
                    self._copier.copy_now()

    def _cause(self, trouble: Exception) -> str:
        verdict = trouble.verdict if isinstance(trouble, StoreTrouble) else StoreTrouble.verdict
        return f"{self._path} {verdict}: {escaped(str(trouble))}"


def _log(db: sqlite3.Connection, game_id: int) -> GameLog:
    stored = stored_games.readable(db, game_id)
    return GameLog(tuple(log(stored.record))) if stored else GameLog((), is_readable=False)


@contextmanager
def _surviving() -> Iterator[None]:
    """Logs a bug and goes on, so that it does not end the saving of every later press."""
    try:
        yield
    except Exception as error:
        log_bug(error)
