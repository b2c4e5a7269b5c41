"""Changes the files of a FAT file system inside an image, with mtools and without root."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tablebox.errors import BadInput


@contextmanager
def opened(image: Path, offset: int = 0) -> Iterator[Path]:
    """Yields a copy of the files in a folder, and then writes back what was changed there."""

    def mtools(program: str, *words: str | Path) -> None:
        # mtools reads @@ in a path as an offset, so it is given a link with a plain name.
        command = [program, "-i", f"image@@{offset}", *words]
        done = subprocess.run(command, cwd=work, capture_output=True, text=True, check=False)
        if done.returncode:
            cause = " ".join(done.stderr.split())
            raise BadInput(f"{program} failed on the boot partition: {cause}")

    with TemporaryDirectory() as work:
        Path(work, "image").symlink_to(image.resolve())
        folder = Path(work, "bootfs")
        folder.mkdir()
        mtools("mcopy", "-s", "::*", folder)
        before = _contents(folder)
        yield folder
        after = _contents(folder)
        for name in sorted(before.keys() - after.keys(), reverse=True):
            mtools("mrd" if before[name] is None else "mdel", f"::{name}")
        for name, content in sorted(after.items()):
            if name not in before and content is None:
                mtools("mmd", f"::{name}")
            elif before.get(name) != content:
                mtools("mcopy", "-o", folder / name, f"::{name}")


def _contents(folder: Path) -> dict[str, bytes | None]:
    """None stands for a folder."""
    return {
        os.path.relpath(path, folder): path.read_bytes() if path.is_file() else None
        for path in folder.rglob("*")
    }
