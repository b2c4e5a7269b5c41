"""Runs a box until it is closed: one thread for the loop, and another for the screen."""

from __future__ import annotations

import atexit
import ctypes
import gc
import select
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from tablebox.box.effects import Effect
from tablebox.devices.device import Quit
from tablebox.errors import warn
from tablebox.runtime.assembly import Devices
from tablebox.runtime.inbox import Inbox
from tablebox.runtime.loop import Loop

_HEAD_START_SECONDS = 1.0
_JOIN_SECONDS = 8.0  # time for the strip and the speaker each to give up on a device that hangs
_SCREEN_SECONDS = 3
_SIGNAL_SECONDS = 2
_QUIT_SECONDS = 15


def run(loop: Loop, devices: Devices, inbox: Inbox, first: list[Effect]) -> None:
    """Returns when the box has quit. `first` are the effects of its opening pages."""
    crashes: list[BaseException] = []

    def run_loop() -> None:
        try:
            loop.publish()
            # Python runs one thread at a time, and opening the pins would hold up the picture.
            devices.screen.scenes.first_is_shown.wait(_HEAD_START_SECONDS)
            tune()
            loop.run(first)
        finally:
            loop.close()

    def run_screen() -> None:
        try:
            devices.screen.run()
        finally:
            inbox.send(Quit())

    def start(name: str, work: Callable[[], None]) -> threading.Thread:
        def work_and_keep_crash() -> None:
            try:
                work()
            except BaseException as error:
                crashes.append(error)

        thread = threading.Thread(target=work_and_keep_crash, name=name, daemon=True)
        thread.start()
        return thread

    with _quit_by_signals(inbox):
        for device in dict.fromkeys((*devices.inputs, *devices.outputs)):
            device.open()
        loop_thread = start("loop", run_loop)
        if sys.platform == "linux":
            # Signals are handled on the main thread, so a screen must not hang there.
            screen_thread = start("screen", run_screen)
            while loop_thread.is_alive():
                # A signal that comes just before the wait, or to another thread, does not end it.
                loop_thread.join(_SIGNAL_SECONDS)
            screen_thread.join(_SCREEN_SECONDS)
            if screen_thread.is_alive():
                _leave_screen_behind()
        else:
            try:
                run_screen()  # Elsewhere, a window may need the main thread.
            finally:
                loop_thread.join(_JOIN_SECONDS)
    if crashes:
        raise crashes[0]


def _leave_screen_behind() -> None:
    # The screen may be a terminal that has stalled, and so takes no warning either.
    if not sys.stderr or not sys.stderr.isatty() or select.select([], [sys.stderr], [], 0)[1]:
        warn("screen: it does not answer, so it is left as it is")
    # pygame closes SDL as Python ends, and may hang in turn. By then the game is saved.
    atexit.register(_kill_after, _SCREEN_SECONDS)


def _kill_after(seconds: int) -> None:
    """Has the kernel end the process, whatever Python is doing by then. 0 calls that off."""
    if sys.platform != "win32":
        signal.alarm(seconds)


@contextmanager
def _quit_by_signals(inbox: Inbox) -> Iterator[None]:
    is_main = threading.current_thread() is threading.main_thread()
    names = ("SIGTERM", "SIGINT", "SIGHUP") if is_main else ()
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    was_asked = False

    def ask_to_quit(*_: object) -> None:
        nonlocal was_asked
        inbox.send(Quit())
        if not was_asked:
            was_asked = True
            # A window whose desktop has frozen hangs while it closes, and stops every thread.
            _kill_after(_QUIT_SECONDS)

    before = {number: signal.signal(number, ask_to_quit) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        if was_asked:
            _kill_after(0)


_SWITCH_SECONDS = 0.0005
_M_ARENA_MAX = -8
_M_MMAP_THRESHOLD, _LARGE_BLOCK = -3, 32 * 1024


def share_one_heap() -> None:
    """Call it before any thread starts, or glibc gives each a heap with unused room of its own."""
    _set_malloc(_M_ARENA_MAX, 1)


def tune() -> None:
    # Python lets a busy thread keep the others waiting for 5 ms, which would be heard.
    sys.setswitchinterval(_SWITCH_SECONDS)
    # What has been imported stays for good, so the collector need not pause to look at it.
    gc.freeze()
    # Once glibc has seen a large block freed, it takes the next ones from its heap, where
    # pictures and sounds leave megabytes of holes. A fixed limit has them given back.
    _set_malloc(_M_MMAP_THRESHOLD, _LARGE_BLOCK)


def _set_malloc(option: int, value: int) -> None:
    if sys.platform == "linux":
        with suppress(OSError, AttributeError):
            ctypes.CDLL(None).mallopt(option, value)
