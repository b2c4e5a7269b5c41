"""The full screen, its margin, and touches on a picture that is turned or has a margin."""

from dataclasses import replace

import pytest

from tablebox.box.effects import SettingChosen
from tablebox.config.settings import MOST_MARGIN, DisplaySettings, Settings
from tablebox.devices.clock import Clock
from tablebox.devices.inputs.window_events import WindowInput
from tablebox.devices.screens import display, sizes, window
from tablebox.devices.screens.display import Projection
from tablebox.presses import Button
from tablebox.show import screen
from tablebox.show.sdl import pygame
from tools.family import Family


@pytest.fixture(autouse=True)
def _closed_afterwards():
    yield
    pygame.display.quit()


@pytest.fixture
def desktop(monkeypatch):
    """The size of the display, which a test may change."""
    size, set_mode = [1280, 720], pygame.display.set_mode
    monkeypatch.setattr(
        pygame.display,
        "set_mode",
        lambda wanted, flags: set_mode(tuple(size) if flags & pygame.FULLSCREEN else wanted),
    )
    return size


def pixels(surface=None):
    return pygame.image.tostring(surface or pygame.display.get_surface(), "RGB")


def full_window(send=print):
    return window.Window(Settings(display=DisplaySettings(fullscreen=True)), WindowInput(send))


def test_f11_changes_between_the_whole_box_and_the_game_alone(desktop):
    scene, pressed = Family().box.scene(), []
    glass, shown = window.Window(Settings(), WindowInput(pressed.append)), []
    for _ in range(3):
        glass.show(scene, 0)
        shown.append(pixels())
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.event.Event(kind, key=pygame.K_F11))
    assert shown[1] == pixels(screen.picture_of(scene, 0, (1280, 720), tv=True))
    assert shown[0] == shown[2] != shown[1]
    assert not pressed


def test_a_held_f11_leaves_the_full_screen_once(desktop):
    scene, glass = Family().box.scene(), full_window()
    # A new window is told of a key that is still down as if it had just been pressed.
    for kind in (pygame.KEYDOWN, pygame.KEYDOWN, pygame.KEYUP):
        pygame.event.post(pygame.event.Event(kind, key=pygame.K_F11))
        glass.show(scene, 0)
    assert pygame.display.get_surface().get_size() == window.Window.window_size


@pytest.mark.parametrize(
    ("size", "drawn"),
    [((1920, 1200), (1920, 1200)), ((2560, 1440), (1280, 720)), ((3840, 2160), (1280, 720))],
)
def test_a_very_large_display_enlarges_a_smaller_picture(size, drawn):
    assert tuple(side // sizes.zoom_for(size) for side in size) == drawn


def test_an_enlarged_picture_follows_the_game_and_takes_clicks(desktop):
    desktop[:], pressed = (2560, 1440), []
    family, glass = Family(), full_window(pressed.append)
    for _ in range(2):
        glass.show(scene := family.press("skip").box.scene(), 0)
    wanted = screen.picture_of(scene, 0, (1280, 720), tv=True)
    assert pixels() == pixels(pygame.transform.scale(wanted, desktop))
    pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=(2100, 700)))
    glass.show(scene, 0)
    assert (
        [each.button for each in pressed]
        == list(glass.presses_at(2100 / 2560, 700 / 1440, 9000))
        != []
    )


def test_the_margin_shows_as_it_is_set_and_cancel_takes_it_away(desktop):
    family, glass = Family().choose("Settings", "Screen edges"), full_window()
    glass.show(scene := family.press("no no no no no").box.scene(), 0)
    wanted = pygame.Surface(desktop)
    wanted.blit(screen.picture_of(scene, 0, (1152, 648), tv=True), (64, 36))
    assert pixels() == pixels(wanted)
    glass.show(scene := family.press("undo").box.scene(), 0)
    assert pixels() == pixels(screen.picture_of(scene, 0, (1280, 720), tv=True))
    assert not family.of_kind(SettingChosen)


def test_the_margin_stops_at_both_ends_and_is_kept():
    family = Family().choose("Settings", "Screen edges").press("raise")
    assert (family.box.scene().margin, "raise" in family.on_offer) == (0, False)
    family.press("no " * (MOST_MARGIN + 1))
    assert (family.box.scene().margin, "no" in family.on_offer) == (MOST_MARGIN, False)
    family.press("raise yes")
    assert family.of_kind(SettingChosen) == [SettingChosen("display.margin", MOST_MARGIN - 1)]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("margin", [0, 7])
def test_a_touch_finds_the_pixel_that_is_shown_there(rotation, margin):
    projection, glass = Projection((200, 120), rotation, margin), pygame.Surface((200, 120))
    place = projection.copy(pygame.Surface(projection.size), pygame.Rect(30, 70, 1, 1), glass)
    assert projection.point_at((place.x + 0.5) / 200, (place.y + 0.5) / 120) == (30, 70)


def test_a_touch_presses_what_is_under_it_and_nothing_without_a_screen():
    glass = display.Screen(DisplaySettings(rotation=180), WindowInput(print))
    output = display.DisplayOutput(lambda: glass, Clock(), print)
    assert output.presses_at(0.8, 0.7) == ()
    output.show(replace(Family().box.scene(), margin=5))
    output._screen.use(output._draw)
    assert output.presses_at(0.8, 0.7) == (Button.YES,)  # the first game, upside down
    glass.close()
    assert output.presses_at(0.8, 0.7) == ()
