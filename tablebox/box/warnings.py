"""The line at the top of the screen that says what is broken."""

from collections.abc import Collection, Mapping

from tablebox.errors import ButtonFault, Part
from tablebox.presses import Button
from tablebox.scene.text import Text, text

_PARTS: Mapping[Part, Text] = {
    Part.STORE: text("Not saving"),
    Part.POWER: text("The power supply is too weak"),
    Part.BUTTONS: text("Check the buttons"),
    Part.BUZZER: text("No buzzer"),
    Part.STRIP: text("No lights"),
    Part.SCREEN: text("No screen"),
    Part.SPEAKER: text("No speaker"),
}


def warnings(failing: Collection[Part], faults: Mapping[Button, ButtonFault]) -> tuple[Text, ...]:
    found = [words for part, words in _PARTS.items() if part in failing]
    if stuck := tuple(button for button in faults if faults[button] is ButtonFault.STUCK):
        found.append(text("Stuck: {buttons}", buttons=stuck))
    if loose := tuple(button for button in faults if faults[button] is ButtonFault.CHATTERS):
        found.append(text("Loose wire: {buttons}", buttons=loose))
    return tuple(found)


def no_button(missing: tuple[Button, ...]) -> tuple[Text, ...]:
    if Button.YES in missing:
        return (text("Buttons unplugged"),)
    return (text("No button: {buttons}", buttons=missing),) if missing else ()
