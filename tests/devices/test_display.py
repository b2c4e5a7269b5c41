import threading

import pytest

from tablebox.box.events import ButtonsChanged
from tablebox.config.settings import DisplaySettings, Settings
from tablebox.devices.clock import Clock
from tablebox.devices.device import Quit, Touched
from tablebox.devices.inputs import keys
from tablebox.devices.inputs.window_events import WindowInput
from tablebox.devices.screens import connectors, display, displays, terminal, window
from tablebox.errors import Part
from tablebox.presses import Button, Shortcut
from tablebox.show import screen
from tablebox.show.sdl import pygame
from tools.family import Family
from tools.gallery import tours


@pytest.fixture(autouse=True)
def _closed_afterwards():
    yield
    pygame.display.quit()


def pixels(surface):
    return pygame.image.tostring(surface, "RGB")


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_turned_screen_shows_the_picture_turned_clockwise(rotation):
    family = Family().begin("alias", 1, 2).press("1").wait(5)
    glass = display.Screen(DisplaySettings(rotation=rotation), WindowInput(print))
    for _ in range(2):
        glass.show(family.press("yes").box.scene(), family.now)
    upright = pygame.transform.rotate(pygame.display.get_surface(), rotation)
    assert pixels(upright) == pixels(screen.picture_of(family.box.scene(), family.now, (800, 480)))


def test_a_still_scene_is_not_sent_to_the_screen_again(monkeypatch):
    updates = []
    monkeypatch.setattr(pygame.display, "update", updates.append)
    glass, scene = display.Screen(DisplaySettings(), WindowInput(print)), Family().box.scene()
    assert [glass.show(scene, now) for now in range(3)] == [None] * 3
    assert len(updates) == 1


def test_a_driver_that_shows_nothing_is_never_settled_for(monkeypatch):
    real_init = pygame.display.init

    def blind_init():
        with monkeypatch.context() as patch:
            patch.setenv("SDL_VIDEODRIVER", "dummy")
            real_init()

    monkeypatch.setenv("SDL_VIDEODRIVER", "")
    monkeypatch.setattr(pygame.display, "init", blind_init)
    with pytest.raises(connectors.NoScreen):
        displays.open_display(DisplaySettings("window"), (800, 480), print)
    assert not displays.can_open_window()


def test_a_missing_screen_is_reported_once_and_tried_again():
    reports, tries = [], []

    def open_screen():
        tries.append(1)
        if len(tries) < 4:
            raise connectors.NoScreen("unplugged")
        output.close()
        return display.Screen(DisplaySettings(), WindowInput(print))

    output = display.DisplayOutput(open_screen, Clock(), lambda *report: reports.append(report))
    output.show(Family().box.scene())
    output.run()
    assert reports == [(Part.SCREEN, "unplugged"), (Part.SCREEN, None)]


def test_a_screen_that_hangs_is_reported_and_so_is_its_recovery(monkeypatch):
    stuck, freed, reports = threading.Event(), threading.Event(), []
    monkeypatch.setattr(pygame.display, "update", lambda _: stuck.set() or freed.wait(10))
    glass = display.Screen(DisplaySettings(), WindowInput(print))
    output = display.DisplayOutput(lambda: glass, Clock(), lambda _, cause: reports.append(cause))
    output.show(Family().box.scene())
    thread = threading.Thread(target=output.run)
    thread.start()
    assert stuck.wait(10)
    for _ in range(3):
        output.tick(output.due)
    freed.set()
    output.close()
    thread.join()
    output.tick(output.due)
    assert (reports, output.due) == (["the screen does not answer: restart the Pi", None], None)


@pytest.fixture
def send():
    """Gives the window an event, and returns what it pressed."""
    pressed, scene = [], Family().box.scene()
    panel = window.Window(Settings(), WindowInput(pressed.append))

    def send(kind, **details):
        pressed.clear()
        panel.show(scene, 0)
        panel.handle(pygame.event.Event(kind, details))
        return [
            each if each == Quit() else each.button
            for each in pressed
            if not isinstance(each, Touched)
        ]

    return send


def test_every_button_in_the_window_has_its_key_and_can_be_clicked(send):
    for button, place in window.PLACES.items():
        spot = (round(place.cx - window.WHOLE_BOX.x), round(place.cy - window.WHOLE_BOX.y))
        assert send(pygame.MOUSEBUTTONDOWN, button=1, pos=spot) == [button]
        assert send(pygame.KEYDOWN, key=pygame.key.key_code(keys.label(button, Family().view))) == [
            button
        ]
    assert window.PLACES.keys() == set(Button)
    assert send(pygame.MOUSEBUTTONDOWN, button=1, pos=(400, 40)) == []
    assert send(pygame.MOUSEBUTTONDOWN, button=1, pos=(400, 200)) == [Button.SKIP, Button.YES]
    assert send(pygame.MOUSEBUTTONDOWN, button=1, pos=(250, 452)) == [Button.YES]  # on the screen
    assert send(pygame.QUIT) == send(pygame.KEYDOWN, key=pygame.K_q) == [Quit()]


def test_keys_work_on_other_keyboards_and_shortcuts_are_left_alone(send):
    assert send(pygame.KEYDOWN, key=ord("&"), scancode=30) == [Button.SEAT1]
    assert send(pygame.KEYDOWN, key=ord("н"), scancode=28) == [Button.YES]
    assert send(pygame.KEYDOWN, key=pygame.K_z, scancode=28) == [Button.YES]
    assert send(pygame.KEYDOWN, key=pygame.K_y, scancode=29) == [Button.YES]
    assert send(pygame.KEYDOWN, key=ord("й"), scancode=20) == [Quit()]
    assert send(pygame.KEYDOWN, key=pygame.K_q, scancode=4) == [Quit()]
    assert send(pygame.KEYDOWN, key=pygame.K_a, scancode=20) == []
    assert send(pygame.KEYDOWN, key=pygame.K_TAB, mod=pygame.KMOD_LALT) == []


def test_in_the_window_a_score_is_typed_clicked_or_scrolled_to():
    pressed, family = [], Family().begin("scorepad", 1, 2)
    panel = window.Window(Settings(), WindowInput(pressed.append, has_every_button=True))
    family.tell(ButtonsChanged(WindowInput(print, has_every_button=True).buttons(), 0))

    def send(kind, **details):
        panel.show(family.wait(0.3).box.scene(), family.now)
        panel.handle(pygame.event.Event(kind, details))
        family.use_control(pressed.pop().button)

    def click(control):
        spots = panel.lay_out(family.box.scene()).spots
        place = next(each.place for each in spots if each.presses == (control,))
        send(pygame.MOUSEBUTTONDOWN, button=1, pos=pygame.Rect(place).center)

    for key in (pygame.K_2, pygame.K_KP4, pygame.K_KP_MINUS, pygame.K_RETURN):
        send(pygame.KEYDOWN, key=key)
    send(pygame.KEYDOWN, key=pygame.K_MINUS, unicode="6", scancode=35)  # with Shift, in French
    send(pygame.KEYDOWN, key=pygame.K_KP_ENTER)
    assert family.state["rounds"] == [{"1": -24, "2": 6}]
    send(pygame.MOUSEWHEEL, y=1)
    assert family.state["correcting"] == 1
    for control in (Shortcut("cell", (1, 1)), Shortcut("digit", (9,)), Button.YES):
        click(control)
    assert family.state["rounds"] == [{"1": 9, "2": 6}]
    assert keys.label(Button.SEAT2, family.view) == "F2"


def test_the_terminal_shows_the_prompt_the_tally_the_sand_and_the_keys():
    family = Family().begin("alias", 1, 2).press("1").wait(29).press("yes yes")
    page = "\n".join(terminal.lines(family.box.scene(), family.now, 80))
    for part in ("Red [1], explain!", "✓[Y] 2", f"[{'#' * 20}{'.' * 20}]  30 s", "»[S] Skip"):
        assert part in page


@pytest.mark.slow
def test_every_scene_fits_a_small_terminal():
    for name, scene, now in tours.scenes(crowded=True):
        page = terminal.lines(scene, now, 80)
        assert len(page) <= 24, name
        assert max(map(len, page)) < 80, name
