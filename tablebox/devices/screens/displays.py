"""Where the screen's pixels go: straight to the display, or through SDL to a window."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import Protocol

from tablebox.config.settings import DisplaySettings
from tablebox.devices.screens import connectors, sizes
from tablebox.devices.screens.connectors import NoScreen
from tablebox.devices.screens.direct import DirectDisplay
from tablebox.show.sdl import pygame

_BLIND_DRIVERS = ("offscreen", "dummy", "evdev")
# pygame's own wait for an event polls every millisecond, so we poll, and no more than needed.
_POLL_FOR_KEYS = 0.004
_POLL_SLOWLY = 2.0
_LINES_OF_A_PANEL = 480


class Display(Protocol):
    poll_seconds: float  # how often `poll` must be called
    # These may change whenever `poll` returns a VIDEORESIZE.
    surface: pygame.Surface  # a very large display enlarges it
    is_fullscreen: bool
    is_tv: bool
    is_panel: bool

    def update(self, patches: Sequence[pygame.Rect]) -> None:
        """Shows those parts of the surface."""

    def poll(self) -> Sequence[pygame.event.Event]:
        """Returns a window's events. Raises if the display has failed."""

    def close(self) -> None: ...


def open_display(
    settings: DisplaySettings, window_size: tuple[int, int], on_mode_set: Callable[[], None]
) -> Display:
    """An SDL_VIDEODRIVER that the user has set overrules the settings' `kind`."""
    kind = settings.kind
    if (
        connectors.chosen_sdl_driver()
        or kind == "window"
        or (kind == "auto" and connectors.desktop_is_running())
    ):
        return SdlDisplay(window_size, settings.fullscreen)
    return DirectDisplay(settings.connector, on_mode_set)


def can_open_window() -> bool:
    try:
        _start_sdl()
    except (NoScreen, pygame.error):
        return False
    pygame.display.quit()  # SDL must be started by the thread that draws.
    return True


def _start_sdl() -> None:
    """Refuses a driver that shows nothing, unless the user chose it."""
    pygame.display.init()
    if _is_blind() and not connectors.chosen_sdl_driver():
        pygame.display.quit()
        raise NoScreen("no window can be opened: check DISPLAY, or run this on a desktop")
    if pygame.display.get_driver() == "x11":
        # SDL would load OpenGL, and keep more copies of the window, only to show our pixels.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")


def _is_blind() -> bool:
    return pygame.display.get_driver().lower() in _BLIND_DRIVERS


class SdlDisplay:
    """A window, which F11 makes fill the display."""

    is_panel = False

    def __init__(self, window_size: tuple[int, int], fullscreen: bool) -> None:
        self._window_size = window_size
        try:
            _start_sdl()
            has_desktop = pygame.display.get_driver().lower() != "kmsdrm"
            self._set_mode(fullscreen or not has_desktop)
        except Exception:
            pygame.display.quit()
            raise
        self.poll_seconds = _POLL_FOR_KEYS if has_desktop and not _is_blind() else _POLL_SLOWLY

    def _set_mode(self, fullscreen: bool) -> None:
        self.is_fullscreen = fullscreen
        pygame.display.set_caption("tablebox")
        if fullscreen:
            pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
        else:
            pygame.display.set_mode(self._window_size, pygame.RESIZABLE)
        pygame.mouse.set_visible(not fullscreen)
        self._fit()

    def _toggle_fullscreen(self) -> None:
        if self.is_fullscreen:
            # Only a new window is sure to get its old size: this one may keep the display's.
            pygame.display.quit()
            pygame.display.init()
        else:
            self._window_size = pygame.display.get_surface().get_size()
        self._set_mode(not self.is_fullscreen)

    def _fit(self) -> None:
        window = pygame.display.get_surface()
        width, height = window.get_size()
        self.is_tv = self.is_fullscreen and min(width, height) > _LINES_OF_A_PANEL
        self._zoom = zoom = sizes.window_zoom_for((width, height))
        size = width // zoom, height // zoom
        self.surface = window if zoom == 1 else pygame.Surface(size, 0, window)

    def update(self, patches: Sequence[pygame.Rect]) -> None:
        if self._zoom > 1:
            patches = [self._enlarge(patch) for patch in patches if patch]
        pygame.display.update(patches)

    def _enlarge(self, patch: pygame.Rect) -> pygame.Rect:
        place = pygame.Rect([self._zoom * number for number in patch])
        target = pygame.display.get_surface().subsurface(place)
        pygame.transform.scale(self.surface.subsurface(patch), place.size, target)
        return place

    def poll(self) -> Sequence[pygame.event.Event]:
        events, is_resized = [], False
        for event in pygame.event.get():
            # On release, because a new window takes a key that is still down for a new press.
            if event.type == pygame.KEYUP and event.key == pygame.K_F11:
                self._toggle_fullscreen()
                is_resized = True
            elif event.type in (pygame.VIDEORESIZE, pygame.WINDOWSIZECHANGED, pygame.VIDEOEXPOSE):
                is_resized = True
            else:
                self._follow_mouse(event)
                events.append(event)
        if is_resized:
            self._fit()
            events.append(pygame.event.Event(pygame.VIDEORESIZE))
        return events

    def _follow_mouse(self, event: pygame.event.Event) -> None:
        """Shows the pointer over a full screen only while the mouse is in use."""
        if event.type == pygame.MOUSEBUTTONDOWN:
            event.pos = event.pos[0] // self._zoom, event.pos[1] // self._zoom
        elif event.type == pygame.MOUSEMOTION and any(event.rel) and not event.touch:
            pygame.mouse.set_visible(True)
        elif event.type == pygame.KEYDOWN:
            pygame.mouse.set_visible(not self.is_fullscreen)

    def close(self) -> None:
        pygame.display.quit()
