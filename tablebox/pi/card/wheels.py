"""Downloads the libraries that a Pi needs, at the versions and hashes of systemd/wheels.lock.

`python -m tablebox.pi.card.wheels DIR` does so for systemd/install.sh, where there is no card.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from tablebox.errors import BadInput, warn
from tablebox.paths import shipped_folder
from tablebox.pi import steps

SUMS = "SHA256SUMS"
_PYTHONS = ("3.11", "3.13")  # Bookworm's and Trixie's
# A wheel that is built from source then has the same bytes each time.
_BUILD_DATE = {"SOURCE_DATE_EPOCH": "1600000000"}


def for_a_pi() -> dict[str, bytes]:
    """Returns each wheel by its name. They are downloaded once, and then kept on this computer."""
    import platformdirs  # late, since install.sh runs this module before there is any library

    version = hashlib.sha256(steps.unix_text(_lock())).hexdigest()[:12]
    folder = platformdirs.user_cache_path("tablebox") / f"wheels-{version}"
    kept = folder / SUMS
    if not kept.is_file() or kept.read_bytes() != sums(_read(folder)):
        print("Downloading the Pi's libraries, about 30 MB.", flush=True)
        for old in folder.parent.glob("wheels-*"):
            shutil.rmtree(old)
        download(folder, "aarch64")
        steps.replace(kept, sums(_read(folder)))
    return _read(folder)


def sums(files: Mapping[str, bytes]) -> bytes:
    """Returns the list that `sha256sum --check` reads."""
    lines = (f"{hashlib.sha256(files[name]).hexdigest()}  {name}\n" for name in sorted(files))
    return "".join(lines).encode()


def download(folder: Path, processor: str) -> None:
    """Fills the folder with wheels for 64-bit Linux on that processor."""
    with TemporaryDirectory() as downloads:
        for python in _PYTHONS:
            _pip(
                *("download", "--require-hashes", "--requirement", _lock(), "--dest", downloads),
                *("--implementation", "cp", "--python-version", python),
                *("--platform", f"manylinux2014_{processor}"),
                *("--platform", f"manylinux_2_28_{processor}"),
            )
        folder.mkdir(parents=True, exist_ok=True)
        for path in Path(downloads).iterdir():
            if path.suffix == ".whl":
                shutil.copy(path, folder)
            else:  # The font is published only as source.
                _pip("wheel", "--wheel-dir", folder, path)


def _pip(*words: str | Path) -> None:
    done = subprocess.run(
        [sys.executable, "-m", "pip", *words, "--no-deps", "--no-input"],
        env=os.environ | _BUILD_DATE,
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    if done.returncode == 0:
        return
    if "DO NOT MATCH THE HASHES" in done.stderr:
        raise BadInput(f"a library that was downloaded does not have its hash in {_lock()}")
    last_line = done.stderr.strip().rpartition("\n")[2]
    raise BadInput(
        f"the libraries could not be downloaded ({last_line}): "
        "check this computer's internet connection, and run this again"
    )


def _read(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.glob("*.whl")}


def _lock() -> Path:
    return shipped_folder("systemd") / "wheels.lock"


if __name__ == "__main__":
    try:
        download(Path(sys.argv[1]), "aarch64")
    except BadInput as error:
        warn(str(error))
        sys.exit(1)
