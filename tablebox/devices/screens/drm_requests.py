"""The requests that the kernel's DRM takes, as in its uapi/drm/drm_mode.h.

Each layout is the same on 32 and 64 bit. The libraries that wrap them need numpy or a compiler.
"""

from __future__ import annotations

import struct
from array import array
from contextlib import suppress
from typing import Any

with suppress(ImportError):  # Windows has none, and imports this module too.
    import fcntl

MODE = struct.Struct("<4xH8xH8xIII32x")  # width, height, hertz, flags, type
INTERLACED = 1 << 4  # a flag
PREFERRED, FROM_COMMAND_LINE = 1 << 3, 1 << 5  # types
PREFERRED_DEPTH = 3  # a capability
DISCONNECTED = 2  # the other states are "connected" and "cannot tell"
CONNECTOR_KINDS = (
    "Unknown", "VGA", "DVI-I", "DVI-D", "DVI-A", "Composite", "SVIDEO", "LVDS", "Component", "DIN",
    "DP", "HDMI-A", "HDMI-B", "TV", "eDP", "Virtual", "DSI", "DPI", "Writeback", "SPI", "USB",
)  # fmt: skip


class _Request:
    """One ioctl. Each field is given by its name and its code for `struct`."""

    def __init__(self, number: int, **fields: str) -> None:
        self._blank = {name: b"" if code[-1] == "s" else 0 for name, code in fields.items()}
        self._layout = struct.Struct("<" + "".join(fields.values()))
        self._code = 3 << 30 | self._layout.size << 16 | ord("d") << 8 | number

    def __call__(self, card: int, **values: int | bytes) -> dict[str, Any]:
        data = bytearray(self._layout.pack(*{**self._blank, **values}.values()))
        fcntl.ioctl(card, self._code, data)
        return dict(zip(self._blank, self._layout.unpack(data), strict=True))


# fmt: off
GET_CAPABILITY = _Request(0x0C, capability="Q", value="Q")
GET_RESOURCES = _Request(
    0xA0, buffers="Q", crtcs="Q", connectors="Q", encoders="Q",
    buffer_count="I", crtc_count="I", connector_count="I", encoder_count="I", size_limits="16s",
)
SET_CRTC = _Request(
    0xA2, connectors="Q", connector_count="I", crtc="I", buffer="I",
    x="I", y="I", gamma_size="I", has_mode="I", mode="68s",
)
GET_ENCODER = _Request(0xA6, id="I", type="I", crtc="I", possible_crtcs="I", possible_clones="I")
GET_CONNECTOR = _Request(
    0xA7, encoders="Q", modes="Q", properties="16s", mode_count="I", property_count="I",
    encoder_count="I", encoder="I", id="I", type="I", type_id="I", status="I", rest="16s",
)
ADD_BUFFER = _Request(
    0xAE, id="I", width="I", height="I", pitch="I", bits="I", depth="I", handle="I",
)
MARK_DIRTY = _Request(0xB1, id="I", flags="I", colour="I", clip_count="I", clips="Q")
CREATE_DUMB = _Request(
    0xB2, height="I", width="I", bits="I", flags="I", handle="I", pitch="I", size="Q",
)
MAP_DUMB = _Request(0xB3, handle="I", padding="I", offset="Q")
# fmt: on


def address(values: array[int]) -> int:
    return values.buffer_info()[0]
