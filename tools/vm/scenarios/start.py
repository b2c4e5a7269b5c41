"""How long the family waits, beside the same guest without tablebox."""

import time
from collections.abc import Callable
from pathlib import Path

from tablebox.show.sdl import pygame
from tools.vm import card, debian
from tools.vm.box import InstalledBox
from tools.vm.rig import ARM, Rig, expect
from tools.vm.scenarios import scenario
from tools.vm.scenarios.first_boot import (
    INSTALL_SECONDS,
    as_imager_writes_trixie,
    wait_for_the_install,
)

_MOST_TIMES_THE_PROMPT = 1.0
_MOST_BOOTS_ADDED = 2


@scenario
def start(rig: Rig) -> None:
    """On ARM, power-on to the lobby against power-on to the login prompt, and the first boot."""
    box = rig.boot_blank(as_imager_writes_trixie, ARM, debian.lite)
    first_prompt = _seconds_until(box, _shows_prompt)
    box.vm.wait_for("test -e /run/cloud-init/result.json", INSTALL_SECONDS)
    box.vm.restart()
    prompt = _seconds_until(box, _shows_prompt)
    box.vm.run("touch /etc/cloud/cloud-init.disabled")
    box.vm.restart()
    lean_prompt = _seconds_until(box, _shows_prompt)
    print(f"the prompt: first {first_prompt:.1f} s, then {prompt:.1f} s", end=", ")
    print(f"and with cloud-init switched off {lean_prompt:.1f} s")

    def write_card(boot: Path) -> None:
        as_imager_writes_trixie(boot)
        card.prepare(rig.cache, boot, processor="arm64")

    box = rig.boot_blank(write_card, ARM, debian.lite)
    first_lobby = _seconds_until(box, _shows_lobby)
    box.screenshot("first-lobby")
    wait_for_the_install(box)
    box.vm.restart()
    lobby = _seconds_until(box, _shows_lobby)
    box.wait_until_ready()
    added = (first_lobby - first_prompt) / prompt
    print(f"the lobby: first {first_lobby:.1f} s, then {lobby:.1f} s")
    print(f"that is {lobby / prompt:.2f} times the prompt ({lobby / lean_prompt:.2f} of the last)")
    print(f"the first boot adds {added:.2f} ordinary ones")
    expect("what the box has complained of", box.log(), "")
    expect("the lobby is on time", lobby / prompt <= _MOST_TIMES_THE_PROMPT, True)
    expect("the first boot is on time", added <= _MOST_BOOTS_ADDED, True)


def _seconds_until(box: InstalledBox, is_there: Callable[[InstalledBox], bool]) -> float:
    give_up_at = time.monotonic() + INSTALL_SECONDS
    while not is_there(box):
        expect("it comes at all", time.monotonic() < give_up_at, True)
        time.sleep(0.5)
    return box.vm.now()


def _shows_prompt(box: InstalledBox) -> bool:
    return b"login:" in box.vm.read("/dev/vcs1")


def _shows_lobby(box: InstalledBox) -> bool:
    """A console is nearly all black, and the box has no black."""
    shot = pygame.image.load(box.screenshot("lobby"))
    black = pygame.transform.threshold(None, shot, (0, 0, 0), (1, 1, 1), None, 0)
    return black < shot.get_width() * shot.get_height() / 2
