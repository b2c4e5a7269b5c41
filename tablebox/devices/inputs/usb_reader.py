"""Sleeps until an input device has an event, or one is plugged in, and sends the presses.

Times are nanoseconds. Opening and closing a device can take tens of milliseconds, so only the
reader's own thread does that, and never while it holds the lock.
"""

from __future__ import annotations

import os
import select
import socket
import threading
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from tablebox.box.buttons import AvailableButtons, Bindings
from tablebox.devices.bugs import BugCatcher
from tablebox.devices.device import (
    FOR_LOGIN,
    InputsChanged,
    LongHold,
    Quit,
    Send,
    Sent,
    StuckButtons,
    Typed,
    UsbPress,
)
from tablebox.devices.inputs import buzz_lamps, evdev, keys, known_devices
from tablebox.devices.inputs.controller import Controller, Stroke
from tablebox.devices.inputs.known_devices import Kind, key
from tablebox.devices.inputs.letters import Typist
from tablebox.devices.inputs.plugged import Plugged
from tablebox.devices.inputs.touch import TouchScreen
from tablebox.errors import ButtonFault, warn
from tablebox.presses import Button, soonest
from tablebox.scene.scene import IN_A_GAME, Scene

if TYPE_CHECKING:
    from tablebox.devices.inputs.usb_input import TouchSurface

LONG_HOLD = 10_000_000_000

_CTRLS, _ALTS, _SHIFTS = {key(29), key(97)}, {key(56), key(100)}, {key(42), key(54)}
_FUNCTION_KEYS = {key(code) for code in (*range(59, 69), 87, 88)}
_ESCAPE, _C = key(1), key(46)

_Device: TypeAlias = Controller | TouchScreen


class UsbReader:
    def __init__(self, send: Send, bindings: Bindings, glass: TouchSurface | None) -> None:
        self.fitted = AvailableButtons()
        self._send, self._glass = send, glass
        self._lock = threading.Lock()  # for reading events, and for `_plugged`
        self._plugged = Plugged(bindings)
        self._devices: dict[int, _Device] = {}  # by descriptor
        self._scene: Scene | None = None
        self._lit: frozenset[Button] = frozenset()
        self._takes_keys = self._may_take_keys
        self._held: tuple[Controller, Stroke] | None = None
        self._stuck: frozenset[Button] = frozenset()
        self._next_stuck_at: int | None = None
        self._login_key: str | None = None  # an F key that was pressed with Ctrl and Alt
        self._is_running = True
        self._poll = select.poll()
        self._bell, self._bell_push = socket.socketpair()
        self._poll.register(self._bell, select.POLLIN)
        self._hot_plug: socket.socket | None = None
        self._typist = Typist()
        self._bugs = BugCatcher()

    # For the loop's thread

    def show(self, scene: Scene) -> None:
        self._scene = scene
        lit = self._lit
        if any(each.kind is Kind.BUZZ for each in self._plugged.controllers):
            self._lit = buzz_lamps.wanted(scene)
        if lit != self._lit or self._may_take_keys != self._takes_keys:
            self._wake()

    def bind(self, bindings: Bindings) -> None:
        with self._lock:
            self._plugged.bind(bindings)
            self._announce()
        self._wake()

    def catch_up(self) -> None:
        self._pass_on(list(self._devices))
        self._wake()  # to time the buttons that went down

    def stop(self) -> None:
        self._is_running = False
        self._wake()

    def _wake(self) -> None:
        with suppress(OSError):
            self._bell_push.send(b".", socket.MSG_DONTWAIT)

    # For the reader's thread

    def run(self) -> None:
        try:
            self.start()
            while self._is_running:
                with self._bugs.catching():
                    self.step(self._milliseconds_to_wait())
        finally:
            self.close()

    def start(self) -> None:
        try:
            self._hot_plug = evdev.hot_plug_socket()
            self._poll.register(self._hot_plug, select.POLLIN)
        except OSError as error:
            warn(f"usb: a device that is plugged in later will not be noticed: {error}")
        self.scan()
        self._find_stuck()

    def step(self, milliseconds: float | None = 0) -> None:
        """Waits that long for something to happen, and deals with all that has."""
        ready = dict(self._poll.poll(milliseconds))
        gone = self._pass_on(ready)
        if (at := self._long_hold_at) is not None and at <= time.monotonic_ns():
            self._held = None
            self._send(LongHold())
        for device in gone:
            warn(f"usb: {device.node.name} (unplugged)")
            self._drop(device)
        if self._bell.fileno() in ready:
            self._bell.recv(4096)
            if self._may_take_keys != self._takes_keys:
                self._take_or_leave_keys()
            self._light()
        udev = self._hot_plug
        if udev and udev.fileno() in ready and (named := evdev.news(udev)) is not None:
            self.scan(named)
        self._find_stuck()

    def scan(self, only: Collection[Path] | None = None) -> None:
        """Takes into use each device that is new, or `only` those that udev is done with."""
        in_use = {each.node.path for each in self._devices.values()}
        paths = evdev.paths() if only is None else dict.fromkeys(only)
        found = [self._open(path) for path in paths if path not in in_use]
        with self._lock:
            for device in sorted(filter(None, found), key=lambda each: each.node.port):
                self._devices[device.node.fd] = device
                self._poll.register(device.node.fd, select.POLLIN)
                self._plugged.add(device)
            self._announce()
        if self._scene:
            self._lit = buzz_lamps.wanted(self._scene)
        self._light()

    def close(self) -> None:
        self._lit = frozenset()
        self._light()
        with self._lock:
            devices, self._devices = self._devices, {}
        for device in devices.values():
            device.node.close()
        for line in filter(None, (self._bell, self._bell_push, self._hot_plug)):
            line.close()

    @property
    def _may_take_keys(self) -> bool:
        """If not, keys and touches are left to a desktop, a terminal or the login prompt."""
        return self._glass is not None and not self._glass.is_taken

    def _take_or_leave_keys(self) -> None:
        self._takes_keys = self._may_take_keys
        for device in list(self._devices.values()):
            if not self._is_ours(
                device.kind if isinstance(device, Controller) else Kind.TOUCH_SCREEN
            ):
                self._drop(device)
        self.scan()

    def _is_ours(self, kind: Kind) -> bool:
        return kind not in (Kind.KEYBOARD, Kind.TOUCH_SCREEN) or self._takes_keys

    def _open(self, path: Path) -> _Device | None:
        device: _Device
        try:
            with ExitStack() as stack:
                node = stack.enter_context(closing(evdev.Node(path)))
                kind = known_devices.kind_of(node)
                if kind is None or not self._is_ours(kind):
                    return None
                if kind is Kind.KEYBOARD:
                    node.grab()
                if kind is Kind.TOUCH_SCREEN:
                    device = TouchScreen(node)
                else:
                    device = Controller(node, kind, time.monotonic_ns())
                stack.pop_all()
        except PermissionError:
            # A desktop's user may open controllers, but not keyboards or mice.
            is_controller = any((evdev.SYSFS / path.name / "device").glob("js*"))
            if is_controller or self._takes_keys:
                warn(f"usb: no permission to open {path}: `sudo usermod -aG input $USER`")
            return None
        except OSError:  # It has gone again, or another program has grabbed it.
            return None
        warn(f"usb: {kind}: {node.name} (plugged in)")
        return device

    def _drop(self, device: _Device) -> None:
        with self._lock:
            self._poll.unregister(device.node.fd)
            del self._devices[device.node.fd]
            self._plugged.remove(device)
            self._held = None
            self._announce()
        device.node.close()

    def _announce(self) -> None:
        if (fitted := self._plugged.fitted) != self.fitted:
            self.fitted = fitted
            self._send(InputsChanged())

    def _light(self) -> None:
        for each in self._plugged.controllers:
            if each.kind is Kind.BUZZ:
                buzz_lamps.light(each, self._lit)

    def _find_stuck(self) -> None:
        now = time.monotonic_ns()
        with self._lock:
            down = [pair for each in self._plugged.controllers for pair in each.stuck_at()]
        self._next_stuck_at = min((at for _, at in down if at > now), default=None)
        if (stuck := frozenset(button for button, at in down if at <= now)) != self._stuck:
            for button in stuck - self._stuck:
                warn(f"button {button}: {ButtonFault.STUCK}")
            self._stuck = stuck
            self._send(StuckButtons(stuck))

    @property
    def _long_hold_at(self) -> int | None:
        held = self._held
        return held[1].at + LONG_HOLD if held else None

    def _milliseconds_to_wait(self) -> float | None:
        due = soonest(self._long_hold_at, self._next_stuck_at)
        return None if due is None else max(0, due - time.monotonic_ns()) / 1e6

    # For either

    def _pass_on(self, descriptors: Iterable[int]) -> list[_Device]:
        """Sends these devices' presses, the earliest first. Returns the devices that are gone."""
        gone: list[_Device] = []
        messages: list[tuple[int, Sent]] = []
        with self._lock:
            for device in filter(None, map(self._devices.get, descriptors)):
                try:
                    messages += self._messages(device, device.node.read())
                except OSError:
                    gone.append(device)
            for _, message in sorted(messages, key=itemgetter(0)):
                self._send(message)
        return gone

    def _messages(self, device: _Device, events: list[evdev.Event]) -> Iterator[tuple[int, Sent]]:
        if isinstance(device, TouchScreen):
            assert self._glass
            for at, x, y in device.touches(events):
                yield from ((at, UsbPress(each, at)) for each in self._glass.presses_at(x, y))
            return
        for stroke in device.strokes(events):
            if stroke.down:
                self._held = (device, stroke)
            elif self._held and (self._held[0], self._held[1].code) == (device, stroke.code):
                self._held = None
            if message := self._meaning(device, stroke):
                yield stroke.at, message

    def _meaning(self, device: Controller, stroke: Stroke) -> Sent | None:
        at, code, is_down = stroke
        if not is_down:
            # Not until the key is let go, or its repeats would be typed at the login prompt.
            return Quit(FOR_LOGIN) if code == self._login_key else None
        down = device.down.keys()
        if code in _FUNCTION_KEYS and down & _CTRLS and down & _ALTS:
            self._login_key = code
            return None
        is_typing = device.kind is Kind.KEYBOARD and code not in device.bound
        modifiers = down - {code, *device.bound} if is_typing else set()
        ctrl, alt = modifiers & _CTRLS, modifiers & _ALTS
        if ctrl or alt:
            return Quit() if ctrl and code == _C and os.isatty(0) else None
        scene = self._scene
        if is_typing and scene and scene.view.takes_text:
            letter = self._typist.type(code, bool(modifiers & _SHIFTS), scene.language)
            if letter is not None:
                return Typed(letter) if letter else None

        button = device.layout.meanings.get(code)
        if button is not None and not isinstance(button, Button):
            button = keys.button_for(button, scene.view.arrows if scene else IN_A_GAME)
        if button and self._plugged.prove(device, button):
            self._announce()
        # Esc is never set up as anything, so that it always leaves that page.
        return UsbPress(button, at, None if is_typing and code == _ESCAPE else device.source(code))
