"""Lets a device's thread sleep until it has work: a file is ready, or something is plugged in."""

from __future__ import annotations

import select
import socket
import sys
import threading
import time
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tablebox.devices.device import Device
from tablebox.devices.failures import BugCatcher
from tablebox.errors import warn

_NETLINK_KOBJECT_UEVENT, _FROM_UDEV = 15, 2
_CLOSE_SECONDS = 2.0


class HotPlug(NamedTuple):
    """A device has come, gone or changed, and udev has set its permissions."""

    subsystem: str
    path: str | None  # in /dev: empty if it has none, and None if udev's messages were lost


def only_ready(paths: Iterable[Path], hot_plugs: Collection[HotPlug] | None) -> list[Path]:
    """The devices that udev is done with. Another may have come too, and be forbidden as yet."""
    if hot_plugs is None or any(each.path is None for each in hot_plugs):
        return list(paths)
    names = {Path(each.path).name for each in hot_plugs if each.path}
    return [path for path in paths if path.name in names]


class Wakeup(NamedTuple):
    ready: list[int]  # descriptors
    hot_plugs: list[HotPlug]
    was_woken: bool


class Waiter:
    """Belongs to one thread, though any may call `wake`."""

    def __init__(self) -> None:
        self._woken, self._waker = socket.socketpair()
        self._waker.setblocking(False)
        self._udev: socket.socket | None = None
        self._subsystems: Collection[str] = ()

    def watch(self, *subsystems: str) -> None:
        """Has `wait` tell of devices of these kinds. Call it before looking for them."""
        self._subsystems = subsystems
        if sys.platform == "linux":
            try:
                self._udev = open_udev_socket()
            except OSError as error:
                warn(f"{subsystems[0]}: a device plugged in later will not be noticed: {error}")

    def wake(self) -> None:
        with suppress(OSError):
            self._waker.send(b".")

    def wait(
        self, seconds: float | None, files: Collection[int] = (), alarms: Collection[int] = ()
    ) -> Wakeup:
        """`files` are ready when they can be read, and `alarms` on an exceptional condition."""
        own = [each.fileno() for each in (self._woken, self._udev) if each]
        readable, _, alarmed = select.select([*own, *files], [], list(alarms), seconds)
        if was_woken := self._woken.fileno() in readable:
            self._woken.recv(4096)
        udev = self._udev
        hot_plugs = self._hot_plugs(udev) if udev and udev.fileno() in readable else []
        return Wakeup([fd for fd in (*readable, *alarmed) if fd not in own], hot_plugs, was_woken)

    def close(self) -> None:
        for each in filter(None, (self._woken, self._waker, self._udev)):
            each.close()

    def _hot_plugs(self, udev: socket.socket) -> list[HotPlug]:
        found = []
        try:
            while message := udev.recv(16_384, socket.MSG_DONTWAIT).decode(errors="replace"):
                values = dict(line.split("=", 1) for line in message.split("\0") if "=" in line)
                if (subsystem := values.get("SUBSYSTEM", "")) in self._subsystems:
                    found.append(HotPlug(subsystem, values.get("DEVNAME", "")))
        except BlockingIOError:
            pass
        except OSError:
            return [HotPlug(each, None) for each in self._subsystems]
        return found


def open_udev_socket() -> socket.socket:
    udev = socket.socket(socket.AF_NETLINK, socket.SOCK_DGRAM, _NETLINK_KOBJECT_UEVENT)
    try:
        udev.bind((0, _FROM_UDEV))
    except OSError:
        udev.close()
        raise
    return udev


class BackgroundDevice(Device):
    """A device whose thread starts after the first picture, and wakes only when it has work."""

    def __init__(self, name: str) -> None:
        self.due = 0
        self._waiter = Waiter()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._is_running = True

    def tick(self, now: int) -> None:
        self.due = None
        self._thread.start()

    def close(self) -> None:
        self._is_running = False
        if self._thread.ident is None:
            self.release()
        else:
            self._waiter.wake()
            self._thread.join(_CLOSE_SECONDS)

    # For the device's thread

    def start(self) -> None:
        """Finds and opens the hardware."""

    def step(self, seconds: float | None = 0) -> None:
        """Waits that long for something to happen, and deals with all that has."""
        raise NotImplementedError

    @property
    def step_due(self) -> int | None:
        """When `step` has work even if nothing happens, in monotonic nanoseconds."""
        return None

    def release(self) -> None:
        self._waiter.close()

    def _run(self) -> None:
        bugs = BugCatcher()
        try:
            with bugs.catching():
                self.start()
            while self._is_running:
                with bugs.catching():
                    due = self.step_due
                    self.step(None if due is None else max(0, due - time.monotonic_ns()) / 1e9)
        finally:
            self.release()
