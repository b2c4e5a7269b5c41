"""Adds tablebox to a Raspberry Pi OS image, as `tablebox prepare-card` does to a card.

Whoever is given the result needs only Raspberry Pi Imager. This needs mtools and xz, and no root.
"""

import argparse
import shutil
import struct
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from tablebox.errors import BadInput
from tablebox.pi import steps
from tablebox.pi.card import preparation
from tablebox.pi.card.drive import BootDrive
from tools import fat

_SECTOR = 512
_FAT_TYPES = (0x06, 0x0B, 0x0C, 0x0E)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.image", description=__doc__)
    parser.add_argument("base", type=Path, metavar="BASE.img.xz", help="the image as downloaded")
    parser.add_argument(
        "--output",
        type=Path,
        metavar="FILE",
        help="the new image (default: tablebox-BASE.img.xz, beside it)",
    )
    parser.add_argument("--config", type=Path, metavar="FILE", help="settings to put in the image")
    arguments = parser.parse_args(argv)
    base: Path = arguments.base
    output = arguments.output or base.parent / f"tablebox-{base.name}"
    try:
        with steps.file_errors_as_bad_input():
            build(base, output, arguments.config)
    except BadInput as error:
        print(f"tools.image: {error}", file=sys.stderr)
        return 2
    print(f"{output} is ready. In Raspberry Pi Imager, choose it under Use custom.")
    return 0


def build(base: Path, output: Path, settings: Path | None) -> None:
    """Writes `output` whole, or leaves it as it was."""
    if not (shutil.which("mcopy") and shutil.which("xz")):
        raise BadInput("this needs mtools and xz: `sudo apt-get install mtools xz-utils`")
    if output.resolve() == base.resolve():
        raise BadInput("the new image needs another name than its base")
    # Beside the output, since an image is some 3 GB and /tmp may be in memory.
    with TemporaryDirectory(dir=output.parent, prefix=".tablebox-") as work:
        image, packed = Path(work, "card.img"), Path(work, "card.img.xz")
        print("Unpacking the image.", flush=True)
        _xz("--decompress", base, image)
        with fat.opened(image, _boot_partition(image)) as folder:
            drive = BootDrive(folder)
            if drive.is_32_bit:
                raise BadInput("this is a 32-bit system, which needs a network: take a 64-bit one")
            for step in preparation.plan(drive, settings, i2s_speaker=None):
                step.take()
        print("Packing the new image, which takes some minutes.", flush=True)
        _xz("--compress", image, packed)
        packed.replace(output)


def _xz(mode: str, source: Path, destination: Path) -> None:
    with source.open("rb") as reading, destination.open("wb") as writing:
        done = subprocess.run(
            ["xz", mode, "--threads=0"],
            stdin=reading,
            stdout=writing,
            stderr=subprocess.PIPE,
            text=True,
            check=False,
        )
    if done.returncode:
        cause = done.stderr.strip().rpartition(": ")[2]
        raise BadInput(f"xz could not {mode.lstrip('-')} {source}: {cause}")


def _boot_partition(image: Path) -> int:
    """Returns where the first partition begins, in bytes."""
    with image.open("rb") as file:
        table = file.read(_SECTOR).ljust(_SECTOR)
    kind, first_sector = struct.unpack_from("<4xB3xI", table, 446)
    if not table.endswith(b"\x55\xaa") or kind not in _FAT_TYPES:
        raise BadInput("this is not a Raspberry Pi OS image: it does not begin with a boot drive")
    return int(first_sector) * _SECTOR


if __name__ == "__main__":
    sys.exit(main())
