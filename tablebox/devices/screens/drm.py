"""Finds the displays on the kernel's DRM cards, and shows a picture on one as a "dumb buffer".

That needs no graphics library. A Pi has several cards.
"""

from __future__ import annotations

import errno
import mmap
import os
from array import array
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from tablebox.devices.screens import connectors, sizes
from tablebox.devices.screens import drm_requests as drm
from tablebox.devices.screens.connectors import NoScreen

CARDS = Path("/dev/dri")
_MOST_IDS = 32  # a card has no more connectors, encoders or CRTCs than this


class Connector(NamedTuple):
    card: int  # its descriptor
    id: int
    name: str
    crtc: int = 0  # these two are given only if a display is plugged in
    mode: bytes = b""


class DrmCards:
    """Keeps open each card that has, or could get, the display that is `wanted`."""

    def __init__(self, wanted: str) -> None:
        self._paths = sorted(CARDS.glob("card*"))
        self._watched: list[Connector] = []
        plugged: dict[str, Connector] = {}
        why_not = None if self._paths else "no display driver is loaded: run `tablebox doctor`"
        with ExitStack() as kept:
            for path in self._paths:
                try:
                    found = self._open(path, wanted, kept)
                except PermissionError:
                    why_not = connectors.no_permission(path)
                except OSError as error:
                    if error.errno != errno.EOPNOTSUPP:  # the answer of a card that only renders
                        why_not = f"{path}: {error.strerror}: run `tablebox doctor`"
                else:
                    plugged |= {each.name: each for each in found if each.crtc}
            if why_not and not plugged:
                raise NoScreen(why_not)
            self.chosen = plugged[connectors.choose(plugged, wanted)]
            self._states = self._look()
            self.close = kept.pop_all().close

    def have_changed(self) -> bool:
        """Whether a display has come or gone. Drawing to one that has gone raises nothing."""
        return self._look() != self._states or sorted(CARDS.glob("card*")) != self._paths

    def _open(self, path: Path, wanted: str, kept: ExitStack) -> list[Connector]:
        with ExitStack() as stack:
            card = os.open(path, os.O_RDWR)
            stack.callback(os.close, card)
            found = _connectors_of(card)
            if usable := [each for each in found if connectors.matches(each.name, wanted)]:
                self._watched += usable
                kept.push(stack.pop_all())
            return found

    def _look(self) -> list[tuple[int, int]]:
        # With room for a mode, the kernel answers from memory and leaves the display alone.
        room = array("B", bytes(drm.MODE.size))
        answers = (
            drm.GET_CONNECTOR(each.card, id=each.id, mode_count=1, modes=drm.address(room))
            for each in self._watched
        )
        return [(answer["status"], answer["mode_count"]) for answer in answers]


def _connectors_of(card: int) -> list[Connector]:
    crtcs, ids = (array("I", [0] * _MOST_IDS) for _ in range(2))
    resources = drm.GET_RESOURCES(
        card,
        crtcs=drm.address(crtcs),
        crtc_count=_MOST_IDS,
        connectors=drm.address(ids),
        connector_count=_MOST_IDS,
    )
    return [_probe(card, each, crtcs) for each in ids[: resources["connector_count"]]]


def _probe(card: int, connector: int, crtcs: array[int]) -> Connector:
    # With no room for a mode, the kernel asks the display afresh.
    probed = drm.GET_CONNECTOR(card, id=connector)
    kind = dict(enumerate(drm.CONNECTOR_KINDS)).get(probed["type"], "Unknown")
    empty, count = Connector(card, connector, f"{kind}-{probed['type_id']}"), probed["mode_count"]
    if probed["status"] == drm.DISCONNECTED or not count:
        return empty
    modes, encoders = array("B", bytes(count * drm.MODE.size)), array("I", [0] * _MOST_IDS)
    details = drm.GET_CONNECTOR(
        card,
        id=connector,
        modes=drm.address(modes),
        mode_count=count,
        encoders=drm.address(encoders),
        encoder_count=_MOST_IDS,
    )
    if details["mode_count"] != count:  # the display was changed between the two requests
        return empty
    encoder = drm.GET_ENCODER(card, id=details["encoder"] or encoders[0])
    possible = (crtc for bit, crtc in enumerate(crtcs) if encoder["possible_crtcs"] >> bit & 1)
    return empty._replace(crtc=encoder["crtc"] or next(possible, 0), mode=_best(modes.tobytes()))


def _best(listed: bytes) -> bytes:
    modes = [
        sizes.Mode(
            width,
            height,
            hertz,
            is_interlaced=bool(flags & drm.INTERLACED),
            is_preferred=bool(kind & drm.PREFERRED),
            is_asked_for=bool(kind & drm.FROM_COMMAND_LINE),
        )
        for width, height, hertz, flags, kind in drm.MODE.iter_unpack(listed)
    ]
    start = modes.index(sizes.best_mode(modes)) * drm.MODE.size
    return listed[start : start + drm.MODE.size]


class DumbBuffer:
    """The picture on the best connected display. The console comes back when it is closed."""

    def __init__(self, wanted: str) -> None:
        with ExitStack() as stack:
            cards = DrmCards(wanted)
            stack.callback(cards.close)
            self._connector, self.is_outdated = cards.chosen, cards.have_changed
            self.connector, card = cards.chosen.name, cards.chosen.card
            width, height, *_ = drm.MODE.unpack(cards.chosen.mode)
            self.size: tuple[int, int] = (width, height)
            depth = drm.GET_CAPABILITY(card, capability=drm.PREFERRED_DEPTH)["value"]
            try:
                self._create(16 if depth == 16 else sizes.bits_for(self.size))
            except OSError:  # not every driver has RGB565
                self._create(32)
            stack.enter_context(self.memory)
            self._is_shown = False
            self.close = stack.pop_all().close

    def _create(self, bits: int) -> None:
        card, (width, height) = self._connector.card, self.size
        dumb = drm.CREATE_DUMB(card, width=width, height=height, bits=bits)
        self.bits, self.pitch, handle = bits, int(dumb["pitch"]), dumb["handle"]
        shape = {"width": width, "height": height, "pitch": self.pitch, "bits": bits}
        self._id = drm.ADD_BUFFER(card, depth=min(bits, 24), handle=handle, **shape)["id"]
        offset = drm.MAP_DUMB(card, handle=handle)["offset"]
        self.memory = mmap.mmap(card, dumb["size"], offset=offset)

    def flush(self, patches: Sequence[Iterable[int]]) -> None:
        """Returns when the display has those parts (x, y, width, height) of the memory."""
        if not self._is_shown:
            self._switch_on()
        elif connectors.kind(self.connector) == "SPI":
            # Its driver would send one rectangle around them all, and a whole frame takes 0.1 s.
            for patch in patches:
                self._mark_dirty([patch])
        else:
            self._mark_dirty(patches)

    def _mark_dirty(self, patches: Sequence[Iterable[int]]) -> None:
        corners = array("H")
        for x, y, width, height in patches:
            corners.extend((x, y, x + width, y + height))
        try:
            card = self._connector.card
            drm.MARK_DIRTY(card, id=self._id, clip_count=len(patches), clips=drm.address(corners))
        except OSError as error:
            # A display that is fed straight from the buffer, as a Pi's HDMI is, needs no telling.
            if error.errno != errno.ENOSYS:
                raise

    def _switch_on(self) -> None:
        connector, ids = self._connector, array("I", [self._connector.id])
        try:
            drm.SET_CRTC(
                connector.card,
                connectors=drm.address(ids),
                connector_count=1,
                crtc=connector.crtc,
                buffer=self._id,
                has_mode=1,
                mode=connector.mode,
            )
        except PermissionError as error:
            raise NoScreen(connectors.TAKEN) from error
        self._is_shown = True
