"""The steps of an install: write, link, remove and run.

A step can be printed without being taken, for a dry run. A power cut never leaves half a file.
"""

import os
import shutil
import subprocess
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import BinaryIO

from tablebox.errors import BadInput


@dataclass(frozen=True)
class Step:
    words: str  # what to print; empty for a step that the user need not hear of
    take: Callable[[], None]


@contextmanager
def file_errors_as_bad_input() -> Iterator[None]:
    """Turns a file that cannot be read or written into a one-line error."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
        raise BadInput(f"{cause}: mend that, and run this again") from error


def unix_text(path: Path) -> bytes:
    """Reads one of our own text files with LF line ends, even if Windows has changed them."""
    return path.read_bytes().replace(b"\r\n", b"\n")


def carry_out(steps: Iterable[Step], *, dry_run: bool) -> None:
    """Prints each step, and takes it unless this is a dry run."""
    # The umask sets the modes, because chmod fails on the boot partition's FAT.
    umask = os.umask(0o022)
    try:
        for step in steps:
            if step.words:
                print(f"would {step.words}" if dry_run else step.words, flush=True)
            if not dry_run:
                step.take()
    finally:
        os.umask(umask)


def write(path: Path, content: bytes) -> Iterator[Step]:
    """Yields the step that writes the file, or nothing if it has that content already."""
    if not path.is_file() or path.read_bytes() != content:
        yield Step(f"write {path}", partial(replace, path, content))


def link(path: Path, target: Path) -> Iterator[Step]:
    """Yields the step that makes the symbolic link, or nothing if it is there already."""
    if not path.is_symlink() or path.readlink() != target:
        yield Step(f"link {path} to {target}", partial(_relink, path, target))


def remove(path: Path) -> Iterator[Step]:
    """Yields the step that removes the file or folder, or nothing if there is none."""
    if os.path.lexists(path):
        is_folder = path.is_dir() and not path.is_symlink()
        yield Step(f"remove {path}", partial(shutil.rmtree, path) if is_folder else path.unlink)


def run(*command: str, advice: str = "mend that, and run this again") -> Step:
    """Returns the step that runs a command. If that fails, the error ends with `advice`."""

    def take() -> None:
        if subprocess.run(command, check=False).returncode:
            raise BadInput(f"`{' '.join(command)}` failed: {advice}")

    return Step(f"run {' '.join(command)}", take)


def replace(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """Writes a file under another name and renames it, so that it is whole or unchanged.

    `mode` is for a new file. One that is there keeps its own, since Imager's files hold passwords.
    """
    draft = _draft_of(path)
    try:
        draft.touch(mode, exist_ok=False)
        with draft.open("wb") as file:
            with suppress(OSError):  # FAT has no modes, and may refuse to be given one.
                shutil.copymode(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        rename(draft, path)
    except OSError as error:
        culprit = path if error.filename in (None, str(draft)) else error.filename
        raise OSError(error.errno, error.strerror, str(culprit)) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _relink(path: Path, target: Path) -> None:
    draft = _draft_of(path)
    draft.symlink_to(target)
    rename(draft, path)


def _draft_of(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.new")
    draft.unlink(missing_ok=True)
    return draft


def rename(draft: Path, path: Path) -> None:
    """Puts a file or a link in place of another, and waits until that is on the disk."""
    draft.replace(path)
    if not hasattr(os, "O_DIRECTORY"):  # Windows cannot open a folder
        return
    # On FAT, the new name points at the old contents until the file itself has been synced again.
    for each in [path.parent] if path.is_symlink() else [path, path.parent]:
        handle = os.open(each, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
