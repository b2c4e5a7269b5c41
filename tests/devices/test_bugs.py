"""A bug in a drawing is logged once as a bug. It is no device's fault, and the next scene shows."""

import pytest

from tablebox.config.settings import DisplaySettings, StripSettings
from tablebox.devices.clock import Clock
from tablebox.devices.inputs.window_events import WindowInput
from tablebox.devices.screens import display, terminal
from tablebox.devices.strip.output import StripOutput
from tablebox.show import lights, screen
from tablebox.show.canvas import Canvas
from tablebox.show.sdl import pygame
from tests.devices.fakes import fake_pi
from tools.family import Family


@pytest.fixture
def run(monkeypatch, capfd):
    """Shows three scenes, with a bug in the first two. Returns the last, and what was printed."""

    def run(output, owner, name):
        family, working = Family().begin("assist", 1, 2, 3, turns=True), getattr(owner, name)
        scenes = [family.press(button).box.scene() for button in ("1", "skip", "skip")]
        waiting = list(scenes)

        def next_scene(_seconds):
            monkeypatch.setattr(owner, name, working if len(waiting) < 2 else lambda *_: 1 / 0)
            output.scenes.scene = waiting.pop(0) if waiting else None
            return output.scenes.scene is not None

        monkeypatch.setattr(output.scenes, "wait", next_scene)
        output.run()
        printed = capfd.readouterr()
        assert (printed.err.count("Traceback"), "ZeroDivisionError" in printed.err) == (1, True)
        return scenes[-1], printed.out

    return run


@pytest.mark.parametrize(("owner", "name"), [(screen, "lay_out"), (Canvas, "items")])
def test_on_the_screen(run, monkeypatch, owner, name):
    opened, reports, shown = [], [], []

    def open_screen():
        opened.append(display.Screen(DisplaySettings(), WindowInput(print)))
        return opened[-1]

    def update(_patches):
        shown.append(pygame.image.tostring(pygame.display.get_surface(), "RGB"))

    monkeypatch.setattr(pygame.display, "update", update)
    clock = Clock()
    monkeypatch.setattr(clock, "now", lambda: 100_000)
    scene, _ = run(display.DisplayOutput(open_screen, clock, reports.append), owner, name)
    wanted = pygame.image.tostring(screen.picture_of(scene, 100_000, (800, 480)), "RGB")
    assert (len(opened), reports, shown == [wanted]) == (1, [], True)


def test_on_the_strip(run):
    reports = []
    with fake_pi() as pi:
        run(StripOutput(StripSettings(), (1, 2, 3), Clock(), reports.append), lights, "frame")
        last_scene, blank = pi.spi.writes
    assert (reports, last_scene != blank) == ([], True)


def test_in_the_terminal(run):
    _, printed = run(terminal.TerminalOutput(Clock()), terminal, "lines")
    assert printed.count("your turn!") == 1
