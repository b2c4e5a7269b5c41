"""What every check is given, and the exceptions by which it fails or is skipped."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tablebox.config.settings import Settings
from tablebox.paths import Paths
from tablebox.pi import config_txt, firmware, header, installation
from tablebox.pi.system import System

REINSTALL = f"install again, with `tablebox prepare-card` on a PC or `{installation.SCRIPT}`"
REINSTALL_AND_REBOOT = f"{REINSTALL} and `sudo reboot`"
SERVICE = "tablebox.service"


class CheckFailed(Exception):
    """The message says what is wrong, and `fix` what to do about it."""

    def __init__(self, what: str, fix: str) -> None:
        super().__init__(what)
        self.fix = fix


class Skipped(Exception):
    """The check does not apply here, or has nothing to go on. The message says which."""


@dataclass
class CheckContext:
    system: System
    model: str
    paths: Paths
    settings: Settings  # the defaults, until the settings file has been checked
    # For `--root`: the folder that has config.txt. None on a running Pi.
    boot_drive: Path | None = None

    @property
    def live(self) -> bool:
        """Whether this is a running Pi, and not just its files."""
        return self.boot_drive is None

    def boot_file(self, path: Path) -> Path:
        """Returns where a file of /boot/firmware is now."""
        return self.boot_drive / path.name if self.boot_drive else self.system / path

    @cached_property
    def boot(self) -> firmware.BootSettings:
        """What config.txt sets. A card is judged as it will be once the Pi has refitted it."""
        text = None if self.live else self.refitted_config()
        return firmware.boot_settings(self.boot_file(config_txt.PATH), self.model, text)

    def config_text(self) -> str:
        path = self.boot_file(config_txt.PATH)
        return config_txt.read(path) if path.is_file() else ""

    def refitted_config(self) -> str:
        return config_txt.refitted(self.config_text(), self._to_leave_out.keys())

    @cached_property
    def _to_leave_out(self) -> dict[config_txt.KernelPart, str]:
        return header.parts_to_leave_out(self.boot_file(config_txt.PATH), self.settings, self.model)

    def skip_if_left_out(self, part: config_txt.KernelPart) -> None:
        if reason := self._to_leave_out.get(part):
            raise Skipped(f"{part} is left out, because {reason}")

    @property
    def family(self) -> set[str]:
        """The filters of config.txt that this model passes, such as "pi4"."""
        return firmware.filters_of(self.model)

    def has_block(self) -> bool:
        """Whether config.txt has our block."""
        return config_txt.BEGIN in self.config_text()

    def unit(self, name: str) -> dict[str, str]:
        """Returns what systemd says of a unit."""
        wanted = "UnitFileState,ActiveState,NRestarts,StatusText"
        lines = self.system.ask("systemctl", "show", "-p", wanted, name).splitlines()
        return {key: value for key, _, value in (line.partition("=") for line in lines)}
