"""Runs the scripts of systemd/first-boot on a prepared folder, with a fake install.sh."""

import os
import subprocess
import sys

import pytest

from tablebox import cli
from tests.pi.fakes import CMDLINE, card, program, put

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the scripts need Linux's tools")

UNIT = "etc/systemd/system/tablebox-first-boot.service"
INSTALL = """
cd "$TABLEBOX_TEST_ROOT"
echo "== Checking"
cp boot/firmware/tablebox-install-failed.txt note-meanwhile
if [ -s failures ]; then
    code=$(head -n 1 failures)
    sed -i 1d failures
    echo "E: no route"
    echo "tablebox: no luck, so the box is as it was: mend it, then run this again" >&2
    exit $code
fi
echo "== Unpacking"
until grep -q Unpacking dev/tty9 && cp dev/tty9 screen-meanwhile && grep -q far screen-meanwhile
do /bin/sleep 0.01; done
"""


class PreparedPi:
    def __init__(self, root):
        self.root, self.drive = root, card(root / "boot/firmware", "bare")
        self.note = self.drive / "tablebox-install-failed.txt"
        for name in ("dev/tty9", "var/log/other", "run/other", "etc/systemd/system/other"):
            put(root, name)
        for name in ("bin/systemctl", "bin/journalctl", "opt/tablebox/current/bin/tablebox"):
            program(root, name, f'echo "${{0##*/}} $*" >>"{root}/commands"')
        program(root, "bin/sync", "")
        program(root, "bin/sleep", f'cat "{root}/dev/tty9" >>"{root}/screens"; /bin/sleep 0.05')
        assert cli.main(["prepare-card", str(self.drive)]) == 0
        put(self.drive, "tablebox-install/install.sh", INSTALL)

    def run(self, script, *flags):
        put(self.root, "commands")
        path = f"{self.root}/bin:{os.environ['PATH']}"
        done = subprocess.run(
            ["sh", self.drive / "tablebox-install" / script, *flags],
            env={"PATH": path, "TABLEBOX_TEST_ROOT": str(self.root)},
            timeout=60,
            check=False,
        )
        return done.returncode

    def read(self, name):
        return (self.root / name).read_text()


@pytest.fixture
def pi(tmp_path, small_program):
    pi = PreparedPi(tmp_path / "pi")
    assert pi.run("enable.sh") == 0
    return pi


def test_enabling_restores_cmdline_and_starts_the_install_unless_a_restart_is_coming(pi):
    assert pi.read("boot/firmware/cmdline.txt") == f"{CMDLINE}\n"
    assert "run.sh" in pi.read(UNIT)
    assert "start --no-block tablebox-first-boot" in pi.read("commands")
    pi.run("enable.sh", "--later")
    assert pi.read("commands") == "systemctl --no-reload enable tablebox-first-boot.service\n"


def test_cmdline_is_never_replaced_and_keeps_what_imager_added_after_our_words(pi):
    cli.main(["prepare-card", str(pi.drive)])
    path, theirs = pi.drive / "cmdline.txt", " systemd.run=/boot/firstrun.sh systemd.unit=x.target"
    path.write_text(path.read_text().strip() + theirs)
    file = path.stat().st_ino
    assert pi.run("enable.sh") == 0
    assert (path.read_text(), path.stat().st_ino) == (f"{CMDLINE}{theirs}\n", file)


def test_a_failure_leaves_a_note_and_the_next_boot_installs_and_tidies_up(pi):
    put(pi.root, "failures", "1\n")
    assert pi.run("run.sh") == 1
    for text in (pi.note.read_text(), pi.read("dev/tty9")):
        assert "What went wrong: no luck: mend it.\n" in text
    assert "E: no route" in pi.note.read_text()
    assert (pi.root / UNIT).exists()
    assert not {"disable", "reboot"} & set(pi.read("commands").split())

    assert pi.run("run.sh") == 0
    assert "[done] Checking\n    [....] Unpacking" in pi.read("screen-meanwhile")
    assert [path.name for path in pi.drive.glob("tablebox*")] == ["tablebox.toml"]
    assert not (pi.root / UNIT).exists()
    assert "reboot" not in pi.read("commands")


def test_without_a_network_it_says_so_and_keeps_trying(pi):
    put(pi.root, "failures", "75\n75\n")
    assert pi.run("run.sh") == 0
    assert pi.read("screens").count("keeps trying") == 2
    assert "no luck" in pi.read("note-meanwhile")
    assert not pi.note.exists()


@pytest.mark.parametrize(("name", "stopped"), [("other.txt", True), ("userconf.txt", False)])
def test_the_wizard_is_stopped_unless_it_has_a_user_to_set(pi, name, stopped):
    put(pi.drive, name)
    pi.run("run.sh")
    assert ("stop --no-block userconfig" in pi.read("commands")) == stopped


def test_cloud_init_finishes_before_it_is_switched_off_and_before_any_restart(pi):
    put(pi.root, "run/cloud-init/enabled")
    put(pi.root, "run/tablebox-restart-needed")
    finish = f'cd "{pi.root}"; echo cloud-init >>commands; touch run/cloud-init/result.json'
    program(pi.root, "bin/sleep", f'! grep -q still "{pi.root}/dev/tty9" || {{ {finish}; }}')
    assert pi.run("run.sh") == 0
    order = [word for word in pi.read("commands").split() if word[:3] in ("clo", "ins", "reb")]
    assert order == ["cloud-init", "install", "reboot"]


def test_uninstall_ends_the_retries_but_leaves_a_script_that_cmdline_names(pi):
    uninstall = ["uninstall", "--root", str(pi.root)]
    assert cli.main(uninstall) == 0
    assert not (pi.root / UNIT).exists()
    assert not (pi.drive / "tablebox-install").exists()
    assert cli.main(["prepare-card", str(pi.drive)]) == cli.main(uninstall) == 0
    assert (pi.drive / "tablebox-install/enable.sh").exists()


def test_a_power_cut_leaves_a_note_too(pi):
    pi.run("run.sh")
    assert "switched off before" in pi.read("note-meanwhile")
