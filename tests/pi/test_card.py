"""`tablebox prepare-card`, on folders laid out as Raspberry Pi Imager leaves a boot drive."""

import errno
import io
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from hatchling.builders.wheel import WheelBuilder

from tablebox import cli
from tablebox.config import settings_file
from tablebox.errors import BadInput
from tablebox.games.catalogue import SETTING_KEYS
from tablebox.pi.card import archive, hooks, wheels
from tests.pi.fakes import CMDLINE, FIRSTRUN, STOCK_CONFIG, WHEELS, card, put, snapshot

pytestmark = pytest.mark.usefixtures("small_program")

CHECKOUT = Path(__file__).parents[2]
SCRIPT = "/boot/firmware/tablebox-install/enable.sh"
REAL_PACKED = archive.packed
SECRET = "hunter2"
# What Windows lacks.
AS_ON_WINDOWS = """
import os, shutil, sys, types
shutil.disk_usage = lambda path: types.SimpleNamespace(free=10**9)
sys.modules.update(dict.fromkeys(["fcntl", "termios", "pwd", "grp"]))
del os.O_DIRECTORY, os.geteuid, os.statvfs, os.fwalk, os.chown
from tablebox import cli
from tablebox.pi.card import wheels
wheels.for_a_pi = dict
sys.exit(cli.main())
"""


def prepare(drive, *flags):
    return cli.main(["prepare-card", str(drive), *map(str, flags)])


def contents(drive):
    return {path.name: path.read_bytes() for path in snapshot(drive)}


def changed(drive, before):
    return {name for name in before if contents(drive)[name] != before[name]}


@pytest.fixture
def refusal(capsys):
    def run(drive, *flags):
        """Returns the one line that says why, having checked that nothing was written."""
        before = snapshot(drive), sorted(drive.rglob("*"))
        assert prepare(drive, *flags) == 2
        assert (snapshot(drive), sorted(drive.rglob("*"))) == before
        said = capsys.readouterr()
        assert said.out == ""
        [line] = said.err.splitlines()
        return line

    return run


@pytest.mark.parametrize(
    ("system", "hook"),
    [("trixie", "cmdline.txt"), ("bookworm", "firstrun.sh"), ("bare", "cmdline.txt")],
)
def test_one_file_gains_our_step_and_a_second_run_changes_nothing(tmp_path, capsys, system, hook):
    before = contents(card(tmp_path, system))
    assert prepare(tmp_path) == 0
    assert changed(tmp_path, before) == {hook, "config.txt"}
    assert SCRIPT in (tmp_path / hook).read_text()
    assert (tmp_path / SCRIPT.removeprefix("/boot/firmware/")).is_file()
    assert "# turn_seconds = 60" in (tmp_path / "tablebox.toml").read_text()
    once = snapshot(tmp_path)
    assert prepare(tmp_path) == 0
    assert snapshot(tmp_path) == once
    assert capsys.readouterr().err == ""


def test_the_card_has_the_wheels_with_their_hashes_and_loses_those_of_an_older_version(tmp_path):
    folder = card(tmp_path, "bare") / "tablebox-install"
    old = [put(folder, "library-0-py3-none-any.whl"), put(folder, "program.tar.gz")]
    assert prepare(tmp_path) == 0
    assert not any(path.exists() for path in old)
    on_card = {name: (folder / name).read_bytes() for name in (*WHEELS, "program.zip")}
    assert on_card == {**WHEELS, "program.zip": b"the program"}
    assert (folder / "SHA256SUMS").read_bytes() == wheels.sums(on_card)


def test_the_pi_finds_config_txt_ready_and_so_needs_no_restart(tmp_path):
    drive = card(tmp_path / "boot/firmware", "trixie")
    put(tmp_path, "proc/device-tree/model", "Raspberry Pi Zero 2 W")
    assert prepare(drive, "--i2s-speaker") == 0
    before = snapshot(drive)
    assert cli.main(["install", "--root", str(tmp_path)]) == 0
    assert snapshot(drive) == before


def test_a_trixie_card_that_has_been_booted_does_not_depend_on_cloud_init(tmp_path):
    line = f"{CMDLINE} ds=nocloud;i=rpi-imager-1767000000000"
    put(card(tmp_path, "trixie"), "cmdline.txt", f"{line}\n")
    assert prepare(tmp_path) == 0
    assert (tmp_path / "cmdline.txt").read_text().startswith(f"{line} systemd.run={SCRIPT} ")


def test_the_step_of_an_earlier_release_is_replaced():
    old = f" systemd.run={SCRIPT} systemd.run_success_action=reboot systemd.unit=kernel.target"
    assert hooks.in_cmdline(CMDLINE + old) == hooks.in_cmdline(CMDLINE)
    with_old_line = FIRSTRUN.replace("\n", f"\n[ ! -f {SCRIPT} ] || sh {SCRIPT}\n", 1)
    assert hooks.in_firstrun(with_old_line) == hooks.in_firstrun(FIRSTRUN)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(("system", "name"), [("bookworm", "firstrun.sh"), ("bare", "cmdline.txt")])
def test_a_file_saved_by_notepad_becomes_one_that_the_pi_can_read(tmp_path, system, name, encoding):
    plain, saved = card(tmp_path / "plain", system), card(tmp_path / "saved", system)
    (saved / name).write_text((plain / name).read_text(), encoding=encoding)
    assert prepare(plain) == prepare(saved) == 0
    assert contents(saved) == contents(plain)


def test_our_line_in_firstrun_comes_before_the_part_that_the_pi_rewrites():
    lines = hooks.in_firstrun(FIRSTRUN.replace("\n", "\r\n")).split("\n")
    assert SCRIPT in lines.pop(1)
    assert lines == FIRSTRUN.split("\n")


@pytest.mark.parametrize("ending", ["", "\n", "\r\n", " \n\n"])
def test_cmdline_stays_one_line(ending):
    first, _, rest = hooks.in_cmdline(CMDLINE + ending).partition("\n")
    assert first.startswith(f"{CMDLINE} systemd.run={SCRIPT} ")
    assert not rest.strip()


@pytest.mark.parametrize("mode", [0o600, 0o700, 0o664])
def test_files_keep_their_modes(tmp_path, mode):
    files = list(card(tmp_path, "bookworm").iterdir())
    for path in files:
        path.chmod(mode)
    assert prepare(tmp_path) == 0
    assert {path.stat().st_mode & 0o777 for path in files} == {mode}


def test_an_installed_card_is_upgraded_and_keeps_its_settings(tmp_path):
    drive = card(tmp_path / "boot/firmware", "trixie")
    put(drive, "tablebox.toml", 'language = "fi"')
    put(drive, "issue.txt", "Raspberry Pi reference 2023-05-03")  # and upgraded with apt since
    cli.main(["install", "--root", str(tmp_path)])
    before = contents(drive)
    assert prepare(drive) == 0
    assert changed(drive, before) == {"cmdline.txt"}


def test_a_mistake_in_the_settings_on_the_card_is_named(tmp_path, capsys):
    drive = card(tmp_path / "boot/firmware", "trixie")
    put(drive, "tablebox.toml", 'langauge = "fi"')
    for run in (lambda: prepare(drive), lambda: cli.main(["install", "--root", str(tmp_path)])):
        assert run() == 0
        assert capsys.readouterr().err.count("langauge") == 1


def test_the_amplifier_is_remembered_and_a_dry_run_writes_nothing(tmp_path):
    before = snapshot(card(tmp_path, "trixie"))
    assert prepare(tmp_path, "--dry-run") == 0
    assert snapshot(tmp_path) == before
    for flags, fitted in ((["--i2s-speaker"], True), ([], True), (["--no-i2s-speaker"], False)):
        prepare(tmp_path, *flags)
        assert (b"max98357a" in contents(tmp_path)["config.txt"]) == fitted


@pytest.mark.parametrize("name", ["rpi-preseed.toml", "custom.toml", "userconf.txt", "ssh"])
def test_however_a_user_is_set_or_not_there_is_no_warning(tmp_path, capsys, name):
    theirs = put(card(tmp_path, "bare"), name, '[user]\nname = "parent"')
    assert prepare(tmp_path) == 0
    said = capsys.readouterr()
    assert (said.err, "is ready" in said.out, "internet" in said.out) == ("", True, False)
    assert theirs.read_text() == '[user]\nname = "parent"'


def test_a_32_bit_card_is_said_to_need_the_internet(tmp_path, capsys):
    put(card(tmp_path, "bare"), "kernel7.img")
    assert prepare(tmp_path) == 0
    assert "needs the internet once" in capsys.readouterr().out


def test_named_settings_go_on_the_card_and_the_ones_they_replace_are_kept(tmp_path):
    drive = card(tmp_path / "drive", "trixie")
    finnish = put(tmp_path, "fi.toml", 'language = "fi"  # meidän\n[strip]\nkind = "none"')
    assert prepare(drive) == prepare(drive, "--config", finnish) == 0
    assert (drive / "tablebox.toml").read_bytes() == finnish.read_bytes()
    assert "dtparam=spi=on" not in (drive / "config.txt").read_text().split()
    assert not (drive / "tablebox-before.toml").exists()
    assert prepare(drive, "--config", put(tmp_path, "sv.toml", 'language = "sv"')) == 0
    assert (drive / "tablebox-before.toml").read_bytes() == finnish.read_bytes()


@pytest.mark.parametrize("named", ["clips", "./clips/", "../pc/clips", "{}/pc/clips", "."])
def test_the_recordings_that_the_settings_name_go_on_the_card_too(tmp_path, named):
    drive = card(tmp_path / "drive", "trixie")
    folder = tmp_path / "pc" / ("" if named == "." else "clips")
    for name in ("fi/red.wav", "fi/._red.wav", "music/song.mp3"):
        put(folder, name, "punainen")
    text = f"# recordings = 'old'\n[speaker]\nrecordings = '{named.format(tmp_path)}' # ours"
    assert prepare(drive, "--config", put(tmp_path, "pc/fi.toml", text)) == 0
    found = Path(settings_file.read(drive / "tablebox.toml", SETTING_KEYS).speaker.recordings)
    assert found.is_relative_to(drive)
    assert [(path.name, path.read_text()) for path in found.glob("[fm]*/*")] == [
        ("red.wav", "punainen")
    ]


@pytest.mark.parametrize(
    ("text", "words"), [(None, "no such file"), ("languag = 1", "unknown key")]
)
def test_named_settings_with_a_mistake_are_refused(tmp_path, refusal, text, words):
    if text:
        put(tmp_path, "fi.toml", text)
    assert words in refusal(card(tmp_path / "drive", "bare"), "--config", tmp_path / "fi.toml")


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("config.txt", None, "has no config.txt"),
        ("cmdline.txt", None, "has no cmdline.txt"),
        ("cmdline.txt", "\n", "is empty"),
        ("cmdline.txt", "\0\0\0", "not plain text"),
        ("cmdline.txt", f"overlayroot=tmpfs {CMDLINE}", "forget every game"),
        ("cmdline.txt", f"{CMDLINE} overlayroot=tmpfs:recurse=0", "`overlayroot=`"),
        ("cmdline.txt", f"boot=overlay {CMDLINE}", "forget every game"),
        ("config.txt", "# BEGIN tablebox\n", "delete what is left"),
        ("config.txt", f"#hdmi_safe=1\n{STOCK_CONFIG}", "Bullseye"),
        ("issue.txt", "Raspberry Pi reference 2023-05-03\n", "Bullseye"),
        ("issue.txt", "Ubuntu 24.04\n", "not Raspberry Pi OS"),
        ("issue.txt", None, "not Raspberry Pi OS"),
        ("user-data", f"#cloud-config\nusers:\n\t- passwd: {SECRET}\n", "line 3 is not valid YAML"),
        ("user-data", f"#cloud-config\npasswd: *{SECRET}\n", "line 2 is not valid YAML"),
        ("user-data", f"#cloud-config\npasswd: !!int {SECRET}\n", "not valid YAML"),
        ("user-data", f"#cloud-config\npasswd: !!bool {SECRET}\n", "not valid YAML"),
        ("user-data", f"#cloud-config\npasswd: {SECRET}\x07\n", "not valid YAML"),
        ("user-data", f"#cloud-config\n- {SECRET}\n", "key: value"),
    ],
)
def test_a_card_that_cannot_work_is_refused_and_left_alone(tmp_path, refusal, name, text, words):
    path = card(tmp_path, "trixie") / name
    path.unlink() if text is None else path.write_text(text)
    line = refusal(tmp_path)
    assert words in line
    assert SECRET not in line.replace(str(tmp_path), "")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("cmdline.txt", f"{CMDLINE} overlayroot=disabled"),
        ("issue.txt", "Raspberry Pi reference 2023-10-10\r\n"),
        ("config.txt", "auto_initramfs=1\nhdmi_safe=1\n"),
        ("user-data", "#!/bin/sh\necho: {\n"),
        ("user-data", "#cloud-config\n"),
        ("user-data", f"#cloud-config\na: &x {SECRET}\na: &x {SECRET}\n"),
    ],
)
def test_a_card_that_only_looks_odd_is_prepared_in_silence(tmp_path, capsys, name, text):
    put(card(tmp_path, "trixie"), name, text)
    assert prepare(tmp_path) == 0
    assert capsys.readouterr().err == ""


def test_a_missing_drive_is_bad_input(tmp_path):
    assert prepare(tmp_path / "E") == 2


def test_a_card_without_room_is_refused(tmp_path, monkeypatch, refusal):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1_000_000))
    assert "MB of room" in refusal(card(tmp_path, "bare"))


def test_a_failed_download_leaves_the_card_alone(tmp_path, monkeypatch, refusal):
    def offline():
        raise BadInput("no internet")

    monkeypatch.setattr(wheels, "for_a_pi", offline)
    assert "no internet" in refusal(card(tmp_path, "bare"))


@pytest.mark.parametrize("writes", range(11))
def test_a_card_that_is_pulled_out_starts_no_script(tmp_path, monkeypatch, writes):
    before, real = contents(card(tmp_path, "bare")), Path.replace
    room = iter(range(writes))

    def replace(draft, path):
        if next(room, None) is None:
            raise OSError(errno.EIO, "Input/output error")
        real(draft, path)

    monkeypatch.setattr(Path, "replace", replace)
    assert prepare(tmp_path) == 2
    assert changed(tmp_path, before) <= {"config.txt"}


@pytest.mark.slow
def test_a_wheel_and_a_windows_clone_put_the_same_program_on_the_card(tmp_path):
    wheel = next(WheelBuilder(str(CHECKOUT)).build(directory=str(tmp_path), versions=["standard"]))
    with zipfile.ZipFile(wheel) as files:
        files.extractall(tmp_path / "wheel")
    program = REAL_PACKED()
    names = zipfile.ZipFile(io.BytesIO(program)).namelist()
    assert {"tablebox/systemd/wheels.lock", "tablebox/cli.py", "tablebox/sounds/en.opus"} < {*names}
    for name in names:
        in_clone = name if (CHECKOUT / name).exists() else name.removeprefix("tablebox/")
        copy = tmp_path / "clone" / in_clone
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(CHECKOUT / in_clone, copy)
        if copy.suffix not in (".wav", ".opus", ".mo", ".ttf", ".otf", ".png"):
            copy.write_bytes(copy.read_bytes().replace(b"\n", b"\r\n"))

    for source in ("wheel", "clone"):
        drive = card(tmp_path / f"{source}-card", "trixie")
        for words in (["prepare-card", drive], ["doctor", "--root", drive]):
            subprocess.run(
                [sys.executable, "-c", AS_ON_WINDOWS, *words],
                env={**os.environ, "PYTHONPATH": str(tmp_path / source)},
                cwd=tmp_path,
                check=True,
            )
        written = contents(drive)
        assert written.pop("program.zip") == program
        assert not any(b"\r" in content for content in written.values())
