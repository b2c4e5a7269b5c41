"""Checks that the box can reach the pins of its buttons, its buzzer and its strip."""

import re

from tablebox.config import wiring
from tablebox.devices.gpio_chip import CONSUMER, NoPins
from tablebox.devices.pins import mocked
from tablebox.devices.strip.output import BUFFER_SIZE, PORT
from tablebox.devices.strip.pixels import Pixels
from tablebox.pi import header
from tablebox.pi.checks import boot_config
from tablebox.pi.checks.context import SERVICE, CheckContext, CheckFailed, Skipped
from tablebox.pi.config_txt import KernelPart
from tablebox.pi.system import LineHolder

_USE_KERNEL = 'set backend = "kernel" under [pins] in the settings'


def _needs_the_pins(pi: CheckContext) -> None:
    if pi.settings.pins.backend == "none":
        raise Skipped('pins.backend is "none"')


def library(pi: CheckContext) -> str:
    _needs_the_pins(pi)
    if mocked():
        raise CheckFailed("the pins are only pretended", "unset GPIOZERO_PIN_FACTORY")
    backend = pi.settings.pins.backend
    try:
        chip = pi.system.open_pins(backend)
    except NoPins as error:
        cause, _, fix = str(error).rpartition(": ")
        raise CheckFailed(cause, fix) from error
    return _rpi_gpio(pi) if backend == "rpi.gpio" else f"{backend}, with the header on {chip}"


def _rpi_gpio(pi: CheckContext) -> str:
    """Checks the board and the kernel, since RPi.GPIO loads even where it cannot work."""
    if hasattr(pi.system.load("RPi.GPIO"), "lgpio"):
        return "rpi-lgpio, standing in for RPi.GPIO; races go by arrival"
    if "pi5" in pi.family:
        raise CheckFailed("RPi.GPIO cannot drive a Pi 5", _USE_KERNEL)
    kernel = pi.system.read("/proc/sys/kernel/osrelease")
    if [int(number) for number in re.findall(r"\d+", kernel)] >= [6, 6]:
        raise CheckFailed(f"RPi.GPIO sees no presses on kernel {kernel}", _USE_KERNEL)
    return "RPi.GPIO; races go by arrival"


def busy(pi: CheckContext) -> str:
    _needs_the_pins(pi)
    ours = header.pins_in_use(pi.settings)
    try:
        holders = pi.system.line_holders(ours)
    except NoPins as error:
        raise Skipped("the pins cannot be reached") from error
    taken = [
        f"header pin {wiring.header_pin(pin)} of {ours[pin]} is held by {holder}"
        for pin, holder in holders.items()
        if not _is_the_service(pi, holder)
    ]
    if taken:
        raise CheckFailed(
            "\n".join(taken),
            "end that program, or take its overlay out of config.txt and reboot; "
            "or choose another pin under [pins]",
        )
    return "nothing else holds one of ours"


def _is_the_service(pi: CheckContext, holder: LineHolder) -> bool:
    if holder.unit is not None:
        return holder.unit == SERVICE
    # Without sudo there is only the label to go by, and lgpio gives every program the same one.
    label = CONSUMER if pi.settings.pins.backend == "kernel" else "lg"
    return holder.label == label and pi.unit(SERVICE).get("ActiveState") != "inactive"


def spi(pi: CheckContext) -> str:
    if pi.settings.strip.kind == "none":
        raise Skipped("no strip is fitted")
    pi.skip_if_left_out(KernelPart.STRIP)
    if not pi.live:
        _require_spi_on(pi)
        return "on in config.txt"
    try:
        pi.system.load("spidev")
    except ImportError as error:
        raise CheckFailed("spidev does not load", "`sudo apt install python3-spidev`") from error
    if (pi.system / PORT).exists():
        return PORT
    _require_spi_on(pi)
    raise CheckFailed(
        f"SPI is on in config.txt, yet there is no {PORT}",
        "`sudo reboot`; if it stays away, take out the overlay of any SPI screen",
    )


def _require_spi_on(pi: CheckContext) -> None:
    if not pi.boot.base.is_on("spi"):
        raise CheckFailed("SPI is off in config.txt", boot_config.restore_block(pi))


def spi_buffer(pi: CheckContext) -> str:
    strip = pi.settings.strip
    size = pi.system.read(BUFFER_SIZE)
    if strip.kind != "ws2812b" or not size:
        raise Skipped("it matters only to a WS2812B strip, once SPI is on")
    pixels = Pixels(strip, pi.settings.pins.seats)
    frame = len(pixels.encode(bytes(3 * pixels.count)))
    if frame > int(size):
        raise CheckFailed(
            f"a frame of {frame} bytes would be cut at {size}",
            "set spidev.bufsiz=32768 on the one line of /boot/firmware/cmdline.txt, and reboot",
        )
    return f"a frame of {frame} bytes fits in {size}"
