"""Imports what the first picture did not need, while the box is idle, so that no press waits."""

import time
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

import tablebox
from tablebox.devices.device import Output
from tablebox.quick_import import quick_imports

_AFTER_THE_GREETING = 600_000_000
_PAUSE = 2_000_000  # between modules, for the other threads
# The journal needs these for its first answers, and could save no press while it imported them.
_AT_ONCE = ("games/*/spec.py", "storage/doorbell.py", "storage/tallies.py")
# In the order in which a family is likely to need them.
_FOR_PLAY = (*_AT_ONCE, "box/pages/*.py", "box/*.py", "rules/*.py")
_FOR_A_SCREEN = ("games/*/drawing.py", "show/*.py")


def late_modules(*, with_screen: bool) -> Iterator[str]:
    return _modules(*_FOR_PLAY, *(_FOR_A_SCREEN if with_screen else ()))


def _modules(*patterns: str) -> Iterator[str]:
    top = Path(tablebox.__file__).parent
    for pattern in patterns:
        for path in sorted(top.glob(pattern)):
            if path.stem != "__init__":
                yield ".".join(path.relative_to(top.parent).with_suffix("").parts)


class Preloader(Output):
    """Imports one module at each tick, so that the loop takes any press in between."""

    def __init__(self, *, with_screen: bool) -> None:
        self._modules = late_modules(with_screen=with_screen)
        self._has_waited = False
        self.due = 0

    def tick(self, now: int) -> None:
        if not self._has_waited:
            for each in _modules(*_AT_ONCE):
                import_module(each)
            self._has_waited, self.due = True, time.monotonic_ns() + _AFTER_THE_GREETING
        elif name := next(self._modules, None):
            import_module(name)
            self.due = time.monotonic_ns() + _PAUSE
        else:
            with quick_imports():  # saves their compiled code, and has the collector pass them by
                self.due = None
