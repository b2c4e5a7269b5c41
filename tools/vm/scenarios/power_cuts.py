"""The plug is pulled at 50 seeded moments. Each time the box starts, with every finished game."""

import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tools import fat
from tools.vm import card
from tools.vm.box import InstalledBox
from tools.vm.rig import COUNTED, Rig, expect
from tools.vm.scenarios import scenario
from tools.vm.scenarios.first_boot import INSTALL_SECONDS

ONE_WORD = 'language = "en"\n[assist]\nwords = 1'
A_GAME = "seat1 yes seat3"
_STRAIGHT_TO_A_GAME = """\
[Service]
ExecStart=
ExecStart=/opt/tablebox/current/bin/tablebox play --game assist --seats 1,2,3
"""
_FOLDER = "/boot/firmware/tablebox-install"
_UNIT = "/etc/systemd/system/tablebox-first-boot.service"
# The console shows that the log is this boot's.
_SHOWS = "grep -qsa 'so far' /dev/vcs9 && grep -q '== {}' /var/log/tablebox-install.log"
# Stages of an install: how to see that each has begun, and about how many seconds it takes.
_STAGES = {
    "the disks are mounted": ("true", 1),
    "enabling": (f"[ -e {_UNIT} ]", 0.1),
    "checking": (_SHOWS.format("Checking"), 0.5),
    "unpacking": (_SHOWS.format("Unpacking"), 4),
    "the trial": (_SHOWS.format("Trying"), 1.5),
    "setting up": ("[ -e /opt/tablebox/unfinished ]", 0.1),
    "tidying up": ("[ ! -e /boot/firmware/tablebox-install-failed.txt ]", 0.3),
}

Games = dict[int, Any]


def finished_games(box: InstalledBox) -> Games:
    games = json.loads(box.vm.run("tablebox history --json", 10**5))["games"]
    return {game["id"]: (game["scores"], game["winners"]) for game in games if game["finished"]}


def start_a_game(box: InstalledBox) -> None:
    """Without the menus. From now on, each start of the service begins a game."""
    box.vm.write("/etc/systemd/system/tablebox.service.d/game.conf", _STRAIGHT_TO_A_GAME.encode())
    box.vm.run("sync; systemctl daemon-reload; systemctl restart tablebox", 10**5)
    box.wait_until_ready()


def cut(box: InstalledBox, seconds: float, moment: str) -> None:
    box.vm.sleep(seconds)
    box.vm.cut_power()
    print(f"cut {seconds:5.2f} s after {moment}")
    box.vm.switch_on()


def expect_a_start(box: InstalledBox, earlier: Games) -> Games:
    """Returns the finished games, among which must be the earlier ones."""
    box.wait_until_ready()
    games = finished_games(box)
    expect("the earlier games", {number: games.get(number) for number in earlier}, earlier)
    expect("crashes", box.service("NRestarts"), "0")
    expect("talk of damage", "damaged" in box.log(), False)
    return games


def play_a_game(box: InstalledBox, earlier: Games, is_begun: bool = False) -> Games:
    if not is_begun:
        start_a_game(box)
    box.press(A_GAME)
    games = finished_games(box)
    expect("finished games", len(games), len(earlier) + 1)
    return games


def _cuts_in_an_install(box: InstalledBox, chance: random.Random, more: int) -> Iterator[None]:
    """Cuts one install in each stage, and `more` times again early on. Yields after each boot."""
    names = list(_STAGES)
    for name in sorted([*names, *chance.choices(names[:4], k=more)], key=names.index):
        has_begun, seconds = _STAGES[name]
        box.vm.run(
            f"until {{ {has_begun}; }} || [ ! -e {_FOLDER} ]; do sleep 0.05; done", INSTALL_SECONDS
        )
        is_late = box.vm.attempt(f"[ -e {_FOLDER} ]")[0]
        cut(box, chance.uniform(0, seconds), "the install was done" if is_late else name)
        yield


def _wait_for_the_end(box: InstalledBox) -> None:
    box.vm.wait_for(
        f"[ ! -e {_UNIT} ] && ! grep -q systemd.run /boot/firmware/cmdline.txt", INSTALL_SECONDS
    )


@scenario
def cuts_in_first_boot(rig: Rig) -> None:
    """11 cuts, as a blank card installs the box."""

    def write_card(boot: Path) -> None:
        (boot / "tablebox.toml").write_text(ONE_WORD)
        card.prepare(rig.cache, boot)

    box = rig.boot_blank(write_card, COUNTED)
    for _ in _cuts_in_an_install(box, random.Random(1), more=4):
        pass
    _wait_for_the_end(box)
    play_a_game(box, expect_a_start(box, {}))


@scenario
def cuts_in_upgrade(rig: Rig) -> None:
    """7 cuts, as a card upgrades a box of the last release that needed a network."""
    box = rig.boot(ONE_WORD, COUNTED, commit=card.LAST_ONLINE)
    games = play_a_game(box, play_a_game(box, {}))
    old = box.vm.run("readlink /opt/tablebox/current")
    box.vm.run("rm -r /etc/systemd/system/tablebox.service.d; sync")
    box.vm.cut_power()
    with fat.opened(box.vm.boot_disk) as boot:
        card.prepare(rig.cache, boot)
    box.vm.switch_on()
    for number, _ in enumerate(_cuts_in_an_install(box, random.Random(2), more=0)):
        if number >= 2:  # The first stages come before any game could have started.
            expect_a_start(box, games)
    _wait_for_the_end(box)
    expect("the release is new", box.vm.run("readlink /opt/tablebox/current") != old, True)
    play_a_game(box, expect_a_start(box, games))


@scenario
def cuts_in_play(rig: Rig) -> None:
    """20 cuts: just after a press, or some seconds after a game has ended."""
    chance, box, games = random.Random(3), rig.boot(ONE_WORD, COUNTED), Games()
    start_a_game(box)
    for number in range(20):
        is_shown_as_won = number % 2 == 0
        *earlier, last = A_GAME.split()[: 3 if is_shown_as_won else chance.randint(1, 3)]
        box.press(" ".join(earlier))
        box.press(last, pause=0)
        seconds = chance.uniform(1, 7) if is_shown_as_won else chance.uniform(0, 0.1)
        cut(box, seconds, f"press {len(earlier) + 1}")
        before, games = games, expect_a_start(box, games)
        if is_shown_as_won:
            expect("finished games", len(games), len(before) + 1)
