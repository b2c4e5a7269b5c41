"""Copies the picture straight into a display's memory, with no desktop and no graphics library."""

from __future__ import annotations

import mmap
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

from tablebox.devices.screens import connectors, fbtft, sizes
from tablebox.devices.screens.connectors import NoScreen
from tablebox.devices.screens.drm import DumbBuffer
from tablebox.show.sdl import pygame

_MASKS = {32: (0xFF0000, 0x00FF00, 0x0000FF, 0), 16: (0xF800, 0x07E0, 0x001F, 0)}
_BAND = 64  # rows that are converted at a time, which keeps the copies small


class Buffer(Protocol):
    """A display's memory."""

    connector: str
    size: tuple[int, int]
    bits: int  # 32 for XRGB8888, or 16 for RGB565
    pitch: int  # the bytes from one row to the next
    memory: mmap.mmap

    def flush(self, patches: Sequence[Iterable[int]], /) -> None: ...

    def is_outdated(self) -> bool:
        """Whether a display has been plugged in or unplugged since it was opened."""

    def close(self) -> None: ...


def _open_buffer(wanted: str) -> Buffer:
    try:
        return DumbBuffer(wanted)
    except NoScreen:
        if connectors.matches(fbtft.CONNECTOR, wanted) and (folder := fbtft.find(fbtft.ROOT)):
            return fbtft.Framebuffer(folder)
        raise


class DirectDisplay:
    """Draws apart and then copies: the display's memory is slow to read, and is always in view."""

    poll_seconds = 2.0
    is_fullscreen = True

    def __init__(self, connector: str, on_mode_set: Callable[[], None]) -> None:
        self._wanted, self._on_mode_set, self._check_at = connector, on_mode_set, 0.0
        self._open()

    def _open(self) -> None:
        self._buffer = buffer = _open_buffer(self._wanted)
        self._is_shown = False
        self.is_tv = connectors.is_tv(buffer.connector, buffer.size)
        self.is_panel = connectors.is_panel(buffer.connector)
        self._zoom = zoom = sizes.zoom_for(buffer.size)
        size = buffer.size[0] // zoom, buffer.size[1] // zoom
        self.surface = pygame.Surface(size, 0, 32, _MASKS[32])

    def update(self, patches: Sequence[pygame.Rect]) -> None:
        for patch in patches:
            for top in range(patch.top, patch.bottom, _BAND):
                self._copy(patch.clip(patch.x, top, patch.w, _BAND))
        self._buffer.flush([[self._zoom * number for number in patch] for patch in patches])
        if not self._is_shown:  # The first flush sets the display's mode.
            self._is_shown = True
            self._on_mode_set()

    def _copy(self, band: pygame.Rect) -> None:
        buffer, zoom = self._buffer, self._zoom
        part = self.surface.subsurface(band)
        if buffer.bits != 32:
            converted = pygame.Surface(part.get_size(), 0, buffer.bits, _MASKS[buffer.bits])
            converted.blit(part, (0, 0))
            part = converted
        if zoom > 1:
            part = pygame.transform.scale(part, (band.w * zoom, band.h))
        pitch, length = part.get_pitch(), part.get_width() * buffer.bits // 8
        memory, target = buffer.memory, zoom * (band.y * buffer.pitch + band.x * buffer.bits // 8)
        with memoryview(part.get_buffer()) as pixels:  # type: ignore[arg-type]
            for row in range(band.h * zoom):
                source = row // zoom * pitch
                memory[target : target + length] = pixels[source : source + length]
                target += buffer.pitch

    def poll(self) -> Sequence[pygame.event.Event]:
        if (now := time.monotonic()) < self._check_at:
            return ()
        self._check_at = now + self.poll_seconds / 2
        if not self._buffer.is_outdated():
            return ()
        self._buffer.close()
        self._open()
        return (pygame.event.Event(pygame.VIDEORESIZE),)

    def close(self) -> None:
        self._buffer.close()
