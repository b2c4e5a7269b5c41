"""Builds the guest's system: Debian 13, as near to Raspberry Pi OS Lite as a PC can be."""

import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from tools.vm import host
from tools.vm.cache import Cache

GUEST = Path(__file__).with_name("guest")
_SUITE = "trixie"
_LGPIO = "lgpio==0.2.2.0"
_APT_INSTALL = "apt-get install -y --no-install-recommends"
_PACKAGES = (
    "systemd systemd-sysv udev dbus kmod procps sudo login gpiod dosfstools e2fsprogs "
    "alsa-utils libglib2.0-0t64 python3 python3-venv python3-spidev"
)
# What Raspberry Pi OS Lite also has, and what runs or writes by itself.
_LITE_PACKAGES = (
    *("avahi-daemon", "cloud-init", "cron", "dphys-swapfile", "fake-hwclock", "iproute2", "kbd"),
    *("logrotate", "man-db", "network-manager", "systemd-timesyncd"),
)
_LITE_FILES = {
    # cloud-init reads the boot drive, and looks for no other source.
    "etc/cloud/cloud.cfg.d/99_raspberry-pi.cfg": """\
datasource_list: [NoCloud, None]
datasource: {NoCloud: {seedfrom: "file:///boot/firmware/"}}
network: {config: disabled}
resize_rootfs: false
ssh_genkeytypes: []
""",
    "etc/systemd/system/cloud-init-local.service.d/rig.conf": (
        "[Unit]\nRequiresMountsFor=/boot/firmware\n"
    ),
    "etc/dphys-swapfile": "CONF_SWAPSIZE=100\n",
    "etc/systemd/system/userconfig.service": (GUEST / "wizard.service").read_text(),
}
_DOWNLOAD_FOR = """
dpkg --add-architecture {0}
apt-get update
mkdir /debs
cd /debs
apt-get download $(dpkg-query -W -f '${{Package}} ${{Architecture}}\\n' |
    sed -n '/^python3-lgpio /d; s/ amd64$/:{0}/p')
"""
_UNPACK = """
for deb in debs/*.deb; do
    dpkg-deb --fsys-tarfile "$deb" | tar -x --keep-directory-symlink --exclude=./etc --exclude=./var
done
find usr -name '*x86_64-linux-gnu*' -prune -exec rm -r {} +
rm -r debs etc/ld.so.cache
"""


def system(cache: Cache, packages: Sequence[str] = ()) -> Path:
    """A root folder for x86-64 with everything but tablebox and the kernel's modules."""
    base, parts = _base(cache), kernel(cache)

    def build(root: Path) -> None:
        host.copy_tree(base, root)
        shutil.copy(parts / "python3-lgpio.deb", root / "tmp")
        host.chroot(root, "dpkg -i /tmp/python3-lgpio.deb; rm /tmp/*.deb")
        if packages:
            add_packages(root, " ".join(packages))

    return cache.stage("system", [base.name, parts.name, *packages], build)


def lite(cache: Cache) -> Path:
    """The same with the services of Raspberry Pi OS Lite, which make each boot slower."""
    base = system(cache, _LITE_PACKAGES)

    def build(root: Path) -> None:
        host.copy_tree(base, root)
        for path, text in _LITE_FILES.items():
            host.write(root / path, text)

    return cache.stage("lite", [base.name, repr(_LITE_FILES)], build)


def awaiting_pygame(cache: Cache) -> Path:
    """The same with all that Debian's pygame needs, and its package in /srv, not installed."""
    base = system(cache, ["python3-pygame"])

    def build(root: Path) -> None:
        host.copy_tree(base, root)
        host.chroot(root, "cd /srv; apt-get download python3-pygame; dpkg -r python3-pygame")

    return cache.stage("awaiting", [base.name], build)


def ported(cache: Cache, base: Path, processor: str) -> Path:
    """The same root for another processor, such as "arm64".

    Each package's programs are replaced, and what its scripts set up is kept. That takes a minute,
    where running the scripts under emulation takes twenty.
    """

    def build(root: Path) -> None:
        host.copy_tree(base, root)
        host.chroot(root, _DOWNLOAD_FOR.format(processor))
        host.run("sh", "-ec", _UNPACK, cwd=root)

    return cache.stage(processor, [base.name, _DOWNLOAD_FOR, _UNPACK], build)


def kernel(cache: Cache) -> Path:
    """lgpio, which Debian does not ship, and for each processor vmlinuz, initrd and root/."""
    base, sources = _base(cache), GUEST / "kernel"

    def build(folder: Path) -> None:
        root = folder / "compiler"
        host.copy_tree(base, root)
        host.copy_tree(sources, root / "build")
        pip = (sys.executable, "-m", "pip", "download", "--no-deps", "--no-binary=lgpio")
        host.run(*pip, "--dest", root / "build", _LGPIO)
        host.chroot(root, "sh /build/build.sh")
        host.copy_tree(root / "out", folder)
        shutil.rmtree(root)

    return cache.stage("kernel", [base.name, sources, _LGPIO], build)


def add_packages(root: Path, packages: str) -> None:
    host.chroot(root, f"apt-get update; {_APT_INSTALL} {packages}; apt-get clean")


def _base(cache: Cache) -> Path:
    def build(root: Path) -> None:
        host.run("debootstrap", "--variant=minbase", _SUITE, root, host.mirror())
        host.write(root / "etc/apt/apt.conf.d/90host", host.apt_settings())
        host.write(root / "etc/dpkg/dpkg.cfg.d/rig", "force-unsafe-io\n")
        # No package may start its daemon while it is being installed in the chroot.
        host.write(root / "usr/sbin/policy-rc.d", "#!/bin/sh\nexit 101\n")
        (root / "usr/sbin/policy-rc.d").chmod(0o755)
        add_packages(root, _PACKAGES)

    return cache.stage("debian", [_SUITE, _PACKAGES], build)
