"""`python -m tools.image`, on a small stand-in for a Raspberry Pi OS image."""

import lzma
import shutil
import struct
import subprocess

import pytest

from tablebox import cli
from tests.pi.fakes import card, put
from tools import fat, image

pytestmark = [
    pytest.mark.usefixtures("small_program"),
    pytest.mark.skipif(
        not all(map(shutil.which, ("mformat", "xz"))), reason="this needs mtools and xz"
    ),
]

START, SECTORS = 2048, 8192
ROOT = b"the root partition" * 999


def stand_in(folder, **files):
    """A partition table, a boot drive, and something after it."""
    boot = folder / "boot.img"
    subprocess.run(["mformat", "-C", "-i", boot, "-T", str(SECTORS), "::"], check=True)
    drive = card(folder / "files", "trixie")
    put(drive, "overlays/README", "overlays")
    for name, text in files.items():
        put(drive, name, text)
    subprocess.run(["mcopy", "-s", "-i", boot, *drive.iterdir(), "::"], check=True)
    table = bytes(446) + struct.pack("<4xB3xII48x", 0x0C, START, SECTORS) + b"\x55\xaa"
    base = folder / "raspios lite.img.xz"
    disk = table.ljust(512 * START, b"\0") + boot.read_bytes() + ROOT
    base.write_bytes(lzma.compress(disk, preset=0))
    return base


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


def test_the_boot_drive_becomes_a_prepared_card_and_the_rest_is_unchanged(tmp_path):
    base = stand_in(tmp_path)
    settings = ["--config", str(put(tmp_path, "fi.toml", 'language = "fi"'))]
    before = lzma.decompress(base.read_bytes())
    assert image.main([str(base), *settings]) == 0
    assert lzma.decompress(base.read_bytes()) == before

    after = lzma.decompress((tmp_path / f"tablebox-{base.name}").read_bytes())
    start, end = 512 * START, 512 * (START + SECTORS)
    assert (after[:start], after[end:]) == (before[:start], ROOT)
    (tmp_path / "new.img").write_bytes(after)
    assert cli.main(["prepare-card", str(tmp_path / "files"), *settings]) == 0
    with fat.opened(tmp_path / "new.img", start) as drive:
        assert files_in(drive) == files_in(tmp_path / "files")
        assert (drive / "overlays/README").read_text() == "overlays"


@pytest.mark.parametrize(
    ("files", "spoil", "words"),
    [
        ({"issue.txt": "Raspberry Pi reference 2023-05-03"}, bytes, "Bullseye"),
        ({"kernel7.img": "a kernel"}, bytes, "32-bit"),
        ({}, lambda packed: packed[:-99], "could not decompress"),
        ({}, lambda packed: b"a web page", "could not decompress"),
        ({}, lambda packed: lzma.compress(b"a letter"), "not a Raspberry Pi OS image"),
    ],
)
def test_a_base_that_will_not_do_is_refused_and_nothing_is_left(
    tmp_path, capsys, files, spoil, words
):
    base = stand_in(tmp_path, **files)
    base.write_bytes(spoil(base.read_bytes()))
    before = set(tmp_path.iterdir())
    assert image.main([str(base)]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert words in line
    assert set(tmp_path.iterdir()) == before


def test_the_base_is_never_written_over(tmp_path):
    base = stand_in(tmp_path)
    assert image.main([str(base), "--output", str(base)]) == 2
    assert image.main([str(tmp_path / "missing.img.xz")]) == 2
