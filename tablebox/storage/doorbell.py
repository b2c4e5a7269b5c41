"""Lets a command tell a running box that it has changed the store.

The bell is a Unix socket in Linux's abstract namespace, so it leaves no file behind. It carries no
data. On other systems there is none, and the box sees a change when it next asks the store.
"""

import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path


def _address(folder: Path) -> str:
    status = folder.stat()
    return f"\0tablebox-{status.st_dev}-{status.st_ino}"


def ring(folder: Path) -> None:
    """Wakes the box that uses this folder, if there is one."""
    if sys.platform == "linux":
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as bell:
            bell.sendto(b"!", socket.MSG_DONTWAIT, _address(folder))


class Doorbell:
    """Calls `answer` at each ring, on a thread that sleeps in between."""

    def __init__(self, folder: Path, answer: Callable[[], None]) -> None:
        self._stop: Callable[[], None] = lambda: None
        if sys.platform != "linux":
            return

        def listen() -> None:
            with bell:
                while bell.recv(1):
                    answer()

        bell = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        try:
            bell.bind(_address(folder))
        except OSError:
            bell.close()
            return
        thread = threading.Thread(target=listen, name="doorbell", daemon=True)
        thread.start()

        def stop() -> None:
            bell.shutdown(socket.SHUT_RD)  # `recv` then returns nothing
            thread.join()

        self._stop = stop

    def close(self) -> None:
        self._stop()
