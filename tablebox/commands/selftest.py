"""`tablebox selftest`: runs the box's self-test, and tells it in the terminal too."""

import argparse
from contextlib import closing
from dataclasses import replace

from tablebox.box.box import Box
from tablebox.box.pages.selftest import PARTS, SelfTest, SelfTestResults
from tablebox.devices.clock import Clock
from tablebox.devices.device import Output, Quit, buttons_now
from tablebox.errors import BadInput, Part
from tablebox.games.catalogue import GAMES
from tablebox.paths import Paths, require_access
from tablebox.presses import Button
from tablebox.runtime import assembly, threads
from tablebox.runtime.inbox import Inbox
from tablebox.runtime.loop import Loop
from tablebox.scene.scene import Scene
from tablebox.show.language import Language
from tablebox.storage.store import Store

# What must work for each part of the test to mean anything.
_NEEDS = {
    "lamps": {Part.STRIP},
    "strip": {Part.STRIP},
    "buzzer": {Part.BUZZER, Part.BUTTONS},
    "speaker": {Part.SPEAKER},
    "buttons": {Part.BUTTONS},
}
_UNFINISHED = SelfTestResults({}, ())  # lies under the test, for when it is left with ✗


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("part", nargs="?", choices=PARTS, help="test only this part")
    parser.add_argument(
        "--skip",
        action="append",
        default=[],
        choices=[button.value for button in Button],
        metavar="BUTTON",
        help="do not ask for this button, such as seat7 or undo; may be repeated",
    )


def run(arguments: argparse.Namespace, paths: Paths) -> int:
    if not assembly.has_pins():
        raise BadInput("this is not a Raspberry Pi, so there are no wires to test")
    require_access(paths, alone=True)
    parts = (arguments.part,) if arguments.part else PARTS
    inbox = Inbox()
    with closing(Store(paths, inbox.report)) as store:
        if store.settings_problem:
            raise BadInput(store.settings_problem)
        settings = store.settings
        if arguments.part in ("buzzer", "speaker"):
            # Otherwise either could pass for the other.
            use = "on" if arguments.part == "speaker" else "off"
            buzzer = settings.pins.buzzer if arguments.part == "buzzer" else None
            settings = replace(
                settings,
                speaker=replace(settings.speaker, use=use),
                pins=replace(settings.pins, buzzer=buzzer),
            )
        skipped = [*map(Button, arguments.skip)]
        clock = Clock()
        devices = assembly.find_devices(settings, store.bindings, inbox, clock)
        seats = settings.pins.seats or buttons_now(devices.inputs).seats
        test = SelfTest.of(settings, seats, GAMES.values(), parts, skipped)
        if not test.steps:
            raise BadInput(f"the settings say that there is nothing to test of the {parts[0]}")
        box = Box(settings, GAMES, seats)
        devices.outputs.append(_Narrator(box, inbox))
        loop = Loop(box, devices.inputs, devices.outputs, store, inbox, clock)
        box.state.open(_UNFINISHED)
        threads.run(loop, devices, inbox, box.state.open(test))
    return _verdict(box, loop, parts)


class _Narrator(Output):
    """Prints each step of the test, and ends the program after the last."""

    def __init__(self, box: Box, inbox: Inbox) -> None:
        self._box, self._inbox = box, inbox
        self._told = ""

    def show(self, scene: Scene) -> None:
        if not isinstance(self._box.state.pages[-1], SelfTest):
            self._inbox.send(Quit())
            return
        say = Language(scene.language, scene.names).say
        words = say(scene.view.prompt) + "".join(
            f"  ({say(each)})" for each in scene.view.instructions
        )
        if words != self._told:
            self._told = words
            print(words, flush=True)


def _verdict(box: Box, loop: Loop, parts: tuple[str, ...]) -> int:
    findings = box.state.pages[-1]
    if not isinstance(findings, SelfTestResults) or findings is _UNFINISHED:
        print("\nThe self-test was not finished.")
        return 1
    language = Language(box.state.settings.language, box.state.settings.names)
    print()
    for item in findings.items(box.state.context):
        sign = item.row.sign
        about = f"{sign} ({language.button(sign)}): " if isinstance(sign, Button) else ""
        print(about + language.say(item.row.label))
    broken = [part for part in loop.failing if any(part in _NEEDS[name] for name in parts)]
    for part in broken:
        print(f"{part}: {loop.failing[part]}")
    return 1 if broken or findings.faults(box.state.settings) else 0
