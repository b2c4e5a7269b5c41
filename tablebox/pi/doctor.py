"""Runs every check, on a Pi or on its files, and lays out what each one found."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from tablebox.errors import BadInput
from tablebox.pi.checks import boot_config, pins, screen, service, usb
from tablebox.pi.checks.context import CheckContext, CheckFailed, Skipped

CHECKS: Mapping[str, Callable[[CheckContext], str]] = {
    "settings": service.settings,  # first, because the others go by them
    "voltage": service.voltage,
    "install": service.first_boot,
    "restore": service.restore,
    "reboot": service.restart,
    "service": service.service,
    "permissions": service.permissions,
    "store": service.store,
    "power off": service.power_off,
    "power button": boot_config.power_button,
    "pin library": pins.library,
    "pins": boot_config.pins,
    "busy pins": pins.busy,
    "USB buttons": usb.buttons,
    "SPI": pins.spi,
    "SPI buffer": pins.spi_buffer,
    "core clock": boot_config.core_clock,
    "pygame": screen.pygame,
    "screen": screen.connected,
    "desktop": screen.desktop,
    "speaker": screen.speaker,
    "parts": service.parts,  # last, because a check above may have found the cause
}
# These can judge by files alone. The others need a running Pi.
FILE_CHECKS = (
    "settings",
    "install",
    "restore",
    "service",
    "power button",
    "pins",
    "SPI",
    "core clock",
)
_WIDTH = max(map(len, CHECKS))


@dataclass(frozen=True)
class Finding:
    verdict: Literal["ok", "skip", "FAIL"]
    check: str
    seen: str
    fix: str = ""

    def __str__(self) -> str:
        lines = self.seen.splitlines() + ([f"fix: {self.fix}"] if self.fix else [])
        start = f"{self.verdict:4}  {self.check:{_WIDTH}}  "
        return start + f"\n{' ' * len(start)}".join(lines)


def examine(pi: CheckContext) -> Iterator[Finding]:
    for name in CHECKS:
        yield _run(name, pi)


def examine_for_each(boards: Sequence[CheckContext]) -> Iterator[Finding]:
    """Checks one card for several models of Pi, and yields the worst finding of each check."""
    for findings in zip(*map(examine, boards), strict=True):
        failed = [each for each in findings if each.verdict == "FAIL"]
        worst = (failed or [each for each in findings if each.verdict == "skip"] or findings)[0]
        models = [pi.model for pi, each in zip(boards, findings, strict=True) if each == worst]
        if failed and len(models) < len(boards):
            worst = replace(worst, seen=f"{worst.seen}\n(on a {' or '.join(models)})")
        yield worst


def _run(name: str, pi: CheckContext) -> Finding:
    if not pi.live and name not in FILE_CHECKS:
        return Finding("skip", name, "needs the running Pi")
    try:
        return Finding("ok", name, CHECKS[name](pi))
    except Skipped as reason:
        return Finding("skip", name, str(reason))
    except CheckFailed as wrong:
        return Finding("FAIL", name, str(wrong), wrong.fix)
    except BadInput as error:
        return Finding("FAIL", name, str(error), "correct that, and run this again")
    except Exception as error:  # on a broken system the other checks must still run
        seen = f"could not be checked: {type(error).__name__}: {error}"
        return Finding("FAIL", name, seen, "run this again with sudo")
