import queue
import subprocess
import sys
import threading
import time

import pytest
from gpiozero import Device, PinUnknownPi
from gpiozero.pins.mock import MockFactory, MockPin, MockPWMPin

from tablebox.config.settings import PinSettings
from tablebox.devices import gpio_chip, pins
from tablebox.devices.buzzer.output import BuzzerOutput
from tablebox.devices.inputs.pin_input import Buttons, PinInput
from tablebox.devices.pins import NoPins, open_factory
from tablebox.presses import Button
from tablebox.scene.sound import Cue, Sound
from tests.devices.fakes import PI_4, PI_5, ZERO_2, Clock, fake_pi

OTHER = "gpio-brcmstb@107d508500"


@pytest.mark.parametrize(
    ("revision", "chips", "header"),
    [
        (ZERO_2, {0: "pinctrl-bcm2835", 1: "raspberrypi-exp-gpio"}, 0),
        (PI_4, {0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
        (PI_5, {0: OTHER, 1: OTHER, 4: "pinctrl-rp1"}, 4),
        (PI_5, {0: "pinctrl-rp1", 10: OTHER}, 0),
        (PI_5, {11: OTHER, 12: OTHER, 15: "pinctrl-rp1"}, 15),
    ],
)
@pytest.mark.parametrize("backend", ["kernel", "lgpio"])
def test_the_chip_is_found_by_its_label(backend, revision, chips, header):
    with fake_pi(Clock(), chips, revision) as pi:
        assert gpio_chip.header_chip().name == f"gpiochip{header}"
        edges = []
        buttons = Buttons({Button.YES: 5}, open_factory(backend), edges.append)
        pi.press(Button.YES)
        assert [(edge.down, edge.found) for edge in edges] == [(True, False)]
        buttons.close()


def test_without_a_header_chip_the_others_are_named():
    with fake_pi(chips={0: "INT34C5:00"}), pytest.raises(NoPins, match="INT34C5:00"):
        open_factory("kernel")


def test_a_chip_that_we_may_not_open_names_the_group():
    with fake_pi() as pi:
        pi.kernel.refuses = True
        with pytest.raises(NoPins, match=r"gpiochip0.*group gpio"):
            open_factory("kernel")


def test_the_holder_of_a_line_is_named():
    with fake_pi(Clock()) as pi:
        pi.lines[4].busy = True
        buttons = Buttons({Button.YES: 5}, open_factory("kernel"), print)
        holders = [gpio_chip.holder(gpio_chip.header_chip(), line) for line in (4, 5, 6)]
        assert holders == ["another", "tablebox", None]
        buttons.close()


def test_edges_that_pile_up_are_passed_on_in_the_order_of_their_stamps():
    heard, go_on = queue.SimpleQueue(), threading.Event()
    with fake_pi() as pi:
        factory = open_factory("kernel")
        wired = {Button.YES: 5, Button.NO: 6, Button.SKIP: 13}
        buttons = Buttons(wired, factory, lambda edge: heard.put(edge.button) or go_on.wait(10))
        pi.press(Button.SKIP)
        assert heard.get(timeout=10) is Button.SKIP
        now = time.monotonic_ns()
        pi.press(Button.YES, now)
        pi.press(Button.NO, now - 1_000_000_000)
        go_on.set()
        assert [heard.get(timeout=10) for _ in range(2)] == [Button.NO, Button.YES]
        buttons.close()


def test_the_kernels_edges_come_through_a_thread_that_outlives_a_failing_callback():
    edges = queue.SimpleQueue()
    with fake_pi() as pi:
        factory = open_factory("kernel")
        buttons = Buttons({Button.YES: 5}, factory, edges.put)
        factory.pin(6).when_changed = failing = lambda ticks, state: 1 / 0
        pi.press(Button.NO)
        pi.tap(Button.YES)
        assert [edges.get(timeout=10).down for _ in range(2)] == [True, False]
        assert factory.pin(6).when_changed is failing
        buttons.close()


@pytest.mark.parametrize(("backend", "module"), [("lgpio", "lgpio"), ("rpi.gpio", "RPi.GPIO")])
def test_a_missing_library_is_not_replaced_by_the_other(backend, module):
    with fake_pi():
        sys.modules[module] = None
        with pytest.raises(NoPins, match=f"{module} cannot be imported"):
            open_factory(backend)


def test_the_empty_lgpio_from_pypi_is_named():
    with fake_pi():
        sys.modules["lgpio"] = type(sys)("lgpio")
        with pytest.raises(NoPins, match=r"empty.*python3-lgpio"):
            open_factory("lgpio")


@pytest.mark.parametrize("chips", [{0: OTHER, 15: "pinctrl-rp1"}, {15: "pinctrl-rp1"}])
def test_a_gpiozero_that_discards_the_chip_is_refused(chips, monkeypatch):
    with fake_pi(chips=chips) as pi:
        from gpiozero.pins.lgpio import LGPIOFactory

        real = LGPIOFactory.__init__
        monkeypatch.setattr(LGPIOFactory, "__init__", lambda self, chip: real(self, 0))
        with pytest.raises(NoPins, match=r"2\.0\.1\.post3"):
            open_factory("lgpio")
        assert not pi.lgpio.handles


def test_a_hidden_board_revision_is_one_fault():
    def hidden():
        raise PinUnknownPi("unable to locate Pi revision")

    with fake_pi(), pytest.MonkeyPatch.context() as patch:
        patch.setattr("gpiozero.pins.local.get_pi_revision", hidden)
        with pytest.raises(NoPins, match="/proc/cpuinfo"):
            open_factory("lgpio")


@pytest.fixture
def library(tmp_path, monkeypatch):
    """Writes a module that is then really imported, from a working directory of the user's."""
    (tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path / "home")

    def write(path, source):
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text(source)
        monkeypatch.syspath_prepend(tmp_path)

    with fake_pi():
        for name in ("lgpio", "RPi", "RPi.GPIO"):
            del sys.modules[name]
        yield write


MAKES_A_PIPE = "import os\nos.mkfifo('.lgd-nfy0')\nfolder = os.getcwd()\ngpiochip_open = None\n"


def test_lgpio_leaves_its_pipe_nowhere(library, tmp_path):
    library("lgpio.py", MAKES_A_PIPE)
    folder = type(tmp_path)(pins.import_lgpio().folder)
    assert not folder.exists()
    assert tmp_path.cwd() == tmp_path / "home"
    assert not list((tmp_path / "home").iterdir())


def test_lgpio_imports_where_nothing_can_be_written(library, tmp_path):
    library("lgpio.py", MAKES_A_PIPE)
    (tmp_path / "home").rmdir()  # Unlike a mode, this stops root too.
    assert pins.import_lgpio().folder


def test_rpi_gpio_off_a_pi_says_so(library, tmp_path):
    library("RPi/__init__.py", "raise RuntimeError('can only be run on a Raspberry Pi!')")
    with pytest.raises(NoPins, match="only be run on a Raspberry Pi"):
        open_factory("rpi.gpio")
    assert tmp_path.cwd() == tmp_path / "home"


@pytest.fixture
def mock_pins(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr(Device, "pin_factory", None)


def test_mock_pins_are_gpiozeros_own_factory(mock_pins):
    assert pins.mocked()
    assert open_factory("lgpio") is Device.pin_factory is open_factory("rpi.gpio")
    assert isinstance(Device.pin_factory, MockFactory)


@pytest.mark.parametrize(("pin_class", "heard"), [(MockPin, 1), (MockPWMPin, 0.5)])
def test_mock_pins_that_are_already_in_hand_work_and_sound(mock_pins, pin_class, heard):
    Device.pin_factory = theirs = MockFactory(pin_class=pin_class)
    yes, piezo, edges = theirs.pin(5), theirs.pin(12), []
    buttons = PinInput(PinSettings(), edges.append, print)
    buttons.tick(0)
    yes.drive_low()
    BuzzerOutput(12, False, buttons, print).play(Sound(Cue.HELLO), "en", 1.0)
    assert [edge.down for edge in edges] == [True]
    assert (type(piezo), piezo.state) == (pin_class, heard)
    buttons.close()


def test_importing_the_drivers_loads_no_library():
    code = (
        "import sys; import tablebox.runtime.assembly;"
        "print(*{'gpiozero', 'lgpio', 'spidev', 'pygame'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""
