"""The television, over HDMI-CEC: its remote presses buttons, and a press on the box wakes it.

Times are nanoseconds. Only a press sends anything that could switch a television on.
"""

from __future__ import annotations

import time
from contextlib import suppress

from tablebox.box.buttons import AvailableButtons
from tablebox.devices import cec
from tablebox.devices.background import BackgroundDevice, HotPlug, only_ready
from tablebox.devices.cec import EVERYONE, TV, Adapter, CecMessage, Opcode
from tablebox.devices.device import Input, InputsChanged, Output, Send, Tap, TelevisionLeft
from tablebox.devices.screens import connectors
from tablebox.errors import warn
from tablebox.presses import SEATS, Button, Control, soonest
from tablebox.scene import remote
from tablebox.scene.scene import Scene

_MS = 1_000_000
# Many televisions go off without a word, so one that shows the box is asked this often.
POLL = 2_000 * _MS
# For this long after it is woken, a television may say that it is off, or show its last input.
WAKING = 20_000 * _MS
# One that has said that it is on, and then leaves the bus for this long, has been switched off.
_BLINK = 3_000 * _MS
# A held key comes again within this, says the standard. Some televisions release it each time.
HELD_WITHIN, RELEASED_FOR = 550 * _MS, 120 * _MS
_MISSED_POLLS = 2

NAME = "tablebox"  # in the television's list of inputs
_SOCKETS = {"vc4-hdmi": "HDMI-A-1", "vc4-hdmi-0": "HDMI-A-1", "vc4-hdmi-1": "HDMI-A-2"}
_ON, _STANDBY, _GOING_TO_STANDBY = b"\0", b"\1", b"\3"
_MENU_IS_ACTIVE, _DECK_IS_PLAYING, _NOT_UNDERSTOOD = b"\0", b"\x11", b"\0"
_ANSWERS: dict[int, tuple[Opcode, bytes]] = {
    Opcode.GIVE_POWER_STATUS: (Opcode.REPORT_POWER_STATUS, _ON),
    # Some televisions pass on their remote's keys only after one of these answers.
    Opcode.MENU_REQUEST: (Opcode.MENU_STATUS, _MENU_IS_ACTIVE),
    Opcode.GIVE_DECK_STATUS: (Opcode.DECK_STATUS, _DECK_IS_PLAYING),
}

_DIGIT_0 = 0x20
_KEYS = {
    **dict.fromkeys((0x00, 0x2B), Button.YES),  # OK, Enter
    0x0D: Button.NO,  # Back
    **{0x72: Button.SEAT1, 0x71: Button.SEAT2, 0x74: Button.SEAT3, 0x73: Button.SEAT4},  # colours
    **{_DIGIT_0 + seat: Button.of(seat) for seat in SEATS},
    **{_DIGIT_0 + digit: button for button, digit in remote.DIGITS.items()},
    **dict.fromkeys((0x45, 0x46, 0x61), Button.STOP),  # Stop, Pause, and Play/Pause
    **dict.fromkeys((0x48, 0x4C), Button.UNDO),  # Rewind, Previous
    **dict.fromkeys((0x49, 0x4B), Button.SKIP),  # Fast forward, Next
}
_ARROWS = range(0x01, 0x05)  # up, down, left and right
_NAMES = {  # in `View.keys`
    **{_DIGIT_0 + digit: str(digit) for digit in range(10)},
    **dict(zip(_ARROWS, ("up", "down", "left", "right"), strict=True)),
    0x0D: "back",
}


class Television(BackgroundDevice, Input, Output):
    """`connector` is the setting that says which screen has the picture."""

    def __init__(self, send: Send, connector: str) -> None:
        super().__init__("television")
        self._send, self._connector = send, connector
        self._adapters: list[Adapter] = []
        self._link: tuple[Adapter, int] | None = None  # the first on a bus, and its place there
        self._scene: Scene | None = None
        self._was_pressed = False
        self._has_answered = False  # so it has CEC
        self._is_on = False  # by its own word
        self._shows_us = False
        self._is_in_doubt = True  # nobody has asked it since the box was left alone
        self._waking_until: int | None = None
        self._poll_at = 0
        self._missed_polls = 0
        self._key: int | None = None  # the latest
        self._key_is_held_until = 0
        self._seats = frozenset[Button]()  # whose keys have been pressed

    # For the loop's thread

    def buttons(self) -> AvailableButtons:
        return AvailableButtons(
            on_remote=self._seats,
            has_remote=self._has_answered,
            remote_was_pressed=self._key is not None,
        )

    def show(self, scene: Scene) -> None:
        self._scene = scene
        self._is_in_doubt |= scene.dimmed

    def someone_pressed(self) -> None:
        if self._is_in_doubt or not self._shows_us:
            self._was_pressed = True
            self._waiter.wake()

    # For the television's own thread

    def start(self) -> None:
        self._waiter.watch("cec")
        self._scan()

    @property
    def step_due(self) -> int | None:
        return soonest(self._poll_at if self._is_watching else None, self._waking_until)

    def step(self, seconds: float | None = 0) -> None:
        files = [each.fd for each in self._adapters]
        if hot_plugs := self._waiter.wait(seconds, files, alarms=files).hot_plugs:
            self._scan(hot_plugs)
        messages = self._read()
        self._follow_link()
        for adapter, message in messages:
            if self._link and adapter is self._link[0]:
                self._take(message, *self._link)
        now = time.monotonic_ns()
        if self._was_pressed:
            self._was_pressed = self._is_in_doubt = self._is_on = False
            self._shows_us, self._waking_until, self._poll_at = True, now + WAKING, now + POLL
            self._wake()
        if self._waking_until is not None and self._waking_until <= now:
            self._waking_until = None
            if not self._link:
                self._lose_screen()
        if self._is_watching and self._poll_at <= now:
            self._ask_power()

    def release(self) -> None:
        for each in self._adapters:
            each.close()
        self._adapters = []
        super().release()

    def _scan(self, hot_plugs: list[HotPlug] | None = None) -> None:
        in_use = {each.path for each in self._adapters}
        for path in set(only_ready(cec.paths(), hot_plugs)) - in_use:
            try:
                adapter = Adapter(path)
            except PermissionError:
                warn(f"remote: no permission to open {path}: `sudo usermod -aG video $USER`")
            except OSError:
                pass  # It has gone again.
            else:
                if self._claim(adapter):
                    self._adapters.append(adapter)
                else:
                    adapter.close()
        self._adapters.sort(key=lambda each: (each.name, each.path))

    def _claim(self, adapter: Adapter) -> bool:
        """Leaves alone an HDMI input, whose place is 0, and a socket that may have no picture."""
        socket = _SOCKETS.get(adapter.name, "HDMI")
        if adapter.place != 0 and connectors.matches(socket, self._connector):
            with suppress(OSError):  # Another program has it to itself.
                adapter.claim(NAME)
                return True
        return False

    def _read(self) -> list[tuple[Adapter, CecMessage]]:
        messages: list[tuple[Adapter, CecMessage]] = []
        for adapter in list(self._adapters):
            try:
                adapter.read_state()
                messages += ((adapter, each) for each in adapter.receive())
            except OSError:
                self._adapters.remove(adapter)
                adapter.close()
        return messages

    def _follow_link(self) -> None:
        """Some televisions leave the bus when they go off, and for a moment as they wake."""
        links = ((each, each.place) for each in self._adapters if each.address is not None)
        if (link := next(links, None)) == self._link:
            return
        self._link = link
        if self._waking_until is None:
            self._lose_screen()
        elif link and self._is_waking:
            self._wake()
        elif not link and self._is_on:
            self._waking_until = min(self._waking_until, time.monotonic_ns() + _BLINK)
        self._ask_power()

    def _take(self, message: CecMessage, adapter: Adapter, place: int) -> None:
        opcode, operands = message.opcode, message.operands
        if message.is_returned:
            self._missed_polls += opcode == Opcode.GIVE_POWER_STATUS
            if self._missed_polls >= _MISSED_POLLS and self._has_answered:
                self._take_power(_STANDBY)
            return
        if message.sender == TV and not self._has_answered:
            warn("remote: the television answers")
            self._has_answered = True
            self._send(InputsChanged())
        match opcode:
            case Opcode.KEY_PRESSED if operands:
                self._take_key(operands[0], message.at)
            case Opcode.KEY_RELEASED:
                self._key_is_held_until = min(self._key_is_held_until, message.at + RELEASED_FOR)
            case Opcode.REPORT_POWER_STATUS if message.sender == TV:
                self._missed_polls = 0
                self._take_power(operands[:1])
            case Opcode.STANDBY:
                self._lose_screen()
            case Opcode.ACTIVE_SOURCE | Opcode.SET_STREAM_PATH | Opcode.ROUTING_INFORMATION:
                self._take_route(message.sender, int.from_bytes(operands[:2]), place)
            case Opcode.ROUTING_CHANGE:
                self._take_route(message.sender, int.from_bytes(operands[2:4]), place)
            case Opcode.REQUEST_ACTIVE_SOURCE if self._shows_us and not self._is_in_doubt:
                self._announce()
            case _ if message.receiver != EVERYONE and message.sender != EVERYONE:
                refusal = Opcode.FEATURE_ABORT, bytes((opcode,)) + _NOT_UNDERSTOOD
                if opcode != Opcode.FEATURE_ABORT:
                    adapter.send(message.sender, *_ANSWERS.get(opcode, refusal))

    def _take_key(self, key: int, at: int) -> None:
        is_held = key == self._key and at < self._key_is_held_until
        buttons_before, self._key, self._key_is_held_until = self.buttons(), key, at + HELD_WITHIN
        # A television sends its keys only to the input that it shows.
        self._shows_us, self._is_in_doubt = True, False
        button: Control | None = _KEYS.get(key)
        if key in _ARROWS and self._scene:
            button = remote.arrows(self._scene.view)[_ARROWS.index(key)]
        if self._scene:
            own, name = self._scene.view.keys, _NAMES.get(key, "")
            button = own.get(f"remote {name}") or own.get(name, button)
        if isinstance(button, Button) and button.seat:
            self._seats |= {button}
        if self.buttons() != buttons_before:
            self._send(InputsChanged())
        if button and not is_held:
            self._send(Tap(button, at))

    def _take_power(self, status: bytes) -> None:
        if status == _ON:
            if self._is_waking:
                self._announce()  # It may have been too sleepy to hear the first one.
            self._is_on = True
        elif status in (_STANDBY, _GOING_TO_STANDBY) and not self._is_waking:
            self._lose_screen()

    def _take_route(self, sender: int, shown: int, place: int) -> None:
        # A soundbar tells its route even while the television is off, and an answer would wake it.
        if shown == place and sender == TV:
            self._shows_us, self._is_in_doubt = True, False
            self._announce()
        elif not self._is_waking and not _leads_to(shown, place):
            self._lose_screen()

    @property
    def _is_waking(self) -> bool:
        return self._waking_until is not None and not self._is_on

    @property
    def _is_watching(self) -> bool:
        may_answer = self._has_answered or self._waking_until is not None
        return self._link is not None and may_answer and self._shows_us and not self._is_in_doubt

    def _lose_screen(self) -> None:
        """The next press wakes it again."""
        if self._shows_us and self._has_answered:
            self._send(TelevisionLeft())
        self._shows_us = self._is_on = False
        self._waking_until, self._missed_polls = None, 0

    def _wake(self) -> None:
        # One that has left the bus may still be listening, on any socket.
        for each in self._link[:1] if self._link else self._adapters:
            each.send(TV, Opcode.IMAGE_VIEW_ON)
        self._announce()

    def _announce(self) -> None:
        if self._link:
            adapter, place = self._link
            adapter.send(EVERYONE, Opcode.ACTIVE_SOURCE, place.to_bytes(2))
            adapter.send(TV, Opcode.MENU_STATUS, _MENU_IS_ACTIVE)

    def _ask_power(self) -> None:
        self._poll_at = time.monotonic_ns() + POLL
        if self._link:
            self._link[0].send(TV, Opcode.GIVE_POWER_STATUS)


def _leads_to(shown: int, place: int) -> bool:
    """Whether `shown` is the box, or a soundbar on the way to it: 2.0.0.0 for 2.1.0.0."""
    return shown != 0 and f"{place:04x}".startswith(f"{shown:04x}".rstrip("0"))
