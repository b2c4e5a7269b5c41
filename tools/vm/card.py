"""Makes the guest's "SD card": a root disk and a boot disk, blank or with tablebox installed."""

import shutil
import sys
import tomllib
from collections.abc import Callable, Sequence
from pathlib import Path

from tablebox.pi.card import wheels
from tools.vm import debian, host
from tools.vm.cache import Cache

CHECKOUT = Path(__file__).resolve().parents[2]
BASELINE = "3fc555f"  # the first release, which upgrades and figures start from
LAST_ONLINE = "6dc8441"  # the last release that a Pi downloaded and built for itself
_SHIPPED = ("pyproject.toml", "README.md", "tablebox", "sounds", "systemd")

_FILES = {
    "etc/fstab": "/dev/vda / ext4 noatime 0 1\n/dev/vdb /boot/firmware vfat defaults 0 2\n",
    "etc/hostname": "raspberrypi\n",
    "boot/firmware/cmdline.txt": "console=tty1 root=PARTUUID=0a1b2c3d-02 rootwait\n",
    "boot/firmware/issue.txt": "Raspberry Pi reference 2025-12-04\n",
}
_AS_A_PI = "mkdir /proc/device-tree; printf 'Raspberry Pi 4 Model B' >/proc/device-tree/model"


def source(cache: Cache, commit: str | None) -> Path:
    """What a user would copy to the Pi: of a commit, or of the checkout as it is now."""

    def copy(folder: Path) -> None:
        host.run("tar", "-C", CHECKOUT, "-cf", folder / "tar", "--exclude=__pycache__", *_SHIPPED)
        unpack(folder)

    def export(folder: Path) -> None:
        host.run("git", "archive", "-o", folder / "tar", str(commit), *_SHIPPED, cwd=CHECKOUT)
        unpack(folder)

    def unpack(folder: Path) -> None:
        host.run("tar", "-xf", "tar", "--no-same-owner", cwd=folder)
        (folder / "tar").unlink()

    if commit is None:
        return cache.stage("source", [CHECKOUT / name for name in _SHIPPED], copy)
    return cache.stage("release", [host.run("git", "rev-parse", commit, cwd=CHECKOUT)], export)


def prepare(cache: Cache, boot: Path, *flags: str | Path, processor: str = "amd64") -> None:
    """Runs `tablebox prepare-card`. A guest that is not ARM then gets its own wheels as well."""
    command = (sys.executable, "-B", "-m", "tablebox", "prepare-card", boot, *flags)
    host.run(*command, cwd=source(cache, None))
    if processor == "amd64":
        lock = CHECKOUT / "systemd/wheels.lock"
        ours = cache.stage("x86-wheels", [lock], lambda folder: wheels.download(folder, "x86_64"))
        for wheel in ours.glob("*cp313*x86_64.whl"):
            shutil.copy(wheel, boot / "tablebox-install")


def blank(cache: Cache, system: Path, processor: str) -> Path:
    """A folder with root.img and boot/. `system` is from `debian.system` or `debian.lite`."""
    if processor != "amd64":
        system = debian.ported(cache, system, processor)
    return _build(cache, "blank", [], system, processor, lambda root: None)


def installed(cache: Cache, commit: str | None, packages: Sequence[str] = ()) -> Path:
    """The same for an x86 box: of the checkout by a prepared card, or of a commit by its script."""

    def by_card(root: Path) -> None:
        prepare(cache, root / "boot/firmware")
        host.chroot(root, f"{_AS_A_PI}; sh /boot/firmware/tablebox-install/install.sh")
        shutil.rmtree(root / "boot/firmware/tablebox-install")
        host.write(root / "boot/firmware/cmdline.txt", _FILES["boot/firmware/cmdline.txt"])

    def by_script(root: Path) -> None:
        # The guest has no network, so this folder stands in for PyPI.
        host.copy_tree(_index(cache), root / "srv/wheels")
        host.write(root / "etc/pip.conf", "[global]\nno-index = true\nfind-links = /srv/wheels\n")
        host.copy_tree(program, root / "tmp/tablebox")
        host.chroot(root, f"{_AS_A_PI}; sh /tmp/tablebox/systemd/install.sh; rm -r /tmp/tablebox")
        # Left alone, apt's and the disk's timers would wake in the middle of a measurement.
        host.chroot(root, "systemctl mask timers.target")

    program = source(cache, commit)
    if commit is None:
        system = debian.system(cache, packages)
        return _build(cache, "card", [program.name], system, "amd64", by_card)
    system = debian.system(cache, [*packages, "python3-pygame"])
    return _build(cache, "old", [program.name, _index(cache).name], system, "amd64", by_script)


def _build(
    cache: Cache,
    name: str,
    inputs: list[str],
    system: Path,
    processor: str,
    install: Callable[[Path], None],
) -> Path:
    modules = debian.kernel(cache) / processor / "root"

    def make(folder: Path) -> None:
        root = folder / "root"
        host.copy_tree(system, root)
        host.copy_tree(modules, root)
        _add_the_rig(root)
        install(root)
        (root / "boot/firmware").rename(folder / "boot")
        (root / "boot/firmware").mkdir()
        (root / "usr/sbin/policy-rc.d").unlink()
        host.run(
            "mkfs.ext4", "-q", "-E", "lazy_itable_init=0", "-d", root, folder / "root.img", "3G"
        )
        shutil.rmtree(root)

    return cache.stage(name, [system.name, *inputs, debian.GUEST, Path(__file__)], make)


def _add_the_rig(root: Path) -> None:
    for path, text in _FILES.items():
        host.write(root / path, text)
    for name, folder in (
        ("agent.py", "usr/local/lib/rig"),
        ("board.sh", "usr/local/lib/rig"),
        ("rig-agent.service", "etc/systemd/system"),
        ("rig-board.service", "etc/systemd/system"),
        ("config.txt", "boot/firmware"),
    ):
        host.write(root / folder / name, (debian.GUEST / name).read_text())
    for unit in ("rig-agent.service", "rig-board.service"):
        (root / "etc/systemd/system/sysinit.target.wants" / unit).symlink_to(f"../{unit}")


def _index(cache: Cache) -> Path:
    """What pip asks for, when the script of the checkout or of a release installs it."""
    wanted = {"setuptools"}
    for commit in (BASELINE, LAST_ONLINE):
        project = tomllib.loads((source(cache, commit) / "pyproject.toml").read_text())
        wanted |= {*project["build-system"]["requires"], *project["project"]["dependencies"]}
    needs = sorted(each for each in wanted if not each.startswith("pygame"))
    lock = CHECKOUT / "systemd/wheels.lock"

    def download(folder: Path) -> None:
        pip = (sys.executable, "-m", "pip")
        # All of these are pure Python, so the host's pip will do.
        host.run(*pip, "wheel", "-c", CHECKOUT / "requirements.lock", "-w", folder, *needs)
        host.run(*pip, "download", "--no-deps", "-r", lock, "-d", folder)
        for name, content in wheels.for_a_pi().items():
            (folder / name).write_bytes(content)
        # PyPI has the font only as source, and a wheel that was built here has no hash in the lock.
        for built in folder.glob("font_roboto-*.whl"):
            built.unlink()

    return cache.stage("index", [*needs, lock], download)
