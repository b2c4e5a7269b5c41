"""The screen with no desktop, over a fake of the kernel's DRM. The VM runs it on the real one."""

import ctypes
import errno
import fcntl
import os
import struct
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from tablebox.config.settings import DisplaySettings
from tablebox.devices.inputs.window_events import WindowInput
from tablebox.devices.screens import direct, drm, fbtft, sizes
from tablebox.devices.screens.connectors import NoScreen
from tablebox.devices.screens.display import Screen
from tablebox.show import screen
from tablebox.show.sdl import pygame
from tools.family import Family

COMPOSITE, HDMI, DSI, DPI, SPI = 5, 11, 16, 17, 19
PREFERRED, FROM_COMMAND_LINE = 8, 32
CRTCS = (40, 41, 42)
TV = [(3840, 2160, PREFERRED), (1920, 1080, 0), (1280, 1024, 0), (1280, 720, 0), (720, 480, 0)]
MASKS = {32: (0xFF0000, 0xFF00, 0xFF, 0), 16: (0xF800, 0x7E0, 0x1F, 0)}
PADDING = 64  # bytes after each row, as real drivers add


@dataclass
class Socket:
    modes: list = field(default_factory=lambda: [(800, 480, PREFERRED)])
    kind: int = HDMI
    connected: bool = True


class DrmCards:
    """Each card is a file, which is also its buffer. One with no sockets only renders."""

    def __init__(self, folder):
        self._folder, self._sockets = folder, {}
        self.shown = None  # the card, the socket's number and the size
        self.is_taken = False
        self.dirty = None  # a list, for a driver that must be told what has changed
        self.preferred_depth, self.has_rgb565 = 24, True

    def add(self, *sockets):
        card = self._folder / f"card{len(self._sockets)}"
        card.touch()
        self._sockets[card] = sockets

    def picture(self):
        card, _, (width, height) = self.shown
        size = (width + PADDING * 8 // self.bits, height)
        surface = pygame.Surface(size, 0, self.bits, MASKS[self.bits])
        surface.get_buffer().write(card.read_bytes())
        return surface.subsurface(0, 0, width, height)

    def open_descriptors(self):
        return [each for each in Path("/proc/self/fd").iterdir() if each.resolve() in self._sockets]

    def ioctl(self, descriptor, request, data):
        card = Path(f"/proc/self/fd/{descriptor}").readlink()
        sockets = self._sockets[card]
        match request:  # The numbers are those that the kernel's header gives.
            case 0xC04064A0 if sockets:
                _, crtcs, connectors = struct.unpack_from("3Q", data)
                put(crtcs, struct.pack("3I", *CRTCS))
                put(connectors, struct.pack(f"{len(sockets)}I", *range(1, len(sockets) + 1)))
                struct.pack_into("2I", data, 36, len(CRTCS), len(sockets))
            case 0xC05064A7:
                encoders, modes, room, _, encoder_room, _, number = struct.unpack_from(
                    "2Q16x5I", data
                )
                socket = sockets[number - 1]
                listed = socket.modes if socket.connected else []
                if listed and room >= len(listed):
                    put(modes, b"".join(struct.pack("4xH8xH16xI32x", *mode) for mode in listed))
                if encoder_room:
                    put(encoders, struct.pack("I", 20 + number))
                counts, status = (len(listed), 0, 1), 1 if socket.connected else 2
                status = 3 if socket.kind == COMPOSITE else status
                struct.pack_into("8I", data, 32, *counts, 0, number, socket.kind, number, status)
            case 0xC010640C:
                assert struct.unpack_from("Q", data) == (3,)
                struct.pack_into("Q", data, 8, self.preferred_depth)
            case 0xC01464A6:
                struct.pack_into("I", data, 12, 0b100)
            case 0xC02064B2:
                height, width, bits = struct.unpack_from("3I", data)
                pitch = bits // 8 * width + PADDING
                os.ftruncate(descriptor, pitch * height)
                struct.pack_into("2IQ", data, 16, 1, pitch, pitch * height)
            case 0xC01C64AE:
                self.bits, depth, handle = struct.unpack_from("3I", data, 16)
                assert (depth, handle) == (min(self.bits, 24), 1)
                if self.bits == 16 and not self.has_rgb565:
                    raise OSError(errno.EINVAL, "Invalid argument")
                struct.pack_into("I", data, 0, 77)
            case 0xC01064B3:
                pass
            case 0xC06864A2:
                if self.is_taken:
                    raise PermissionError(errno.EACCES, "Permission denied")
                connectors, _, crtc, buffer, *size = struct.unpack_from("Q3I16x4xH8xH", data)
                assert (crtc, buffer) == (CRTCS[2], 77)
                self.shown = card, ctypes.c_uint32.from_address(connectors).value, tuple(size)
            case 0xC01864B1:
                if self.dirty is None:
                    raise OSError(errno.ENOSYS, "Function not implemented")
                count, clips = struct.unpack_from("<IQ", data, 12)
                self.dirty.append([*struct.iter_unpack("4H", ctypes.string_at(clips, 8 * count))])
            case _:
                raise OSError(errno.EOPNOTSUPP, "Operation not supported")


def put(address, data):
    ctypes.memmove(address, data, len(data))


@pytest.fixture
def cards(tmp_path, monkeypatch):
    cards = DrmCards(tmp_path)
    monkeypatch.delenv("SDL_VIDEODRIVER")
    monkeypatch.setattr(drm, "CARDS", tmp_path)
    monkeypatch.setattr(fbtft, "ROOT", tmp_path)
    monkeypatch.setattr(fcntl, "ioctl", cards.ioctl)
    monkeypatch.setattr(direct.DirectDisplay, "poll_seconds", 0)
    return cards


def show_lobby(**settings):
    glass = Screen(DisplaySettings(**settings), WindowInput(print))
    try:
        glass.show(Family().box.scene(), 0)
    finally:
        glass.close()


def pixels(surface):
    return pygame.image.tostring(surface, "RGB")


@pytest.mark.parametrize("kind", ["auto", "kmsdrm"])
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_the_buffer_holds_each_new_picture_and_sdl_is_never_started(cards, kind, rotation):
    cards.add(Socket([(480, 800, 0) if rotation % 180 else (800, 480, 0)]))
    family = Family().begin("alias", 1, 2).press("1").wait(5)
    glass = Screen(DisplaySettings(kind, rotation=rotation), WindowInput(print))
    for _ in range(3):
        glass.show(family.press("yes").box.scene(), family.now)
    wanted = screen.picture_of(family.box.scene(), family.now, (800, 480))
    assert pixels(pygame.transform.rotate(cards.picture(), rotation)) == pixels(wanted)
    assert not pygame.display.get_init()
    glass.close()
    assert not cards.open_descriptors()


def turn_on(cards, socket, **settings):
    """Plays into a turn, and returns what the display has, and the scene with its time."""
    cards.add(socket)
    family = Family().begin("alias", 1, 2).press("1").wait(5)
    glass = Screen(DisplaySettings(**settings), WindowInput(print))
    for _ in range(2):
        glass.show(family.press("yes").box.scene(), family.now)
    glass.close()
    return cards.picture(), (family.box.scene(), family.now)


def test_a_panel_of_16_bits_gets_rgb565(cards):
    cards.preferred_depth = 16
    shown, moment = turn_on(cards, Socket([(480, 320, PREFERRED)], SPI))
    wanted = pygame.Surface((480, 320), 0, 16, MASKS[16])
    wanted.blit(screen.picture_of(*moment, (480, 320)), (0, 0))
    assert pixels(shown) == pixels(wanted)


@pytest.mark.parametrize(
    ("kind", "rotation", "turned_by"), [(DSI, "auto", 90), (DSI, 0, 0), (HDMI, "auto", 0)]
)
def test_an_upright_panel_turns_by_itself_and_is_no_television(cards, kind, rotation, turned_by):
    shown, moment = turn_on(cards, Socket([(720, 1280, PREFERRED)], kind), rotation=rotation)
    upright = pygame.transform.rotate(shown, turned_by)
    assert pixels(upright) == pixels(screen.picture_of(*moment, upright.get_size()))


@pytest.mark.parametrize(
    ("modes", "has_rgb565", "size", "bits"),
    [
        (TV, True, (1280, 720), 32),
        (TV[:1], True, (3840, 2160), 16),
        (TV[:1], False, (3840, 2160), 32),
    ],
)
def test_4k_is_drawn_at_720_lines_whichever_mode_it_gets(cards, modes, has_rgb565, size, bits):
    cards.has_rgb565 = has_rgb565
    shown, moment = turn_on(cards, Socket(modes))
    wanted = pygame.Surface((1280, 720), 0, bits, MASKS[bits])
    wanted.blit(screen.picture_of(*moment, (1280, 720), tv=True), (0, 0))
    assert pixels(shown) == pixels(pygame.transform.scale(wanted, size))


def test_a_panel_under_fbtft_is_used_when_drm_has_no_screen(cards, tmp_path):
    for number, name in enumerate(("vc4drmfb", "fb_ili9486")):
        folder = tmp_path / f"sys/class/graphics/fb{number}"
        folder.mkdir(parents=True)
        for file, value in {"name": name, "virtual_size": "480,320", "stride": 960}.items():
            (folder / file).write_text(f"{value}\n")
    (tmp_path / "dev").mkdir()
    (tmp_path / "dev/fb1").write_bytes(bytes(960 * 320))
    cards.add(Socket(connected=False))
    with pytest.raises(NoScreen):
        show_lobby(connector="hdmi")
    show_lobby()
    wanted = pygame.Surface((480, 320), 0, 16, MASKS[16])
    wanted.blit(screen.picture_of(Family().box.scene(), 0, (480, 320)), (0, 0))
    assert (tmp_path / "dev/fb1").read_bytes() == wanted.get_buffer().raw


@pytest.mark.parametrize(
    ("kind", "requests"),
    [(HDMI, [[(10, 20, 40, 60), (0, 0, 800, 1)]]), (SPI, [[(10, 20, 40, 60)], [(0, 0, 800, 1)]])],
)
def test_a_driver_is_told_the_corners_of_each_change_and_on_spi_singly(cards, kind, requests):
    cards.add(Socket(kind=kind))
    cards.dirty, display = [], direct.DirectDisplay("", lambda: None)
    display.update([display.surface.get_rect()])
    display.update([pygame.Rect(10, 20, 30, 40), pygame.Rect(0, 0, 800, 1)])
    assert cards.dirty == requests
    display.close()


def test_the_speaker_is_told_once_after_each_mode_that_is_set(cards):
    cards.add(Socket(kind=DSI), television := Socket(connected=False))
    told = []
    display = direct.DirectDisplay("", lambda: told.append(cards.shown[1]))
    for television.connected in (False, False, True, True):
        display.poll()
        display.update([display.surface.get_rect()])
    display.close()
    assert told == [1, 2]


def test_the_connected_socket_is_found_on_any_card_and_a_panel_on_spi_comes_last(cards):
    cards.add()
    cards.add(Socket(kind=SPI))
    cards.add(Socket(connected=False), Socket())
    cards.add(Socket(connected=False))
    show_lobby()
    assert (cards.shown[0].name, cards.shown[1], cards.open_descriptors()) == ("card2", 2, [])


@pytest.mark.parametrize(
    ("connector", "card"), [("", 4), ("dsi", 3), ("DPI", 2), ("spi", 1), ("composite", 0)]
)
def test_the_settings_choose_among_several_screens(cards, connector, card):
    for kind in (COMPOSITE, SPI, DPI, DSI, HDMI):
        cards.add(Socket(kind=kind))
    show_lobby(connector=connector)
    assert cards.shown[0].name == f"card{card}"
    with pytest.raises(NoScreen, match='to "HDMI-A-2", only to Composite-1, SPI-1, DPI-1, DSI-1'):
        show_lobby(connector="HDMI-A-2")
    assert not cards.open_descriptors()


@pytest.mark.parametrize(("connector", "sizes_shown"), [("", [480, 1280, 480]), ("spi", [480] * 3)])
def test_the_picture_moves_to_a_television_while_it_is_plugged_in(cards, connector, sizes_shown):
    cards.add(tv := Socket(TV))
    cards.add(Socket([(480, 320, PREFERRED)], SPI))
    tv.connected, shown = False, []
    glass = Screen(DisplaySettings(connector=connector), WindowInput(print))
    scene = Family().box.scene()
    for tv.connected in (False, True, False):
        glass.show(scene, 0)
        shown.append(cards.shown[2][0])
    assert pixels(cards.picture()) == pixels(screen.picture_of(scene, 0, (480, 320)))
    glass.close()
    assert (shown, cards.open_descriptors()) == (sizes_shown, [])


def test_a_large_display_gets_its_smallest_steady_mode_of_the_same_shape():
    own, best = sizes.Mode(1920, 1080, is_preferred=True), sizes.Mode(1280, 720)
    others = [best._replace(hertz=120), best._replace(is_interlaced=True), sizes.Mode(1024, 768)]
    assert sizes.best_mode([own, *others, best, sizes.Mode(1024, 576)]) == best
    assert sizes.best_mode([own, *others[1:]]) == own


@pytest.mark.parametrize(
    ("modes", "size"),
    [
        ([(1366, 768, PREFERRED), (1280, 720, 0)], (1366, 768)),
        ([*TV, (1920, 1080, FROM_COMMAND_LINE)], (1920, 1080)),
        ([(640, 480, 0), (320, 240, 0)], (640, 480)),
        ([(1280, 720, 0), (800, 480, PREFERRED)], (800, 480)),
        ([(1280, 720, PREFERRED), (1024, 600, FROM_COMMAND_LINE)], (1024, 600)),
    ],
)
def test_the_size_is_the_owners_or_else_the_screens_own(cards, modes, size):
    cards.add(Socket(modes))
    show_lobby()
    assert cards.shown[2] == size


def test_each_reason_for_no_picture_is_named_and_leaves_nothing_open(cards):
    with pytest.raises(NoScreen, match="no display driver"):
        show_lobby()
    socket = Socket(connected=False)
    cards.add()
    cards.add(socket)
    with pytest.raises(NoScreen, match="no screen is connected"):
        show_lobby()
    socket.connected = cards.is_taken = True
    with pytest.raises(NoScreen, match="a desktop"):
        show_lobby()
    assert not cards.open_descriptors()


def test_a_screen_that_is_swapped_or_goes_is_noticed_even_under_a_still_picture(cards):
    cards.add(socket := Socket())
    glass, scene = Screen(DisplaySettings(), WindowInput(print)), Family().box.scene()
    glass.show(scene, 0)
    socket.modes = [(640, 480, 0)] * 2
    glass.show(scene, 0)
    assert cards.shown[2] == (640, 480)
    socket.connected = False
    with pytest.raises(NoScreen, match="no screen"):
        glass.show(scene, 0)
    glass.close()
