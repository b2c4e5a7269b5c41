"""A Raspberry Pi made of a folder."""

import os
from pathlib import Path
from types import SimpleNamespace

from tablebox.pi import status
from tablebox.pi.system import System
from tablebox.show import sdl

PI_4 = "Raspberry Pi 4 Model B Rev 1.4"
PI_5 = "Raspberry Pi 5 Model B Rev 1.0"
ZERO_2 = "Raspberry Pi Zero 2 W Rev 1.0"
CONFIG = "boot/firmware/config.txt"
# It ends under a filter, as a file that has been added to often does.
STOCK_CONFIG = "dtparam=audio=on\n#dtparam=spi=on\ndtoverlay=vc4-kms-v3d\n\n[cm4]\notg_mode=1\n"
CMDLINE = "console=tty1 root=PARTUUID=0a1b2c3d-02 rootfstype=ext4 rootwait"
USER_DATA = """\
#cloud-config
hostname: bear
users:
- name: parent
  passwd: "$y$j9T$made.up"  # a comment
runcmd:
  - [ rfkill, unblock, wifi ]
"""
WHEELS = {"library-1-py3-none-any.whl": b"a library"}
FIRSTRUN = "#!/bin/sh\n\nset +e\necho bear >/etc/hostname\nrm -f /boot/firstrun.sh\nexit 0\n"


def put(root, name, text=""):
    path = root / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def program(root, name, script):
    put(root, name, f"#!/bin/sh\n{script}\n").chmod(0o755)


def fresh_pi(root, model=PI_4):
    put(root, "proc/device-tree/model", f"{model}\0")
    put(root, CONFIG, STOCK_CONFIG)
    return root


def card(drive, system):
    """A boot drive from Imager: "trixie", "bookworm", or "bare" for Bookworm with nothing set."""
    put(drive, "config.txt", STOCK_CONFIG)
    put(drive, "cmdline.txt", CMDLINE)
    put(drive, "issue.txt", "Raspberry Pi reference 2025-05-13\nGenerated using pi-gen\n")
    if system == "trixie":
        put(drive, "user-data", USER_DATA)
        put(drive, "meta-data", "dsmode: local\n")
        put(drive, "network-config", "network:\n  version: 2\n")
    elif system == "bookworm":
        put(drive, "firstrun.sh", FIRSTRUN)
        put(drive, "cmdline.txt", f"{CMDLINE} systemd.run=/boot/firstrun.sh")
    return drive


def snapshot(root):
    """Differs after any write, even one of the same bytes."""
    paths = (
        Path(folder, name) for folder, folders, files in os.walk(root) for name in folders + files
    )
    return {
        path: (path.lstat().st_ino, path.lstat().st_mtime_ns)
        for path in paths
        if path.is_symlink() or path.is_file()
    }


class FakeSystem(System):
    """Reads its files from the folder, and has all else in good order until a test spoils it."""

    def __init__(self, root):
        super().__init__(root)
        self.throttled = "throttled=0x0"
        self.desktop = "inactive"
        self.units = {
            "tablebox.service": {
                "UnitFileState": "enabled",
                "ActiveState": "active",
                "NRestarts": "0",
                "StatusText": status.line({}, {}),
            },
            "tablebox-poweroff.path": {"ActiveState": "active"},
        }
        self.modules = {"spidev": SimpleNamespace(), "RPi.GPIO": SimpleNamespace()}
        self.modules["tablebox.show.sdl"] = sdl
        self.holders = {}
        self.free = 9_000_000_000

    def ask(self, *command):
        match command:
            case ("vcgencmd", "get_throttled"):
                return self.throttled
            case ("systemctl", "is-active", "display-manager"):
                return self.desktop
            case ("systemctl", "show", "-p", _, unit):
                return "\n".join(f"{key}={value}" for key, value in self.units[unit].items())
        raise AssertionError(command)

    def load(self, module):
        if module not in self.modules:
            raise ModuleNotFoundError(f"No module named '{module}'")
        return self.modules[module]

    def open_pins(self, backend):
        return "gpiochip0"

    def line_holders(self, lines):
        return {line: self.holders[line] for line in lines if line in self.holders}

    def free_bytes(self, path):
        return self.free
