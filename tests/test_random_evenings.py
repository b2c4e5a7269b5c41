"""Seeded evenings on the real loop and store, with toddlers, commands, a full card and restarts.

Whatever happens, the store must come to hold each game as the box showed it.
`EVENINGS=200 pytest tests/test_random_evenings.py` plays more of them.
"""

import os
import random
from contextlib import ExitStack, suppress

import pytest

from tablebox import cli
from tablebox.box.pages.lobby import Lobby
from tablebox.box.pages.new_game import CarryOn
from tablebox.box.pages.stop_menu import StopMenu
from tablebox.devices.device import Quit, Tap
from tablebox.games.catalogue import GAMES
from tablebox.paths import Paths
from tablebox.presses import Button
from tablebox.rules.record import Standing
from tablebox.storage import archive
from tablebox.storage.journal import Journal
from tests.rig import rig
from tests.storage.playing import answered, no_room
from tools.family import button_named, move_cursor

NAMES = ("Aino", "Eero", "Ilmari", "Olga", "Ursula")
PLAYING = "1 2 3 1 2 yes yes yes no skip raise undo"


def facts(standing):
    return dict(standing.scores), standing.winners, standing.away, standing.is_finished


def shown(table):
    """Leaves out the sand, which is saved only once a second."""
    state = table.state()
    return {key: state[key] for key in state.keys() - {"seconds_left", "banks"}}


class Evening:
    def __init__(self, folder, seed, monkeypatch):
        self.folder, self.random, self.is_full = folder, random.Random(seed), False
        self.paths = Paths(folder / "tablebox.toml", folder / "state")
        self.seen = {}  # by id, the box's games
        self.last_of = {}  # by kind, the game last in play, unless any has been deleted since
        self.running = ExitStack()
        write = Journal._write

        def write_unless_full(journal, *how):
            write(journal, *how)
            if self.is_full:
                no_room()

        monkeypatch.setattr(Journal, "_write", write_unless_full)
        self.command("players", "add", *NAMES[:3])
        self.switch_on()

    def switch_on(self):
        self.rig, _ = self.running.enter_context(rig(self.folder))
        self.rig.start()
        self.settle()

    def settle(self):
        answered(answered(self.rig))
        held = self.rig.inner.held
        assert self.rig.inner.live in (None, *held[-1:])
        for live in held:
            self.seen[live.id] = self.last_of[live.kind] = live

    def command(self, *words):
        cli.main([*words, "--state-dir", str(self.paths.state_dir)])

    def press(self, *names, pause=1.6):
        for name in names:
            self.rig.wait(pause).inbox.send(Tap(button_named(name), self.rig.time.now))
            self.rig.wait(0.05)
            if pause > 1:
                self.settle()

    def choose(self, label):
        def next_row():
            self.press("skip", pause=0.2)

        with suppress(LookupError):
            move_cursor(label, lambda: self.rig.scenes[-1].view, next_row)
            self.press("yes")

    def back_to(self, page):
        for _ in range(8):
            if isinstance(self.rig.inner.page, page):
                return True
            if isinstance(self.rig.inner.page, StopMenu):
                self.choose("Another game")
            elif len(self.rig.inner.pages) == 1 and self.rig.inner.live:
                self.press("stop")
            else:
                self.rig.wait(1)
                self.press(self.random.choice(("no", "no", "no", "undo", "yes")))
        return False

    # What may happen

    def play(self):
        self.press(*self.random.choices(PLAYING.split(), k=self.random.randrange(1, 9)))

    def wander(self):
        self.press(*(self.random.choice(list(Button)).value for _ in range(6)))

    def wait(self):
        self.rig.wait(self.random.choice((5, 65)))

    def toddler(self):
        self.rig.wait(2)
        names = [each.value for each in Button] + ["yes"] * 3
        self.press(*self.random.choices(names, k=self.random.randrange(5, 25)), pause=0.15)
        self.last_of.clear()  # a game that was begun and left within the burst is now the last

    def another_game(self):
        if not self.back_to(Lobby):
            return
        kind = self.random.choice(list(GAMES.values()))
        cards = len(self.rig.inner.page.items(self.rig.inner))
        steps = (list(GAMES).index(kind.name) - self.rig.inner.page.cursor) % cards
        self.press(*["skip"] * steps, pause=0.2)
        self.settle()
        if not isinstance(self.rig.inner.page, Lobby):
            return
        last = self.last_of.get(kind)
        self.press("yes")
        if last and not Standing.of(last.table.game).is_finished:
            assert self.rig.inner.page.standing.scores == last.table.game.scores
        if self.random.random() < 0.1:
            self.forget()
        if (
            self.random.random() < 0.7
            and isinstance(self.rig.inner.page, CarryOn)
            and self.rig.inner.page.lobby is None
        ):
            self.press("yes")
        elif self.random.random() < 0.3:
            self.press("stop", "1", "2", "3", "no", "yes")
        else:
            self.press("1", "2", "3", "yes")

    def stop_menu(self):
        if len(self.rig.inner.pages) == 1 and self.rig.inner.live:
            self.press("stop")
        self.choose(self.random.choice(("Go back", "End the game", "Players", "Someone leaves")))
        self.press(*self.random.choice((("raise", "yes"), ("yes",), ("2", "no"))), "yes")

    def delete_on_the_box(self):
        if self.back_to(Lobby):
            self.choose("History")
            self.press("yes", *["skip"] * self.random.randrange(4), "yes")
            self.press("raise", "stop", "skip", "raise", "skip", "yes")
            self.last_of.clear()

    def forget(self):
        if games := archive.history(self.paths).games:
            self.command("forget", str(self.random.choice(games[:6]).id), "--yes")
            self.rig.store._jobs.put(self.rig.store._on_edit)  # sooner than the doorbell
            self.settle()
            self.last_of.clear()

    def change_players(self):
        name = self.random.choice(NAMES)
        self.command("players", *self.random.choice((("add", name), ("remove", name, "--yes"))))

    def fill_or_free_the_card(self):
        self.is_full = not self.is_full

    def restart(self):
        self.is_full = False
        if self.random.random() < 0.5:  # or else the plug is pulled
            self.rig.inbox.send(Quit(0))
        self.settle()
        live = self.rig.inner.live
        self.running.close()
        self.compare()
        self.switch_on()
        if live and not Standing.of(live.table.game).is_finished:
            assert self.rig.inner.live.kind is live.kind
            assert self.rig.inner.live.table.game == live.table.game

    def compare(self):
        stored = {game.id: game for game in archive.history(self.paths).games}
        for number in stored.keys() & self.seen.keys():
            table = self.seen[number].table
            assert facts(stored[number].standing) == facts(Standing.of(table.game))
            assert shown(archive.game(self.paths, number).record.table()) == shown(table)
        assert all(live.id in stored for live in self.rig.inner.held)

    def go_on(self, steps):
        happenings = {
            self.play: 5,
            self.another_game: 7,
            self.stop_menu: 3,
            self.toddler: 3,
            self.wander: 2,
            self.wait: 1,
            self.delete_on_the_box: 1,
            self.forget: 1,
            self.change_players: 1,
            self.fill_or_free_the_card: 2,
            self.restart: 2,
        }
        with self.running:
            for happen in self.random.choices(list(happenings), list(happenings.values()), k=steps):
                happen()
                self.settle()
            self.restart()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(os.environ.get("EVENINGS", "2"))))
def test_the_store_holds_what_the_box_showed(seed, tmp_path, monkeypatch, capsys):
    Evening(tmp_path, seed, monkeypatch).go_on(50)
    complaints = capsys.readouterr().err
    assert "this is a bug" not in complaints, complaints[complaints.find("this is a bug") :]
