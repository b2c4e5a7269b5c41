"""What the rig needs from the computer that runs it: programs, a Debian mirror and chroots."""

import os
import platform
import shlex
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

# Each program, and the Debian package that has it.
_PROGRAMS = {
    "debootstrap": "debootstrap",
    "git": "git",
    "mcopy": "mtools",
    "mkfs.ext4": "e2fsprogs",
    "mkfs.vfat": "dosfstools",
    "qemu-arm": "qemu-user",
    "qemu-img": "qemu-utils",
    "qemu-system-aarch64": "qemu-system-arm",
    "qemu-system-x86_64": "qemu-system-x86",
    "unshare": "util-linux",
}
_PUBLIC_MIRROR = "http://deb.debian.org/debian"
_PROXIES = ("http_proxy", "https_proxy", "no_proxy")


class RigError(Exception):
    """The rig itself cannot go on, as against a scenario that finds a fault in the box."""


def require_tools() -> None:
    if platform.machine() != "x86_64" or not shutil.which("apt-get"):
        raise RigError("this needs Debian or Ubuntu on x86-64")
    if os.geteuid() != 0:
        raise RigError("building the VM needs root, for debootstrap and chroot")
    if missing := sorted({deb for name, deb in _PROGRAMS.items() if not shutil.which(name)}):
        raise RigError(f"run `apt-get install --no-install-recommends {' '.join(missing)}` first")


def run(*words: str | Path, cwd: Path | None = None) -> str:
    """Returns what the program printed."""
    done = _finished(words, cwd)
    if done.returncode:
        last_lines = "\n".join((done.stdout + done.stderr).splitlines()[-30:])
        raise RigError(f"{shlex.join(done.args)} failed:\n{last_lines}")
    return done.stdout


def attempt(*words: str | Path, cwd: Path | None = None) -> tuple[int, str]:
    """Returns the program's exit code, and all that it printed."""
    done = _finished(words, cwd)
    return done.returncode, done.stdout + done.stderr


def _finished(words: Iterable[str | Path], cwd: Path | None) -> subprocess.CompletedProcess[str]:
    command = list(map(str, words))
    return subprocess.run(
        command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False
    )


def mirror() -> str:
    """The Debian mirror that this computer's apt uses."""
    found = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()
    return next((uri for uri in found if uri.startswith("http")), _PUBLIC_MIRROR)


def apt_settings() -> str:
    """This computer's proxies and date checks, in the form of apt.conf."""
    lines = run("apt-config", "dump", "--no-empty").splitlines(keepends=True)
    return "".join(line for line in lines if line.startswith(("Acquire::http", "Acquire::Check")))


def chroot(root: Path, script: str) -> str:
    """Runs a shell script inside `root`. Its mounts are private, and end with it.

    /proc is an empty tmpfs, so the script sees nothing of this computer's processes.
    """
    environment = [
        "PATH=/usr/local/bin:/usr/sbin:/usr/bin",
        "DEBIAN_FRONTEND=noninteractive",
        "LC_ALL=C.UTF-8",
        "SYSTEMD_OFFLINE=1",
        "SYSTEMD_IN_CHROOT=1",
        *(f"{name}={os.environ[name]}" for name in _PROXIES if name in os.environ),
    ]
    enter = 'mount -t tmpfs tmpfs "$0/proc" && exec chroot "$0" /usr/bin/env -i "$@"'
    return run("unshare", "--mount", "sh", "-c", enter, root, *environment, "sh", "-ec", script)


def copy_tree(source: Path, destination: Path) -> None:
    """Copies what is in one folder into another, with owners, links and device files."""
    destination.mkdir(parents=True, exist_ok=True)
    run("cp", "-a", "--reflink=auto", f"{source}/.", destination)


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
