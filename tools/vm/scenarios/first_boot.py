"""A card from `tablebox prepare-card` installs the box by itself, with no network."""

import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from tools import fat
from tools.vm import card, debian
from tools.vm.box import InstalledBox
from tools.vm.rig import ARM, COUNTED, Rig, expect, expect_in
from tools.vm.scenarios import games, scenario
from tools.vm.scenarios.faults import expect_game_on_screen
from tools.vm.scenarios.voice import seconds_of_sound

INSTALL_SECONDS = 1500
_NOTE = "tablebox-install-failed.txt"
_CONSOLE = "/dev/vcs"  # whichever console is in front
_CONFIG_WITHOUT_LINE_END = b"dtparam=audio=on\ndtoverlay=vc4-kms-v3d"
_CMDLINE = "console=tty1 root=PARTUUID=0a1b2c3d-02 rootwait"
_IMAGERS_ID = " ds=nocloud;i=rpi-imager-1767000000000"
_WIZARD = " systemd.wants=userconfig.service"  # as on a card that has no user
_USER_DATA = """\
#cloud-config
hostname: bear
manage_etc_hosts: true
users:
- name: parent
  shell: /bin/bash
runcmd:
  - [ sh, -c, "echo ran >>/var/lib/imager" ]
"""
_FIRSTRUN = """\
#!/bin/sh
set +e
echo ran >>/var/lib/imager
rm -f /boot/firmware/firstrun.sh
sed -i 's| systemd.run.*||g' /boot/firmware/cmdline.txt
exit 0
"""
_RUN_FIRSTRUN = (
    " systemd.run=/boot/firmware/firstrun.sh systemd.run_success_action=reboot"
    " systemd.unit=kernel-command-line.target"
)


def as_imager_writes_trixie(boot: Path) -> None:
    (boot / "cmdline.txt").write_text(f"{_CMDLINE}{_IMAGERS_ID}\n")
    (boot / "meta-data").write_text("dsmode: local\n")
    (boot / "user-data").write_text(_USER_DATA)


@scenario
def arm_card(rig: Rig) -> None:
    """On 64-bit ARM, a card with no user installs, and plays both games with picture and sound."""

    def write_card(boot: Path) -> None:
        as_imager_writes_trixie(boot)
        (boot / "cmdline.txt").write_text(f"{_CMDLINE}{_WIZARD}\n")
        (boot / "user-data").write_text("#cloud-config\nusers: []\n")
        settings = boot.with_name("short.toml")
        settings.write_text(f'language = "en"\n{games.SHORT_ALIAS}\n{games.SHORT_ASSIST}')
        card.prepare(rig.cache, boot, "--config", settings, processor="arm64")

    box = rig.boot_blank(write_card, replace(ARM, speaker=True), debian.lite)
    vm = box.vm
    _expect_an_install(box, f"{_CMDLINE}{_WIZARD}")
    expect("the processor", vm.run("uname -m"), "aarch64\n")
    expect("users who could log in", vm.attempt("getent passwd 1000"), (2, ""))
    expect("what apt did", vm.attempt("dpkg-query -W python3-pygame 2>/dev/null"), (1, ""))
    _expect_sound(box, "Junior Alias", games.play_alias)

    _start_afresh(box)
    _expect_sound(box, "Assist", games.play_assist)

    _start_afresh(box)  # The medals keep moving, so the picture is compared early in a game.
    box.start_game("assist", seats=3)
    box.press("seat1", pause=6)
    expect_game_on_screen(box, "assist")
    expect("the wizard", vm.attempt("systemctl is-active userconfig")[1], "inactive\n")
    expect("the doctor", vm.attempt("tablebox doctor | grep -A3 FAIL", 600)[1], "")


def _start_afresh(box: InstalledBox) -> None:
    box.vm.run("systemctl stop tablebox; rm -r /var/lib/tablebox/*; systemctl start tablebox")
    box.wait_until_ready()


def _expect_sound(box: InstalledBox, name: str, play: Callable[[InstalledBox], None]) -> None:
    before = seconds_of_sound(box)
    play(box)
    heard = seconds_of_sound(box) - before
    print(f"{name} sounded for {heard:.0f} s")
    expect(f"{name} sounds for more than 5 s", heard > 5, True)


@scenario
def cloud_init_card(rig: Rig) -> None:
    """As on Trixie, on a card that has been booted once. What Imager set is kept."""
    box = rig.boot_blank(as_imager_writes_trixie, COUNTED, debian.lite)
    vm = box.vm
    result = json.loads(vm.wait_for("cat /run/cloud-init/result.json", INSTALL_SECONDS))["v1"]
    expect("cloud-init's errors", result["errors"], [])
    _prepare_again(rig, box, "--i2s-speaker")
    _expect_an_install(box, _CMDLINE + _IMAGERS_ID)
    vm.restart()
    box.wait_until_ready()
    _expect_a_game(box)
    expect("the name that Imager set", vm.run("uname -n"), "bear\n")
    expect_in("the user that Imager set", vm.run("cat /etc/passwd"), "parent:")
    expect_in("config.txt", vm.run("cat /boot/firmware/config.txt"), "max98357a")
    expect("cloud-init's log of this boot", vm.run("journalctl -b -q -u 'cloud-*'"), "")


@scenario
def firstrun_card(rig: Rig) -> None:
    """As on Bookworm, firstrun.sh starts the install. Then: prepare again, and uninstall."""

    def write_card(boot: Path) -> None:
        (boot / "cmdline.txt").write_text(f"{_CMDLINE}{_RUN_FIRSTRUN}\n")
        (boot / "config.txt").write_bytes(_CONFIG_WITHOUT_LINE_END)
        (boot / "firstrun.sh").write_text(_FIRSTRUN)
        card.prepare(rig.cache, boot)

    box = rig.boot_blank(write_card, COUNTED)
    vm = box.vm
    vm.wait_until_off()
    vm.switch_on()
    _expect_an_install(box, _CMDLINE)
    _expect_a_game(box)

    _prepare_again(rig, box)
    wait_for_the_install(box)
    _expect_a_tidy_card(box, _CMDLINE)
    box.press("yes", pause=5)
    expect_game_on_screen(box, "prepared-again")

    vm.run("tablebox uninstall", 300)
    expect("config.txt", vm.read("/boot/firmware/config.txt"), _CONFIG_WITHOUT_LINE_END)


@scenario
def card_without_a_wheel(rig: Rig) -> None:
    """As on 32 bits, no pygame fits: the Pi asks for a network, and installs once apt answers."""
    box = rig.boot_blank(
        lambda boot: card.prepare(rig.cache, boot, processor="arm64"),
        COUNTED,
        debian.awaiting_pygame,
    )
    vm = box.vm
    vm.wait_for(f"grep -a 'needs the internet once' {_CONSOLE}", INSTALL_SECONDS)
    box.screenshot("no-network")
    expect_in("the note", vm.run(f"cat /boot/firmware/{_NOTE}"), "network cable")
    vm.run("mv /srv/*.deb /var/cache/apt/archives")  # in place of a network
    wait_for_the_install(box)
    _expect_a_tidy_card(box, _CMDLINE)
    box.press("yes")  # English
    box.start_game("assist", seats=3)
    box.press("seat1", pause=5)
    expect_game_on_screen(box, "game")


def wait_for_the_install(box: InstalledBox) -> None:
    box.vm.wait_for("! test -e /boot/firmware/tablebox-install", INSTALL_SECONDS)
    box.wait_until_ready()


def _prepare_again(rig: Rig, box: InstalledBox, *flags: str) -> None:
    """Takes the card to the PC and back."""
    box.vm.run("sync")
    box.vm.cut_power()
    with fat.opened(box.vm.boot_disk) as boot:
        card.prepare(rig.cache, boot, *flags)
    box.vm.switch_on()


def _expect_an_install(box: InstalledBox, cmdline: str) -> None:
    """Follows a boot that installs, and that starts the game without a restart."""
    box.vm.wait_for(f"grep -a '] Unpacking' {_CONSOLE}", INSTALL_SECONDS)
    box.screenshot("progress")
    wait_for_the_install(box)
    box.screenshot("lobby")
    _expect_a_tidy_card(box, cmdline)


def _expect_a_game(box: InstalledBox) -> None:
    box.press("yes")  # English
    box.start_game("assist", seats=3)
    box.press("seat1", pause=5)
    expect_game_on_screen(box, "game")
    expect("Imager's own command", box.vm.run("cat /var/lib/imager"), "ran\n")


def _expect_a_tidy_card(box: InstalledBox, cmdline: str) -> None:
    left = box.vm.run("find /boot/firmware /etc/systemd -name '*-install*' -o -name '*first-boot*'")
    expect("what the install left behind", left, "")
    expect("cmdline.txt", box.vm.run("cat /boot/firmware/cmdline.txt"), f"{cmdline}\n")
