"""What the box remembers from one start to the next, besides its games, players and settings."""

import json
import sqlite3
from pathlib import Path

from tablebox.box.buttons import Bindings, UsbButton
from tablebox.box.effects import StoreSetAside
from tablebox.presses import Button
from tablebox.storage import checksums

NEEDS_WIPING = "needs_wiping"  # the id of a removed player whose name may still be in some file
_UNSEEN_DAMAGE = "unseen_damage"  # until the family has been told
_USB_BUTTONS = "usb_buttons"  # what Set up buttons has learned
_LESSONS = "lessons"  # those that the voice need no longer give


def read(db: sqlite3.Connection, name: str) -> object:
    """Returns None if there is no such note, or if it is garbled."""
    row = db.execute("SELECT value FROM notes WHERE name = ?", (name,)).fetchone()
    try:
        return json.loads(row[0]) if row else None
    except (ValueError, TypeError, RecursionError):
        return None


def write(db: sqlite3.Connection, name: str, value: object) -> None:
    """None deletes the note."""
    with checksums.changing(db, checksums.SHARED):
        db.execute("DELETE FROM notes WHERE name = ?", (name,))
        if value is not None:
            db.execute("INSERT INTO notes (name, value) VALUES (?, ?)", (name, json.dumps(value)))


def read_damage(db: sqlite3.Connection, folder: Path) -> StoreSetAside | None:
    match read(db, _UNSEEN_DAMAGE):
        case [str(file), list(lost), int() | None as lost_after]:
            return StoreSetAside(file and str(folder / file), tuple(lost), lost_after)
    return None


def write_damage(db: sqlite3.Connection, damage: StoreSetAside | None) -> None:
    write(db, _UNSEEN_DAMAGE, damage and [Path(damage.path).name, damage.lost, damage.lost_after])


def read_bindings(db: sqlite3.Connection) -> Bindings:
    """Returns none of them if any is garbled, since half a set could leave the box without ✓."""
    bindings = {}
    note = read(db, _USB_BUTTONS)
    for entry in note if isinstance(note, list) else ():
        match entry:
            case [str(model), str(port), str(code), str(button)] if button in tuple(Button):
                bindings[UsbButton(model, port, code)] = Button(button)
            case _:
                return {}
    return bindings


def write_bindings(db: sqlite3.Connection, bindings: Bindings) -> None:
    write(db, _USB_BUTTONS, [[*source, button] for source, button in bindings.items()])


def read_lessons(db: sqlite3.Connection) -> frozenset[str]:
    note = read(db, _LESSONS)
    return frozenset(map(str, note if isinstance(note, list) else ()))


def write_lessons(db: sqlite3.Connection, names: frozenset[str]) -> None:
    write(db, _LESSONS, sorted(names))
