"""What the box is compared with."""

import queue
import time

import gpiozero

from tablebox.config import wiring
from tablebox.presses import Button, Press
from tools.benchmark import bench


def floor(fingers: bench.Fingers) -> None:
    """A bare callback that passes through a queue and sets the buzzer's pin."""
    buzzer = gpiozero.PWMOutputDevice(wiring.BUZZER_PIN)
    presses: queue.SimpleQueue[bool] = queue.SimpleQueue()
    buttons = [gpiozero.Button(pin) for pin in wiring.BUTTON_PINS.values()]
    for button in buttons:
        button.when_pressed = lambda: presses.put(True)
    bench.beside(fingers)
    while presses.get():
        buzzer.value = 0.5
        time.sleep(0.02)
        buzzer.value = 0


def usual_way(fingers: bench.Fingers, flip: float, turn_seconds: int) -> None:
    """Polls, and redraws the same screens 60 times a second.

    It is given every favour: our kept sprites and text, and no strip or journal to serve.
    """

    # Imported here, since `floor` also runs on an earlier release, which has none of these.
    from tablebox.box.box import Box, Do
    from tablebox.box.events import TimePassed
    from tablebox.box.state import Begin
    from tablebox.config.settings import Settings
    from tablebox.games.catalogue import GAMES, load_drawings
    from tablebox.show import screen
    from tablebox.show.palette import NIGHT
    from tablebox.show.repaint import Repainter
    from tablebox.show.sdl import pygame

    load_drawings()
    size = (800, 480)
    pygame.display.init()
    surface, cache, pace = (
        pygame.display.set_mode(size),
        screen.cache_for(size),
        pygame.time.Clock(),
    )
    bench.slow_flip(flip)
    buzzer = gpiozero.PWMOutputDevice(wiring.BUZZER_PIN)
    buttons = {name: gpiozero.Button(pin) for name, pin in wiring.BUTTON_PINS.items()}
    box = Box(Settings().with_value("alias.turn_seconds", turn_seconds), GAMES, (1, 2))
    box.handle(Do([Begin(GAMES["alias"], (1, 2))]))
    bench.beside(fingers)
    began = time.monotonic()
    held: set[Button] = set()
    while True:
        pygame.event.get()
        now = round(1000 * (time.monotonic() - began))
        down = {name for name, button in buttons.items() if button.is_pressed}
        buzzer.value = 0.5 if down - held else 0
        for name in down - held:
            box.handle(Press(name, now))
        held = down
        box.handle(TimePassed(now))
        scene = box.scene()
        canvas = screen.lay_out(scene, screen.canvas_for(scene, cache, size))
        Repainter(surface, NIGHT).paint(canvas.items(now))
        if down:
            bench.FLIPPED.append(time.monotonic())
        pygame.display.update()
        pace.tick(60)
