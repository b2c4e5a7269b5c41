"""Plays on the installed box as its users do: by its pins and its commands."""

import json
import shlex
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tools.vm.qemu import Vm

# The published wiring. It is repeated here so that a change to the box's own map fails a scenario.
PINS: Mapping[str, int] = {
    **{f"seat{seat}": pin for seat, pin in enumerate((17, 27, 22, 23, 24, 25, 4), start=1)},
    **{"yes": 5, "no": 6, "skip": 13, "raise": 16, "stop": 26, "undo": 2},
}
BUZZER_PIN = 12
HEADER_CHIP = "gpiochip1"
TRACING = "/sys/kernel/tracing"
HOLD_SECONDS = 0.08
# Longer than any of the box's guards against a double press.
PAUSE_SECONDS = 1.7


class InstalledBox:
    def __init__(self, vm: Vm, screenshots: Path) -> None:
        self.vm = vm
        self.screenshots = screenshots

    def wait_until_ready(self) -> None:
        """gpio-sim resets a line as it is claimed, so a press before this would be lost."""
        self.vm.wait_for("systemctl is-active tablebox", 900)
        self.vm.sleep(PAUSE_SECONDS)

    def press(self, buttons: str, pause: float = PAUSE_SECONDS) -> list[float]:
        """Presses each of "yes seat1 ..." in turn. Returns when, on the guest's monotonic clock."""
        edges = []
        for button in buttons.split():
            edges += [(PINS[button], False, HOLD_SECONDS), (PINS[button], True, pause)]
        return self.vm.drive(edges)[::2]

    def start_game(self, game: str, seats: int) -> None:
        """From the lobby of a box that has played nothing yet."""
        joining = " ".join(f"seat{seat}" for seat in range(1, seats + 1))
        self.press(f"{'yes' if game == 'alias' else 'skip yes'} {joining} yes")

    def record(self) -> dict[str, Any]:
        """The newest game, as `tablebox export` writes it."""
        return tomllib.loads(self.vm.run("tablebox export 2>/dev/null"))

    def state(self) -> dict[str, Any]:
        """The newest game, as `tablebox replay --json` prints it."""
        command = (
            "tablebox export >/tmp/game.toml 2>/dev/null && tablebox replay /tmp/game.toml --json"
        )
        return dict(json.loads(self.vm.run(command)))

    def log(self) -> str:
        """What the service has printed since this boot."""
        return self.vm.run("journalctl -b -q -o cat _SYSTEMD_UNIT=tablebox.service")

    def wait_for_log(self, words: str, times: int = 1) -> None:
        count = f"journalctl -b -q -o cat -u tablebox | grep -cF {shlex.quote(words)}"
        self.vm.wait_for(f'[ "$({count})" -ge {times} ]', 60)

    def service(self, name: str) -> str:
        """One of the values of `systemctl show`, such as MainPID or NRestarts."""
        return self.vm.run(f"systemctl show --value -p {name} tablebox").strip()

    def trace(self, events: str) -> None:
        """Has the kernel trace just these events, on the monotonic clock."""
        # That rewrites the kernel's code, which can crash the other emulated core.
        second_core = "/sys/devices/system/cpu/cpu1/online"
        self.vm.run(f"cd {TRACING}; grep -qF '[mono]' trace_clock || echo mono >trace_clock")
        self.vm.run(f"echo 0 >{second_core}; echo {events} >{TRACING}/set_event")
        self.vm.run(f"echo 1 >{second_core}")

    def screenshot(self, name: str, display: str = "screen") -> Path:
        self.screenshots.mkdir(parents=True, exist_ok=True)
        path = self.screenshots / f"{name}.png"
        self.vm.screenshot(path, display)
        return path
