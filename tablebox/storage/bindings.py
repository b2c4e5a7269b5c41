"""What Set up buttons has learned, as it is kept among the store's notes."""

import sqlite3

from tablebox.box.buttons import Bindings, UsbButton
from tablebox.presses import Button
from tablebox.storage import notes


def load(db: sqlite3.Connection) -> Bindings:
    """Returns none of them if any is garbled, since half a set could leave the box without ✓."""
    bindings = {}
    note = notes.read(db, notes.USB_BUTTONS)
    for entry in note if isinstance(note, list) else ():
        match entry:
            case [str(model), str(port), str(code), str(button)] if button in tuple(Button):
                bindings[UsbButton(model, port, code)] = Button(button)
            case _:
                return {}
    return bindings


def as_note(bindings: Bindings) -> list[list[str]]:
    return [[*source, button] for source, button in bindings.items()]
