"""Runs systemd/install.sh on a folder, with the real `tablebox install` and a fake apt and pip."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import tablebox
from tablebox import cli
from tablebox.paths import shipped_folder
from tablebox.pi.card import archive, wheels
from tests.pi.fakes import CONFIG, card, fresh_pi, program, put, snapshot

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("flock"), reason="the script needs Linux's tools"
)

PACKAGE = Path(tablebox.__file__).parent
PURE = "library-1-py3-none-any.whl"
PYGAME = "pygame-2-{0}-{0}-manylinux2014_aarch64.whl"
WHEELS = dict.fromkeys((PURE, PYGAME.format("cp311"), PYGAME.format("cp313")), b"a wheel")
# The system's Python, and that of any venv.
PYTHON = f"""
echo "python $*" >> "$NOTES/log"
[ ! -e "$NOTES/break-$3" ] || exit 1
case "$1 $3" in
    -c*) cat "$NOTES/tag" ;;
    *tablebox) exec '{sys.executable}' -S "$@" ;; # -S: a fresh Pi has none of our dependencies
    *archive) cat "$PYTHONPATH/tablebox/cli.py" ;;
    *wheels) cd "$4" && touch {" ".join(WHEELS)} ;;
    -m*) mkdir -p "$3/bin" && cp "$0" "$3/bin/python" ;;
    *release) mkdir "$4/bin" && cp "$0" "$4/bin/python"
        cp "$NOTES/venv-tablebox" "$4/bin/tablebox"
esac
"""
VENV_TABLEBOX = f"""
if [ -e "$NOTES/break-start" ]; then
    rm "$NOTES/break-start"
    ln -sfn "${{0%/bin/*}}" "$TABLEBOX_TEST_ROOT/opt/tablebox/current"
    exit 2
fi
exec '{sys.executable}' -c '
import sys
sys.path.insert(0, "{PACKAGE.parent}")
from tablebox import cli
sys.prefix = sys.argv[1]
sys.exit(cli.main(sys.argv[2:]))' "${{0%/bin/*}}" "$@"
"""


class Bench:
    def __init__(self, folder):
        self.notes = folder
        self.root = fresh_pi(folder / "pi")
        self.checkout = folder / "my checkout"
        shutil.copytree(shipped_folder("systemd"), self.checkout / "systemd")
        for name in ("sounds/cue.wav", "tablebox/cli.py"):
            put(self.checkout, name)
        program(self.root, "usr/bin/python3", PYTHON)
        put(folder, "tag", "cp313-*_aarch64")
        self.script = self.checkout / "systemd/install.sh"
        program(folder, "venv-tablebox", VENV_TABLEBOX)
        program(folder, "bin/id", "echo 0")
        program(folder, "bin/dpkg", "")
        program(folder, "bin/sync", "")
        program(folder, "bin/dpkg-query", 'grep -qs "$4" "$NOTES/apt" && echo install ok installed')
        program(folder, "bin/apt-get", '[ ! -e "$NOTES/break-apt" ] && echo "$*" >> "$NOTES/apt"')

    def run(self, *flags):
        put(self.notes, "log")
        environment = {
            "PATH": f"{self.notes}/bin:{os.environ['PATH']}",
            "NOTES": str(self.notes),
            "TABLEBOX_TEST_ROOT": str(self.root),
        }
        command = ["sh", self.script, *flags]
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
        self.said = done.stdout + done.stderr
        return done.returncode

    def change_the_code(self):
        put(self.checkout, "tablebox/cli.py", "newer")

    @property
    def unpacked(self):
        """The names of the archives that went into the venv."""
        log = (self.notes / "log").read_text()
        return {Path(word).name for word in log.split() if word.endswith((".whl", ".zip"))}

    @property
    def current(self):
        return (self.root / "opt/tablebox/current").resolve()

    @property
    def releases(self):
        return list((self.root / "opt/tablebox/releases").iterdir())


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path.resolve())


@pytest.fixture
def carded(bench, monkeypatch):
    """The same Pi, with a prepared card in place of the checkout, and no network."""
    monkeypatch.setattr(archive, "packed", lambda: b"the program")
    monkeypatch.setattr(wheels, "for_a_pi", lambda: WHEELS)
    drive = card(bench.root / "boot/firmware", "trixie")
    assert cli.main(["prepare-card", str(drive)]) == 0
    bench.script = drive / "tablebox-install/install.sh"
    put(bench.notes, "break-apt")
    put(bench.notes, "break-tablebox.pi.card.wheels")
    return bench


@pytest.mark.parametrize("python", ["cp311", "cp313"])
def test_a_64_bit_card_installs_with_no_apt_and_no_download(carded, python):
    put(carded.notes, "tag", f"{python}-*_aarch64")
    assert carded.run() == 0, carded.said
    assert carded.unpacked == {"program.zip", PURE, PYGAME.format(python)}
    assert carded.releases == [carded.current]


def test_a_32_bit_card_asks_for_a_network_and_then_takes_pygame_from_apt(carded):
    put(carded.notes, "tag", "cp313-*_arm")
    assert carded.run() == 75
    assert "needs the internet once" in carded.said
    (carded.notes / "break-apt").unlink()
    assert carded.run() == 0, carded.said
    assert carded.unpacked == {"program.zip", PURE}
    assert "python3-pygame" in (carded.notes / "apt").read_text()


@pytest.mark.parametrize("name", ["program.zip", PURE, "SHA256SUMS"])
@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: path.write_text("torn")])
def test_a_damaged_copy_on_the_card_is_not_installed(carded, name, spoil):
    spoil(carded.script.with_name(name))
    assert carded.run() == 1
    assert "the copy on the card is damaged" in carded.said
    assert carded.releases == []


def test_a_fresh_pi_is_installed_and_a_second_run_changes_nothing(bench):
    checkout = snapshot(bench.checkout)
    assert bench.run("--i2s-speaker") == 0, bench.said
    apt = (bench.notes / "apt").read_text()
    assert {"python3-venv", "python3-lgpio", "python3-spidev"} <= set(apt.split())
    assert bench.unpacked == {"program.zip", PURE, PYGAME.format("cp313")}
    assert bench.current.stat().st_mode & 0o777 == 0o755
    assert "max98357a" in (bench.root / CONFIG).read_text()
    assert snapshot(bench.checkout) == checkout

    put(bench.notes, "break-tablebox.pi.card.wheels")
    before = snapshot(bench.root)
    assert bench.run() == 0
    assert snapshot(bench.root) == before
    assert (bench.notes / "apt").read_text() == apt


def test_a_copy_with_windows_line_ends_installs(bench):
    script = bench.checkout / "systemd/install.sh"
    script.write_bytes(script.read_bytes().replace(b"\n", b"\r\n"))
    assert bench.run("--i2s-speaker") == 0, bench.said
    assert "max98357a" in (bench.root / CONFIG).read_text()


def test_newer_code_upgrades_and_clears_away_what_a_power_cut_left(bench):
    bench.run()
    old = bench.current
    kept = [put(bench.root, "boot/firmware/tablebox.toml", "# mine")]
    kept.append(put(bench.root, "var/lib/tablebox/games", "# mine"))
    put(bench.root, "opt/tablebox/releases/half-built/bin/python")
    bench.change_the_code()
    assert bench.run() == 0, bench.said
    assert bench.releases == [bench.current] != [old]
    assert {path.read_text() for path in kept} == {"# mine"}


@pytest.mark.parametrize("broken", ["card.wheels", "release", "smoke"])
def test_a_failed_build_or_trial_leaves_the_box_as_it_was(bench, broken):
    bench.run()
    before = snapshot(bench.root)
    bench.change_the_code()
    put(bench.notes, f"break-tablebox.pi.{broken}")
    assert bench.run() == 1
    assert "the box is as it was" in bench.said
    assert snapshot(bench.root) == before


def test_a_version_that_does_not_start_is_taken_back(bench):
    bench.run()
    old = bench.current
    bench.change_the_code()
    put(bench.notes, "break-start")
    assert bench.run() == 1
    assert bench.releases == [bench.current] == [old]


def test_a_damaged_venv_is_built_again(bench):
    bench.run()
    damaged = bench.current
    (damaged / "bin/python").unlink()
    assert bench.run() == 0
    assert bench.releases == [bench.current] != [damaged]


def test_a_dry_run_needs_no_sudo_and_no_dependency_and_changes_nothing(bench):
    shutil.rmtree(bench.checkout / "tablebox")
    (bench.checkout / "tablebox").symlink_to(PACKAGE)
    program(bench.notes, "bin/id", "echo 1000")
    put(bench.root, "boot/firmware/tablebox.toml", 'language = "fi"')
    before = snapshot(bench.root)
    assert bench.run("--dry-run") == 0, bench.said
    assert f"would write {bench.root / CONFIG}" in bench.said
    assert snapshot(bench.root) == before
    assert not (bench.notes / "apt").exists()


@pytest.mark.parametrize(
    ("spoil", "flags", "reason"),
    [
        (lambda bench: put(bench.root, "proc/device-tree/model", "Other"), [], "not a Raspberry"),
        (lambda bench: (bench.root / CONFIG).unlink(), [], "Bookworm or newer"),
        (lambda bench: program(bench.root, "usr/bin/python3", "exit 1"), [], "Bookworm or newer"),
        (lambda bench: program(bench.notes, "bin/id", "echo 1000"), [], "with sudo"),
        (lambda bench: put(bench.notes, "break-apt"), [], "check the network"),
        (lambda bench: None, ["--dryrun"], "usage"),
    ],
)
def test_it_stops_early_and_says_why(bench, spoil, flags, reason):
    spoil(bench)
    before = snapshot(bench.root)
    assert bench.run(*flags) != 0
    assert reason in bench.said
    assert snapshot(bench.root) == before


@pytest.mark.slow
def test_the_real_program_is_packed_unpacked_and_run(tmp_path):
    library, packed, venv = tmp_path / PURE, tmp_path / "program.zip", tmp_path / "venv"
    with zipfile.ZipFile(library, "w") as wheel:
        for name in ("pygame/draw.py", "pygame/examples/aliens.py"):
            wheel.writestr(name, "")

    def run(source, *words):
        environment = {"PYTHONPATH": str(source)}
        command = [sys.executable, "-S", "-B", "-m", *words]
        return subprocess.check_output(command, env=environment, cwd=tmp_path)

    packed.write_bytes(run(PACKAGE.parent, "tablebox.pi.card.archive"))
    run(packed, "tablebox.pi.release", venv, packed, library)
    assert b"prepare-card" in subprocess.check_output([venv / "bin/tablebox", "--help"])
    [packages] = venv.glob("lib/*/site-packages")
    assert [path.stem[:4] for path in packages.glob("pygame/**/*.py*")] == ["draw", "draw"]
    assert (packages / "tablebox/sounds/en.opus").is_file()
