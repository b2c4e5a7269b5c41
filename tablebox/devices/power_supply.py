"""Watches the kernel's sensor for a supply that is too weak. A Zero's never says so."""

from __future__ import annotations

import os
import time
from contextlib import suppress
from pathlib import Path

from tablebox.devices.background import BackgroundDevice
from tablebox.devices.device import Output
from tablebox.errors import Part, Report

SENSORS = Path("/sys/class/hwmon")
# The alarm for one dip lasts two seconds, which nobody would have time to read.
WARNS_FOR = 60_000_000_000
_TOO_WEAK = "the supply is too weak: use a stronger one, and a short, thick cable"


class PowerSupply(BackgroundDevice, Output):
    def __init__(self, report: Report) -> None:
        super().__init__("power")
        self._report = report
        self._alarm: int | None = None  # its descriptor
        self._is_reported = False
        self._mended_at: int | None = None

    def start(self) -> None:
        self._waiter.watch("hwmon")
        self._find_sensor()
        self._check()

    @property
    def step_due(self) -> int | None:
        return self._mended_at

    def step(self, seconds: float | None = 0) -> None:
        alarms = () if self._alarm is None else (self._alarm,)
        if self._waiter.wait(seconds, alarms=alarms).hot_plugs and self._alarm is None:
            self._find_sensor()
        self._check()

    def release(self) -> None:
        self._drop_sensor()
        super().release()

    def _find_sensor(self) -> None:
        for sensor in SENSORS.glob("hwmon*"):
            with suppress(OSError):
                if (sensor / "name").read_text().strip() == "rpi_volt":
                    self._alarm = os.open(sensor / "in0_lcrit_alarm", os.O_RDONLY)
                    return

    def _drop_sensor(self) -> None:
        alarm, self._alarm = self._alarm, None
        if alarm is not None:
            os.close(alarm)

    def _check(self) -> None:
        now = time.monotonic_ns()
        if self._is_low():
            self._mended_at = None
            if not self._is_reported:
                self._is_reported = True
                self._report(Part.POWER, _TOO_WEAK)
        elif self._is_reported and self._mended_at is None:
            self._mended_at = now + WARNS_FOR
        elif self._mended_at is not None and self._mended_at <= now:
            self._is_reported, self._mended_at = False, None
            self._report(Part.POWER, None)

    def _is_low(self) -> bool:
        """Reading it also has the kernel wake this thread at its next change."""
        try:
            return self._alarm is not None and os.pread(self._alarm, 1, 0) == b"1"
        except OSError:
            self._drop_sensor()
            return False
