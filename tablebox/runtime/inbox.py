"""The loop's one queue. Other threads and signal handlers reach the loop only through it."""

import queue
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeAlias

from tablebox.box.effects import SoundOutputsFound, StoreAnswer
from tablebox.box.events import CopyFinished
from tablebox.devices.device import Sent
from tablebox.errors import Part


@dataclass(frozen=True)
class Trouble:
    """A part has failed, or with no cause, works again."""

    part: Part
    cause: str | None


Incoming: TypeAlias = Sent | Trouble | SoundOutputsFound | CopyFinished | StoreAnswer


class Inbox:
    def __init__(self) -> None:
        self._queue: queue.SimpleQueue[Incoming] = queue.SimpleQueue()

    def send(self, message: Incoming) -> None:
        self._queue.put(message)

    def report(self, part: Part, cause: str | None) -> None:
        self.send(Trouble(part, cause))

    def take(self, seconds: float | None) -> Iterator[Incoming]:
        """Yields all that has come, waiting that long for the first."""
        with suppress(queue.Empty):
            first = self._queue.get(timeout=seconds)
            # Counted first, because a wire that never stops must not keep the timers waiting.
            more = self._queue.qsize()
            yield first
            for _ in range(more):
                yield self._queue.get_nowait()
