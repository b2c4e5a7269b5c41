"""Turns the keys typed in a terminal into presses."""

import codecs
import os
import re
import select
import sys
import termios
import threading
import time
import tty
from contextlib import suppress

from tablebox.box.buttons import EVERY_BUTTON, AvailableButtons
from tablebox.devices.device import Input, Quit, Send, Tap, Typed
from tablebox.devices.inputs import keys
from tablebox.devices.inputs.held_keys import HeldKeys, Keystroke
from tablebox.devices.latest_scene import LatestScene
from tablebox.scene.scene import IN_A_GAME

_KEY = re.compile(r"\x1b[\[O][0-9;]*[A-Za-z~]|.", re.DOTALL)
_KEY_NAMES = {
    "\r": "return",
    "\n": "return",
    "\t": "tab",
    " ": "space",
    "\x7f": "backspace",
    "\x08": "backspace",
    "\x1b": "escape",
    "\x04": keys.QUIT,
    **{
        lead + letter: name
        for lead in ("\x1b[", "\x1bO")
        for letter, name in (("A", "up"), ("B", "down"), ("C", "right"), ("D", "left"))
    },
    # A terminal tells letters and not places, so these are what other layouts have on our keys.
    **dict(zip("нтыкгй", "ynsruq", strict=True)),  # Russian
    **dict(zip("&é\"'(-è_", "12345678", strict=True)),  # French
    "z": "y",  # German
}


class TerminalInput(Input):
    def __init__(self, send: Send, shown: LatestScene) -> None:
        self._send, self._shown = send, shown
        self._usual_modes = termios.tcgetattr(sys.stdin)

    def fitted(self) -> AvailableButtons:
        return AvailableButtons(EVERY_BUTTON)

    def open(self) -> None:
        tty.setcbreak(sys.stdin, termios.TCSANOW)
        # Ctrl+C is the only key left to the terminal. Ctrl+S would freeze the picture, and Ctrl+Z
        # and Ctrl+\ would leave the shell in our modes.
        modes = termios.tcgetattr(sys.stdin)
        modes[tty.IFLAG] &= ~termios.IXON
        modes[tty.LFLAG] &= ~termios.IEXTEN
        for key in (termios.VSUSP, termios.VQUIT):
            modes[tty.CC][key] = os.fpathconf(sys.stdin.fileno(), "PC_VDISABLE")
        termios.tcsetattr(sys.stdin, termios.TCSANOW, modes)
        threading.Thread(target=self._read, name="keys", daemon=True).start()

    def close(self) -> None:
        # TCSAFLUSH would do both, but first waits for a terminal that may have stopped reading.
        with suppress(termios.error):
            termios.tcflush(sys.stdin, termios.TCIFLUSH)
            termios.tcsetattr(sys.stdin, termios.TCSANOW, self._usual_modes)

    def _read(self) -> None:
        source, held = sys.stdin.fileno(), HeldKeys()
        decoder = codecs.getincrementaldecoder(sys.stdin.encoding)("ignore")
        with suppress(OSError):
            while True:
                seconds = held.due and max(0, held.due - time.monotonic_ns()) / 1e9
                if not select.select([source], [], [], seconds)[0]:
                    self._press(held.release())
                elif typed := os.read(source, 256):
                    at = time.monotonic_ns()
                    for key in _KEY.findall(decoder.decode(typed)):
                        if not self._type(key):
                            self._press(held.take(key, at))
                else:
                    break
        self._send(Quit())

    def _type(self, key: str) -> bool:
        """Sends the key as a letter if a name is being typed, and returns whether it did."""
        scene = self._shown.scene
        letter = keys.EDITING.get(_KEY_NAMES.get(key, "")) or key * key.isprintable()
        if not (letter and scene and scene.view.takes_text):
            return False
        self._send(Typed(letter))
        return True

    def _press(self, presses: list[Keystroke]) -> None:
        scene = self._shown.scene
        for key, at in presses:
            name = _KEY_NAMES.get(key) or _KEY_NAMES.get(key.lower(), key.lower())
            if name == keys.QUIT:
                self._send(Quit())
            elif button := keys.button_for(name, scene.view.arrows if scene else IN_A_GAME):
                self._send(Tap(button, at))
