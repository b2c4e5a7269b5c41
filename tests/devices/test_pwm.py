"""The kernel's PWM over a folder that stands in for sysfs, and the software PWM's real process."""

import errno
import os
import random
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tablebox import paths
from tablebox.devices.buzzer import kernel_pwm, pulses, software_pwm
from tablebox.devices.buzzer.kernel_pwm import KernelPwm, find_channel
from tablebox.devices.buzzer.output import Buzzer, open_pwm
from tablebox.devices.buzzer.software_pwm import SoftwarePwm
from tablebox.devices.pins import open_factory
from tablebox.show.notes import Note
from tests.devices.fake_gpio import FakeSoftwarePwm
from tests.devices.fakes import Clock, fake_pi


class Sysfs:
    """PWM chips with their device tree nodes. It refuses the writes that the kernel refuses."""

    def __init__(self, folder, patch):
        self._folder, self.state = folder, {}
        patch.setattr(kernel_pwm, "CHIPS", folder)
        patch.setattr(os, "pwrite", self._write)

    def add_chip(self, number, channels, pins, **state):
        """`pins` is None for a Pi 5's fan, whose group names its pin in another way."""
        chip, node = self._folder / f"pwmchip{number}", self._folder / f"soc/pwm@{number}"
        group = self._folder / f"soc/gpio@7e200000/group{number}"
        for each in (chip / "device", node, group):
            each.mkdir(parents=True)
        (chip / "npwm").write_text(f"{channels}\n")
        (chip / "device/of_node").symlink_to(node)
        for path in (node / "pinctrl-0", group / "phandle"):
            path.write_bytes((300 + number).to_bytes(4, "big"))
        if pins:
            (group / "brcm,pins").write_bytes(b"".join(pin.to_bytes(4, "big") for pin in pins))
        self.state = {"period": 0, "duty_cycle": 0, "enable": 0, **state}
        (chip / "pwm0").mkdir()
        for name, value in self.state.items():
            (chip / "pwm0" / name).write_text(f"{value}\n")

    def _write(self, descriptor, data, _offset):
        state = {**self.state, Path(f"/proc/self/fd/{descriptor}").readlink().name: int(data)}
        if not state["period"] or state["duty_cycle"] > state["period"]:
            raise OSError(errno.EINVAL, "Invalid argument")
        self.state = state

    @property
    def wave(self):
        period, duty, enabled = self.state.values()
        return (round(1e9 / period), round(duty / period, 3)) if duty and enabled else None


@pytest.fixture
def pi():
    with fake_pi(Clock()) as pi:
        yield pi


@pytest.fixture
def sysfs(pi, tmp_path):
    with pytest.MonkeyPatch.context() as patch:
        yield Sysfs(tmp_path, patch)


def test_only_a_channel_that_is_routed_to_the_pin_is_taken(sysfs, tmp_path):
    sysfs.add_chip(0, 4, None)
    assert find_channel(12) is None
    sysfs.add_chip(1, 2, [13])
    sysfs.add_chip(2, 4, [12, 18])
    found = {pin: find_channel(pin) for pin in (12, 13, 18, 19)}
    assert found == {
        12: tmp_path / "pwmchip2/pwm0",
        13: tmp_path / "pwmchip1/pwm1",
        18: tmp_path / "pwmchip2/pwm2",
        19: None,
    }


def test_any_note_can_follow_any_other(sysfs):
    sysfs.add_chip(0, 2, [12])
    chance, pwm = random.Random(1), KernelPwm(find_channel(12))
    for _ in range(200):
        wave = chance.randint(200, 8000), chance.choice([0.01, 0.1, 0.5, 1])
        pwm.set(*wave)
        assert sysfs.wave == wave
    pwm.close()
    assert (sysfs.state["duty_cycle"], sysfs.state["enable"]) == (0, 0)


def test_a_note_that_a_killed_box_left_sounding_is_stopped(sysfs):
    sysfs.add_chip(0, 2, [12], period=4_000_000, duty_cycle=2_000_000, enable=1)
    KernelPwm(find_channel(12))
    assert sysfs.wave is None


@pytest.mark.parametrize("backend", ["kernel", "lgpio", "rpi.gpio"])
def test_a_routed_pin_plays_on_the_kernels_pwm_and_is_never_claimed(pi, sysfs, backend):
    sysfs.add_chip(0, 2, [12])
    buzzer = Buzzer(open_pwm(12, backend, open_factory(backend)), active=False)
    buzzer.play([Note(2000, 15)], 1.0, 0)
    assert (sysfs.wave, buzzer.due, pi.lines[12].use) == ((2000, 0.5), 15_000_000, None)
    buzzer.tick(buzzer.due)
    assert sysfs.wave is None


def test_the_units_last_command_silences_the_channel_in_use(sysfs, tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "SERVICE_RUNTIME", tmp_path)
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(tmp_path))
    unit = (paths.shipped_folder("systemd") / "tablebox.service").read_text()
    command = shlex.split(re.search("ExecStopPost=-(.*)", unit)[1])
    sysfs.add_chip(0, 2, [12], period=500_000, duty_cycle=250_000)
    for _ in range(2):  # the folder outlasts a restart
        open_pwm(12, "kernel", open_factory("kernel"))
    subprocess.run(command, cwd=tmp_path, check=True)
    assert (tmp_path / "pwmchip0/pwm0/duty_cycle").read_text() == "0\n"


def test_software_takes_over_from_a_channel_that_cannot_be_used(sysfs, tmp_path, capsys):
    sysfs.add_chip(0, 2, [12])
    (tmp_path / "pwmchip0/pwm0/enable").unlink()
    assert isinstance(open_pwm(12, "kernel", open_factory("kernel")), FakeSoftwarePwm)
    assert "using software PWM" in capsys.readouterr().err


def test_late_wake_ups_do_not_lower_the_pitch_and_a_stall_is_not_caught_up():
    chance, now, rises = random.Random(2), [0.0], []

    def wait_until(moment):
        now[0] = max(now[0], moment) + chance.uniform(0, 0.00005)
        if len(rises) == 1000:
            now[0] += 0.05
        return len(rises) < 1100

    def set_level(high):
        if high:
            rises.append(now[0])

    pulses.pulse(2000, 0.25, set_level, wait_until, lambda: now[0])
    assert 999 / (rises[999] - rises[0]) == pytest.approx(2000, rel=0.001)
    assert 99 / (rises[1099] - rises[1000]) == pytest.approx(2000, rel=0.01)


class Pulser:
    """The real process, which writes each level to a file in place of the line."""

    def __init__(self, folder, patch):
        self._levels, self._pid = folder / "levels", folder / "pid"
        program = (
            f"import os, runpy; open({str(self._pid)!r}, 'w').write(str(os.getpid()));"
            f"levels = open({str(self._levels)!r}, 'wb', 0);"
            f"runpy.run_path({pulses.__file__!r})['serve'](lambda high: levels.write(b'%d' % high))"
        )
        patch.setattr(software_pwm, "COMMAND", [sys.executable, "-I", "-S", "-c", program])
        self.pwm = SoftwarePwm(open_factory("kernel").chip, 12)
        self.pid = int(self._pid.read_text())

    def wait_for(self, ending):
        give_up_at = time.monotonic() + 30
        while ending not in self._levels.read_text():
            assert time.monotonic() < give_up_at
            time.sleep(0.01)

    @property
    def level(self):
        return self._levels.read_text()[-1]


@pytest.fixture
def pulser(pi, tmp_path, monkeypatch):
    pulser = Pulser(tmp_path, monkeypatch)
    yield pulser
    pulser.pwm.close()


def test_the_process_pulses_outlives_sigterm_and_ends_low_with_its_input(pi, pulser):
    assert (pi.lines[12].use, pi.lines[12].pull) == ("out", "down")
    os.kill(pulser.pid, signal.SIGTERM)
    pulser.pwm.set(2000, 0.5)
    pulser.wait_for("10" * 20)
    pulser.pwm.set(2000, 1)
    pulser.pwm.close()
    assert (pulser.level, Path(f"/proc/{pulser.pid}").exists()) == ("0", False)


def test_a_process_that_has_died_is_a_fault_and_leaves_the_pin_low(pi, pulser):
    os.kill(pulser.pid, signal.SIGKILL)
    os.waitid(os.P_PID, pulser.pid, os.WEXITED | os.WNOWAIT)
    pi.lines[12].output = 1
    with pytest.raises(BrokenPipeError):
        pulser.pwm.set(2000, 0.5)
    pulser.pwm.close()
    assert pi.lines[12].is_low
