"""Has a backup saved on the boot drive, from inside the service, which may not write there."""

import threading
from collections.abc import Callable

from tablebox.errors import warn

SOCKET = "/run/tablebox-backup.socket"  # systemd/tablebox-backup.socket listens here
DONE = "done"

_one_at_a_time = threading.Lock()


def save_copy(answer: Callable[[bool], None]) -> None:
    """Returns at once. Another thread then tells `answer` whether the copy is on the card."""
    threading.Thread(target=lambda: answer(_is_saved()), name="backup", daemon=True).start()


def _is_saved() -> bool:
    import socket  # late, for a quick start

    try:
        with _one_at_a_time, socket.socket(socket.AF_UNIX) as line:
            line.connect(SOCKET)
            with line.makefile() as said:
                return said.read().strip() == DONE
    except OSError as error:
        warn(f"cannot save a copy: {error}")
        return False
