"""A Raspberry Pi made of a fake kernel and fake `lgpio`, `RPi.GPIO` and `spidev` modules.

gpiozero and python-periphery stay real.

    with fake_pi() as pi:          # or fake_pi(clock=Clock()), where nothing sleeps
        ...                        # open the drivers, or start the whole box
        pi.tap(Button.YES)
        pi.lines[12].tones, pi.lines[12].is_low, pi.colours()

The fakes refuse what the libraries refuse, in the libraries' words, and share their bad habits.
"""

import errno
import fcntl
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType

import gpiozero.pins.local
import pytest

from tablebox.config import wiring
from tablebox.devices import gpio_chip, kernel_pins, pins
from tablebox.devices.buzzer import kernel_pwm, software_pwm
from tablebox.devices.inputs import pin_input
from tests.devices.decoder import ws2812b_colours
from tests.devices.fake_gpio import FakeGpioDevice

MS = 1_000_000
PI_4, PI_5, ZERO_2 = 0xC03114, 0xD04170, 0x902120
FIXED_PULL_UPS = (2, 3)


class Clock:
    """Stands in for the `time` module."""

    def __init__(self):
        self.now = 3_600_000 * MS
        self.wall_lead = 1_800_000_000_000 * MS

    def monotonic_ns(self):
        return self.now

    def time_ns(self):
        return self.now + self.wall_lead

    def sleep(self, seconds):
        self.now += round(seconds * 1e9)


@dataclass
class Line:
    use: str | None = None  # "in", "out" or "alert"
    pull: str | None = None
    grounded: bool = False  # by a button
    output: int = 0
    pwm: tuple[float, float] | None = None  # hertz and percent
    tones: list[float] = field(default_factory=list)  # each pitch that has sounded
    busy: bool = False  # another program has it
    callbacks: list = field(default_factory=list)

    @property
    def level(self):
        if self.use == "out":
            return self.output
        return int(self.pull == "up" and not self.grounded)

    @property
    def is_low(self):
        """Low, and with no PWM running."""
        return self.pwm is None and self.level == 0

    def set_pwm(self, hertz, percent):
        if percent and (self.pwm is None or not self.pwm[1] or self.pwm[0] != hertz):
            self.tones.append(hertz)
        self.pwm = hertz, percent


class FakePi:
    def __init__(self, clock, folder, wall_stamps):
        self.clock = clock
        self.wall_stamps = wall_stamps
        self.lines = defaultdict(Line)
        self.chips = {}
        self.kernel = FakeGpioDevice(self, folder)
        self.lgpio = FakeLgpio(self, self.chips)
        self.rpi_gpio = FakeRpiGpio(self)
        self.spi = FakeSpidev()
        self._tapped = {}

    def fit_chips(self, chips):
        """`chips` gives each chip's label by its number."""
        self.chips.clear()
        self.chips.update(chips)
        self.kernel.make_nodes()

    def edge(self, pin, down, at=None):
        """Moves a switch and tells the library. `at` is on the monotonic clock; by default, now."""
        line = self.lines[pin]
        line.grounded = down
        at = self.clock.monotonic_ns() if at is None else at
        self.kernel.edge(pin, down, at + self.clock.time_ns() - self.clock.monotonic_ns())
        if self.wall_stamps:
            at += self.clock.time_ns() - self.clock.monotonic_ns()
        for callback in list(line.callbacks):
            callback(int(not down), at)

    def press(self, button, at=None):
        self.edge(wiring.BUTTON_PINS[button], True, at)

    def release(self, button, at=None):
        self.edge(wiring.BUTTON_PINS[button], False, at)

    def tap(self, button):
        """As quickly as counts: down for 5 ms, and 55 ms after the last tap of the same button."""
        self.clock.sleep(max(0, self._tapped.get(button, 0) - self.clock.monotonic_ns()) / 1e9)
        self.press(button)
        self.clock.sleep(0.005)
        self.release(button)
        self._tapped[button] = self.clock.monotonic_ns() + 50 * MS

    def colours(self):
        """What a WS2812B chain shows now."""
        return ws2812b_colours(self.spi.writes[-1], self.spi.hertz)


class LgpioError(Exception):
    def __str__(self):
        return repr(self.args[0])


class FakeLgpio(ModuleType):
    error = LgpioError
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128

    def __init__(self, pi, chips):
        super().__init__("lgpio")
        self._pi = pi
        self._chips = chips
        self._flags = {}
        self._opened = 0
        self.handles = set()
        self.thread_lives = True
        self._thread_polls = False
        self._thread_waits_from = 0

    def gpiochip_open(self, gpiochip):
        if gpiochip not in self._chips:
            raise LgpioError("can not open gpiochip")
        self._opened += 1
        self._thread_waits_from = self._pi.clock.monotonic_ns() + 10 * MS
        handle = gpiochip << 16 | self._opened
        self.handles.add(handle)
        return handle

    def gpiochip_close(self, handle):
        self._label(handle)
        self.handles.remove(handle)

    def gpio_get_chip_info(self, handle):
        return [0, 54, f"gpiochip{handle >> 16}", self._label(handle)]

    def gpio_get_mode(self, handle, gpio):
        use = self._line(handle, gpio).use
        return {None: 0, "in": 0x101, "out": 0x203, "alert": 0x401}[use] | self._flags.get(gpio, 0)

    def gpio_claim_input(self, handle, gpio, lFlags=0):  # noqa: N803
        self._claim(handle, gpio, "in", lFlags)

    def gpio_claim_output(self, handle, gpio, level=0, lFlags=0):  # noqa: N803
        self._claim(handle, gpio, "out", lFlags).output = level

    def gpio_claim_alert(self, handle, gpio, eFlags, lFlags=0, notify_handle=None):  # noqa: N803
        assert eFlags == self.BOTH_EDGES
        self._claim(handle, gpio, "alert", lFlags)
        # A claim wakes the thread, unless that is still on its way to wait.
        self._thread_polls |= self._pi.clock.monotonic_ns() >= self._thread_waits_from

    def gpio_free(self, handle, gpio):
        line = self._line(handle, gpio)
        line.use = line.pwm = None

    def gpio_read(self, handle, gpio):
        return self._line(handle, gpio).level

    def gpio_write(self, handle, gpio, level):
        self._claim(handle, gpio, "out", 0).output = int(level)

    def gpio_set_debounce_micros(self, handle, gpio, debounce_micros):
        assert not debounce_micros, "lgpio's own debounce swallows short taps"

    def tx_pwm(self, handle, gpio, pwm_frequency, pwm_duty_cycle, pulse_offset=0, pulse_cycles=0):
        line = self._claim(handle, gpio, "out", 0)
        if pwm_frequency == 0:
            if line.pwm is None:
                raise LgpioError("bad PWM micros")
            # It stops wherever in the cycle it is, and a new duty waits for the next cycle.
            line.pwm, line.output = None, 1
        elif not 0.1 <= pwm_frequency <= 10_000:
            raise LgpioError("bad PWM frequency")
        elif not 0 <= pwm_duty_cycle <= 100:
            raise LgpioError("bad PWM dutycycle")
        else:
            line.set_pwm(pwm_frequency, pwm_duty_cycle)

    def callback(self, handle, gpio, edge=RISING_EDGE, func=None):
        line = self._line(handle, gpio)

        def call(level, stamp):
            if self.thread_lives and self._thread_polls and line.use == "alert":
                try:
                    func(handle >> 16, gpio, level, stamp)
                except Exception:
                    self.thread_lives = False

        call.cancel = lambda: line.callbacks.remove(call)
        line.callbacks.append(call)
        return call

    def _label(self, handle):
        if handle not in self.handles:
            raise LgpioError("unknown handle")
        return self._chips[handle >> 16]

    def _line(self, handle, gpio):
        """Another chip takes the same calls, but nothing is wired to it."""
        return self._pi.lines[gpio] if self._label(handle).startswith("pinctrl-") else Line()

    def _claim(self, handle, gpio, use, flags):
        line = self._line(handle, gpio)
        if line.busy:
            raise LgpioError("GPIO busy")
        if line.use != use:  # A second claim of the same kind changes nothing, flags included.
            line.use, line.pwm, self._flags[gpio] = use, None, flags
            line.pull = {32: "up", 64: "down", 128: None, 0: line.pull}[flags]
            if gpio in FIXED_PULL_UPS:
                line.pull = "up"
        return line


class FakeRpiGpio(ModuleType):
    OUT, IN, SERIAL, SPI, I2C, HARD_PWM, UNKNOWN = 0, 1, 40, 41, 42, 43, -1
    BCM, PUD_OFF, PUD_DOWN, PUD_UP, RISING, FALLING, BOTH = 11, 20, 21, 22, 31, 32, 33

    def __init__(self, pi):
        super().__init__("RPi.GPIO")
        self._lines = pi.lines
        self.sees_edges = True  # False from Linux 6.6 on
        self.knows_the_pi = True  # False on a Pi 5

    def setmode(self, mode):
        assert mode == self.BCM

    def setwarnings(self, on):
        pass

    def setup(self, channel, direction, pull_up_down=PUD_OFF, initial=None):
        if not self.knows_the_pi:
            raise RuntimeError("Cannot determine SOC peripheral base address")
        if direction == self.OUT and pull_up_down != self.PUD_OFF:
            raise ValueError("pull_up_down parameter is not valid for outputs")
        line = self._lines[channel]
        line.use = "out" if direction == self.OUT else "in"
        line.pull = {self.PUD_UP: "up", self.PUD_DOWN: "down", self.PUD_OFF: None}[pull_up_down]
        if initial is not None:
            line.output = initial

    def cleanup(self, channel=None):
        for number in list(self._lines) if channel is None else [channel]:
            self._lines[number].use = self._lines[number].pull = None
            self.remove_event_detect(number)

    def gpio_function(self, channel):
        return self.OUT if self._lines[channel].use == "out" else self.IN

    def input(self, channel):
        if self._lines[channel].use is None:
            raise RuntimeError("You must setup() the GPIO channel first")
        return self._lines[channel].level

    def output(self, channel, value):
        if self._lines[channel].use != "out":
            raise RuntimeError("The GPIO channel has not been set up as an OUTPUT")
        if not isinstance(value, int):
            raise ValueError("Value must be an integer or boolean")
        self._lines[channel].output = value

    def add_event_detect(self, channel, edge, callback=None, bouncetime=-666):
        assert (edge, bouncetime) == (self.BOTH, -666)
        if not self.sees_edges:
            raise RuntimeError("Failed to add edge detection")
        # It passes on neither the level nor the time.
        self._lines[channel].callbacks.append(lambda level, stamp: callback(channel))

    def remove_event_detect(self, channel):
        self._lines[channel].callbacks.clear()

    def PWM(self, channel, frequency):  # noqa: N802
        return FakePwm(self._lines[channel], frequency)


class FakePwm:
    def __init__(self, line, hertz):
        if line.pwm is not None:
            raise RuntimeError("A PWM object already exists for this GPIO channel")
        self._line = line
        line.set_pwm(hertz, 0)

    def ChangeDutyCycle(self, percent):  # noqa: N802
        if not 0 <= percent <= 100:
            raise ValueError("dutycycle must have a value from 0.0 to 100.0")
        self._line.set_pwm(self._line.pwm[0], percent)

    start = ChangeDutyCycle

    def ChangeFrequency(self, hertz):  # noqa: N802
        if hertz <= 0:
            raise ValueError("frequency must be greater than 0.0")
        self._line.set_pwm(hertz, self._line.pwm[1])

    def stop(self):
        self._line.pwm, self._line.output = None, 0


class FakeSpidev(ModuleType):
    def __init__(self):
        super().__init__("spidev")
        self.writes = []  # one for each transfer
        self.hertz = self.mode = None  # of the last transfer
        self.open_ports = 0
        self.error = None  # an errno that opening and writing fail with
        self.buffer_size = 4096

    def SpiDev(self):  # noqa: N802
        return FakePort(self)


class FakePort:
    __slots__ = ("_is_open", "_spi", "max_speed_hz", "mode")

    def __init__(self, spi):
        self._spi, self._is_open = spi, False
        self.max_speed_hz, self.mode = 125_000_000, 3  # as some other program left them

    def open(self, bus, device):
        self._fail_with(self._spi.error if (bus, device) == (0, 0) else errno.ENOENT)
        self._is_open = True
        self._spi.open_ports += 1

    def writebytes2(self, data):
        spi = self._spi
        self._fail_with(spi.error if self._is_open else errno.EBADF)
        spi.hertz, spi.mode = self.max_speed_hz, self.mode
        for start in range(0, len(data), spi.buffer_size):
            spi.writes.append(bytes(data[start : start + spi.buffer_size]))

    def close(self):
        self._spi.open_ports -= self._is_open
        self._is_open = False

    def _fail_with(self, number):
        if number:
            raise OSError(number, errno.errorcode[number])


def _forget_the_last_pi():
    """gpiozero binds a library when it is imported, and keeps its pins in a class."""
    for name in ("gpiozero.pins.lgpio", "gpiozero.pins.rpigpio"):
        sys.modules.pop(name, None)
    gpiozero.pins.local.LocalPiFactory.pins.clear()


@contextmanager
def fake_pi(clock=time, chips=None, revision=PI_4, wall_stamps=False):
    """`chips` gives each chip's label by its number."""
    package = ModuleType("RPi")
    with pytest.MonkeyPatch.context() as patch, tempfile.TemporaryDirectory() as folder:
        pi = FakePi(clock, Path(folder), wall_stamps)
        pi.fit_chips({0: "pinctrl-bcm2711"} if chips is None else chips)
        package.GPIO = pi.rpi_gpio
        for module in (pi.lgpio, package, pi.rpi_gpio, pi.spi):
            patch.setitem(sys.modules, module.__name__, module)
        patch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
        patch.setattr(gpiozero.pins.local, "get_pi_revision", lambda: revision)
        patch.setattr(gpiozero.pins.local, "monotonic", lambda: clock.monotonic_ns() / 1e9)
        patch.setattr(pin_input, "time", clock)
        patch.setattr(pins, "time", clock)
        patch.setattr(fcntl, "ioctl", pi.kernel.ioctl)
        patch.setattr(software_pwm, "SoftwarePwm", pi.kernel.software_pwm)
        if clock is not time:
            patch.setattr(kernel_pins, "_Watcher", lambda: pi.kernel)
        # Whatever machine runs the tests, its own devices have no say.
        nowhere = Path(__file__).with_name("nowhere")
        patch.setattr(gpio_chip, "DEVICES", Path(folder))
        patch.setattr(kernel_pwm, "CHIPS", nowhere)
        patch.setattr("tablebox.devices.strip.output.BUFFER_SIZE", nowhere)
        _forget_the_last_pi()
        try:
            with closing(pi.kernel):
                yield pi
        finally:
            _forget_the_last_pi()
