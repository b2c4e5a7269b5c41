"""`tablebox backup` and `restore`, and the backups on a card's boot drive."""

import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing, suppress
from pathlib import Path

import pytest

from tablebox import cli
from tablebox.config import settings_file
from tablebox.errors import BadInput
from tablebox.games.catalogue import SETTING_KEYS
from tablebox.paths import Paths, shipped_folder
from tablebox.pi import backup_file, card_backup
from tablebox.storage.state_folder import FolderLock
from tests.pi.fakes import put, snapshot

FORMATS = Path(__file__).parents[1] / "storage/formats"
SETTINGS = 'language = "fi"\n[speaker]\nrecordings = "clips"\n'
ADD_PLAYERS = """
import sys
from tablebox import cli
sys.exit(any(cli.main([*sys.argv[1:], f"P{number}"]) for number in range(12)))
"""


class PowerCut(BaseException):
    pass


class Home:
    """A box's files."""

    def __init__(self, folder, capsys):
        self.folder, self._capsys = folder, capsys
        self.drive = folder / "boot"
        self.paths = Paths(self.drive / "tablebox.toml", folder / "state")
        if not self.paths.config.exists():
            put(self.drive, "tablebox.toml")

    def fill(self, version="4", settings=SETTINGS, sound="punainen"):
        self.paths.state_dir.mkdir()
        shutil.copy(FORMATS / version / "games.db", self.paths.state_dir)
        put(self.drive, "tablebox.toml", settings)
        put(self.drive, "clips/fi/red.wav", sound)
        return self

    def run(self, *words):
        where = ["--config", self.paths.config, "--state-dir", self.paths.state_dir]
        self._capsys.readouterr()
        code = cli.main(list(map(str, (*words, *where))))
        self.out, self.err = self._capsys.readouterr()
        return code

    def games(self):
        found = []
        for command in ("history", "players"):
            assert (self.run(command, "--json"), self.err) == (0, "")
            found.append(json.loads(self.out))
        return found

    def everything(self):
        clips = {path.name: path.read_text() for path in self.drive.glob("clips/*/*")}
        return self.games(), self.paths.config.read_text(), clips

    def refuses(self, file):
        """Returns the one line that says why, having checked that nothing was changed."""
        before = snapshot(self.folder)
        assert self.run("restore", file, "--yes") == 2
        assert snapshot(self.folder) == before
        [line] = self.err.splitlines()
        return line


@pytest.fixture
def home(tmp_path, capsys):
    return lambda name: Home(tmp_path / name, capsys)


@pytest.fixture
def old(home):
    return home("old").fill()


@pytest.fixture
def used(home):
    """Another family's box, with other games, players, settings and recordings."""
    box = home("used").fill("1", SETTINGS.replace("fi", "sv"), "röd")
    assert box.run("players", "add", "Pelle") == 0
    return box


@pytest.fixture
def file(old, tmp_path):
    assert old.run("backup", tmp_path / "backup.zip") == 0
    return tmp_path / "backup.zip"


def rewritten(file, change):
    with zipfile.ZipFile(file) as archive:
        files = {name: archive.read(name) for name in archive.namelist()[1:]}
    change(files)
    backup_file.write(file, files)
    return file


@pytest.mark.parametrize("version", sorted(each.name for each in FORMATS.glob("?")))
def test_a_family_moves_to_a_new_box_with_a_store_of_any_release(home, tmp_path, version):
    old, new, file = home("old").fill(version), home("new"), tmp_path / "backup.zip"
    before = snapshot(old.folder)
    assert old.run("backup", file) == new.run("restore", file, "--yes") == 0
    assert snapshot(old.folder) == before
    assert new.everything() == old.everything()
    assert new.games()[0]["games"]
    assert {path.stat().st_mode & 0o077 for path in (file, new.paths.state_dir)} == {0}


@pytest.mark.parametrize("root", ["unzipped", "unzipped/backup"])
def test_a_backup_that_was_unpacked_and_zipped_again_is_restored(home, old, file, tmp_path, root):
    shutil.unpack_archive(file, tmp_path / "unzipped/backup")
    put(tmp_path / root, "__MACOSX/._tablebox-backup.json", "added by a Mac")
    new, again = home("new"), shutil.make_archive(tmp_path / "again", "zip", tmp_path / root)
    assert new.run("restore", again, "--yes") == 0
    assert new.everything() == old.everything()


def test_a_zip_of_two_backups_is_refused(used, file, tmp_path):
    for month in ("may", "june"):
        shutil.unpack_archive(file, tmp_path / "both" / month)
    both = shutil.make_archive(tmp_path / "both", "zip", tmp_path / "both")
    assert "several backups" in used.refuses(both)


def test_the_first_format_of_a_backup_is_restored_for_ever(home, tmp_path):
    old, new = home("old").fill("3"), home("new")
    file = shutil.copy(Path(__file__).with_name("backup-1.zip"), tmp_path)
    assert new.run("restore", file, "--yes") == 0
    assert new.everything() == old.everything()


def test_what_is_replaced_is_kept_as_a_backup_that_undoes_the_restore(old, used, file):
    before = used.everything()
    assert used.run("restore", file, "--yes") == 0
    kept = file.with_name("tablebox-before-restore-1.zip")
    assert str(kept) in used.out
    assert used.everything() == old.everything() != before
    assert used.run("restore", kept, "--yes") == 0
    assert used.everything() == before


def test_a_recording_that_the_settings_did_not_name_is_kept_too(used, file):
    put(used.drive, "tablebox.toml")
    assert used.run("restore", file, "--yes") == 0
    with zipfile.ZipFile(file.with_name("tablebox-before-restore-1.zip")) as kept:
        assert kept.read("recordings/clips/fi/red.wav").decode() == "röd"


def test_a_ruined_store_is_replaced_and_its_bytes_are_kept(old, used, file):
    for name in ("games.db", "games.db.copy"):
        put(used.paths.state_dir, name, "ruined")
    assert used.run("backup", file) == 2
    assert used.run("restore", file, "--yes") == 0
    assert used.everything() == old.everything()
    with zipfile.ZipFile(file.with_name("tablebox-before-restore-1.zip")) as kept:
        assert kept.read("games.db") == b"ruined"


def test_recordings_from_elsewhere_come_back_beside_the_settings(home, old, tmp_path):
    (old.drive / "clips").rename(tmp_path / "far")
    put(old.drive, "tablebox.toml", SETTINGS.replace("clips", str(tmp_path / "far")))
    new, file = home("new"), tmp_path / "backup.zip"
    assert old.run("backup", file) == new.run("restore", file, "--yes") == 0
    folder = Path(settings_file.read(new.paths.config, SETTING_KEYS).speaker.recordings)
    assert (folder.parent, (folder / "fi/red.wav").read_text()) == (new.drive, "punainen")


def test_a_mistake_in_the_settings_does_not_keep_the_games_from_being_saved(home, old, file):
    games, new = old.games(), home("new")
    put(old.drive, "tablebox.toml", "languag = 1")
    assert old.run("backup", file) == 0
    assert "unknown key" in old.err
    assert new.run("restore", file, "--yes") == 0
    assert new.paths.config.read_text() == "languag = 1"
    put(new.drive, "tablebox.toml", SETTINGS)
    assert new.games() == games


def test_a_backup_is_whole_while_the_store_is_being_written(home, old, tmp_path):
    where = ["--config", old.paths.config, "--state-dir", old.paths.state_dir]
    words = [sys.executable, "-c", ADD_PLAYERS, "players", *where, "add"]
    counts = []
    with subprocess.Popen(words, stdout=subprocess.DEVNULL) as writer:
        while not counts or writer.poll() is None:
            new = home(f"new-{len(counts)}")
            assert old.run("backup", tmp_path / "b.zip") == 0, old.err
            assert old.err == ""
            assert new.run("restore", tmp_path / "b.zip", "--yes") == 0
            counts.append(json.dumps(new.games()[1]).count('"P'))
    assert writer.returncode == 0
    assert counts == sorted(counts)


def test_a_running_box_is_backed_up_but_not_restored(used, file, tmp_path):
    with FolderLock(used.paths.state_dir):
        assert used.run("backup", tmp_path / "running.zip") == 0
        assert "stop it" in used.refuses(file)


def test_it_asks_first(used, file):
    before = snapshot(used.folder)
    assert used.run("restore", file) == 2
    assert "--yes" in used.err
    assert snapshot(used.folder) == before


@pytest.mark.parametrize("name", ["state/games.db", "boot/tablebox.toml", "boot", "nowhere/b.zip"])
def test_a_backup_is_never_written_over_anything_else(old, name):
    before = snapshot(old.folder)
    assert old.run("backup", old.folder / name) == 2
    assert snapshot(old.folder) == before


def test_a_backup_that_is_cut_short_anywhere_is_refused(used, file):
    whole = file.read_bytes()
    for length in (0, 10, *range(60, len(whole), len(whole) // 25), len(whole) - 1):
        file.write_bytes(whole[:length])
        assert ("cut short" if length > 50 else "not a backup") in used.refuses(file)


def test_a_flipped_bit_is_refused_or_changes_nothing(file):
    def contents():
        with backup_file.checked(file) as sound:
            files = {"": sound.store, " ": sound.settings, **sound.recordings}
            return {name: path.read_bytes() for name, path in files.items()}

    whole, wanted, chance, refused = file.read_bytes(), contents(), random.Random(1), 0
    # Every byte of the headers at both ends, and some of the rest.
    for at in (*range(150), *range(len(whole) - 500, len(whole)), *range(150, len(whole), 97)):
        spoilt = bytearray(whole)
        spoilt[at] ^= 1 << chance.randrange(8)
        file.write_bytes(spoilt)
        try:
            assert contents() == wanted
        except BadInput:
            refused += 1
    assert refused > 400


def _with_format(number):
    def change(files, folder):
        (folder / "db").write_bytes(files["games.db"])
        with closing(sqlite3.connect(folder / "db")) as db:
            db.execute(f"PRAGMA user_version = {number}" if number else "DELETE FROM entries")
            db.commit()
        files["games.db"] = (folder / "db").read_bytes()

    return change


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda files, _: files.pop("games.db"), "damaged"),
        (lambda files, _: files.update({"games.db": b"a letter"}), "damaged"),
        (_with_format(None), "damaged"),
        (_with_format(99), "newer tablebox"),
        (lambda files, _: files.update({"cmdline.txt": b""}), "no part of a backup"),
        (lambda files, _: files.update({"recordings/config.txt": b""}), "no part"),
        (lambda files, _: files.update({"recordings/../fi/red.wav": b""}), "no part"),
        (lambda files, at: files.update({f"recordings/{at}/fi/red.wav": b""}), "no part"),
    ],
)
def test_a_zip_with_the_wrong_things_in_it_is_refused(used, file, tmp_path, change, words):
    assert words in used.refuses(rewritten(file, lambda files: change(files, tmp_path)))


def test_other_files_are_refused(used, tmp_path):
    holiday = shutil.make_archive(tmp_path / "holiday", "zip", used.drive)
    assert "not a backup" in used.refuses(holiday)
    assert "not a backup" in used.refuses(used.paths.state_dir / "games.db")
    assert "no file" in used.refuses(used.drive)
    assert "no file" in used.refuses(tmp_path / "missing.zip")


def test_too_much_is_refused_both_ways(old, used, file, monkeypatch):
    monkeypatch.setattr(backup_file, "MOST_MEGABYTES", 1)
    put(old.drive, "clips/fi/blue.wav", "0" * 1_000_000)
    assert old.run("backup", file) == 2
    assert "too much" in old.err
    rewritten(file, lambda files: files.update({"recordings/fi/a.wav": bytes(1_000_000)}))
    assert "too large" in used.refuses(file)
    os.truncate(file, 10**10)
    assert "too large" in used.refuses(file)


def cuts(monkeypatch):
    """Yields again and again. Each time, the power fails one change of a name later."""
    left = 0

    def until_the_cut(real):
        def change(*words, **options):
            nonlocal left
            if (left := left - 1) < 0:
                raise PowerCut
            return real(*words, **options)

        return change

    for allowed in range(200):
        left = allowed
        with monkeypatch.context() as patch:
            for name in ("replace", "unlink"):
                patch.setattr(Path, name, until_the_cut(getattr(Path, name)))
            yield patch.undo
        if left >= 0:
            assert allowed > 2
            return
    raise AssertionError("it never ends")


def give(box, file, name=card_backup.NAME):
    return shutil.copy(file, box.drive / name)


def start(box):
    """Does what tablebox-restore.service does. Returns whether it needed Python."""
    unit = (shipped_folder("systemd") / "tablebox-restore.service").read_text()
    condition = unit.partition("ExecCondition=")[2].partition("\n")[0]
    condition = condition.replace("/boot/firmware", str(box.drive))
    condition = condition.replace("/var/lib/tablebox", str(box.paths.state_dir))
    is_needed = subprocess.run(condition, shell=True, capture_output=True).returncode == 0
    if is_needed:
        card_backup.restore_any_new(box.paths)
    return is_needed


on_linux = pytest.mark.skipif(sys.platform != "linux", reason="the unit needs Linux's tools")


@on_linux
@pytest.mark.parametrize("name", [card_backup.NAME, "tablebox-backup (2).zip"])
def test_a_new_card_restores_the_saved_copy_once(home, old, name):
    card_backup.save(old.paths)
    new = home("new")
    give(new, old.drive / card_backup.NAME, name)
    assert start(new)
    assert new.everything() == old.everything()
    new.run("players", "add", "Later")
    assert not start(new)
    assert "Later" in str(new.games())


@on_linux
def test_a_box_never_goes_back_to_its_own_copy_unless_that_has_been_away(old, tmp_path):
    card_backup.save(old.paths)
    old.run("players", "add", "Later")
    give(old, old.drive / card_backup.NAME, "tablebox-backup - Copy.zip")
    assert not start(old)
    card_backup.save(old.paths)
    assert not start(old)
    assert "Later" in str(old.games())

    first = (old.drive / "tablebox-backup - Copy.zip").rename(tmp_path / "first.zip")
    start(old)
    give(old, first)
    start(old)
    assert "Later" not in str(old.games())
    assert (old.drive / "tablebox-before-restore-1.zip").exists()


@on_linux
@pytest.mark.parametrize("name", [card_backup.NAME, "tablebox-backup-may.zip"])
def test_nor_to_one_that_the_command_has_put_on_the_boot_drive(old, name):
    old.run("backup", old.drive / name)
    old.run("players", "add", "Later")
    assert not start(old)
    assert "Later" in str(old.games())
    assert backup_file.is_ours(old.drive / name)


@on_linux
@pytest.mark.parametrize("words", ["cut short", "several"])
def test_a_card_leaves_a_note_about_what_it_cannot_restore(old, used, file, words):
    before = used.everything()
    (used.drive / "tablebox-backup-2.zip").write_bytes(file.read_bytes()[:-9])
    if words == "several":
        give(used, file)
    start(used)
    assert words in (used.drive / card_backup.FAILURE_NOTE).read_text()
    assert used.everything() == before
    assert list(used.drive.glob("not-restored*")) and not list(used.drive.glob(card_backup.PATTERN))

    give(used, file)
    start(used)
    assert used.everything() == old.everything()
    assert not (used.drive / card_backup.FAILURE_NOTE).exists()


@pytest.mark.slow
@on_linux
def test_a_power_cut_while_saving_a_copy_never_costs_a_later_game(old, monkeypatch):
    card_backup.save(old.paths)
    for number, power_is_back in enumerate(cuts(monkeypatch)):
        with suppress(PowerCut):
            card_backup.save(old.paths)
        power_is_back()
        with backup_file.checked(old.drive / card_backup.NAME):
            assert old.run("players", "add", f"Later {number}") == 0
        before = old.everything()
        start(old)
        assert old.everything() == before


@on_linux
@pytest.mark.slow
def test_a_power_cut_in_a_restore_leaves_old_or_new_games_and_the_next_start_finishes(
    home, old, used, file, monkeypatch
):
    before, after = used.everything(), old.everything()
    give(used, file)
    boxes = (home(shutil.copytree(used.folder, f"{used.folder}-{n}")) for n in range(200))
    for box, power_is_back in zip(boxes, cuts(monkeypatch), strict=False):
        with suppress(PowerCut):
            card_backup.restore_any_new(box.paths)
        power_is_back()
        assert box.games() in (before[0], after[0])
        start(box)
        assert box.everything() == after
        assert box.run("restore", box.drive / "tablebox-before-restore-1.zip", "--yes") == 0
        assert box.everything() == before
