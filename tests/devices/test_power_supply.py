import pytest

from tablebox.devices import power_supply
from tablebox.devices.device import Input
from tablebox.devices.power_supply import PowerSupply
from tests.devices.test_usb import warnings
from tests.rig import rig

WARNING = ["The power supply is too weak"]


class UnthreadedSupply(PowerSupply, Input):
    def tick(self, now):
        self.due = None
        self.start()


@pytest.fixture
def box(tmp_path, monkeypatch):
    monkeypatch.setattr(power_supply, "SENSORS", tmp_path)

    def more(box):
        box.supply = UnthreadedSupply(box.inbox.report)
        box.before_step = box.supply.step
        return [box.supply]

    with rig(tmp_path, more=more) as (box, _):
        yield box


def sensor(folder, name, alarm):
    folder.mkdir()
    (folder / "name").write_text(f"{name}\n")
    (path := folder / "in0_lcrit_alarm").write_text(f"{alarm}\n")
    return path


def test_a_dip_is_on_the_screen_until_the_supply_has_been_good_for_a_minute(box, tmp_path):
    alarm = sensor(tmp_path / "hwmon1", "rpi_volt", 0)
    assert (warnings(box.start()), box.supply.step_due) == ([], None)
    for _ in range(2):
        alarm.write_text("1\n")
        assert warnings(box.wait(2)) == WARNING
        alarm.write_text("0\n")
        assert warnings(box.wait(59).wait(0)) == WARNING
    assert (warnings(box.wait(1).wait(0)), box.supply.step_due) == ([], None)


def test_a_supply_that_is_weak_from_the_start_stays_on_the_screen(box, tmp_path):
    sensor(tmp_path / "hwmon1", "rpi_volt", 1)
    assert warnings(box.start().wait(120).wait(0)) == WARNING


def test_no_other_sensor_counts(box, tmp_path):
    sensor(tmp_path / "hwmon0", "cpu_thermal", 1)
    assert warnings(box.start().wait(1)) == []
