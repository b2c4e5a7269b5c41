"""The television's remote, and the warning of a weak supply.

The kernel's `vivid` driver makes an HDMI output and an input, joined by an emulated CEC line. On
the input, `cec-follower` of v4l-utils plays the television, and `cec-ctl` its remote.
"""

import shutil
from collections.abc import Mapping
from pathlib import Path

from tools.vm import debian, host
from tools.vm.box import PAUSE_SECONDS, InstalledBox
from tools.vm.cache import Cache
from tools.vm.qemu import Hardware
from tools.vm.rig import Rig, expect, expect_in
from tools.vm.scenarios import figures, games, scenario

_TOOLS = ["v4l-utils"]
_TV = "cec-ctl -s -d0"
_CABLE = "v4l2-ctl -d0 -c hdmi_000_0_is_connected_to={}"
_PLUG_IN = f"""
set -e
modprobe vivid n_devs=1 node_types=0x101 num_inputs=1 input_types=3 num_outputs=1 output_types=1
udevadm settle
{_CABLE.format(2)}
"""
_SWITCH_ON = f"""
set -e
{_TV} --tv
systemd-run -u follower stdbuf -oL cec-follower -d0
systemd-run -u monitor -p StandardOutput=file:/run/cec.log stdbuf -oL {_TV} --monitor
"""
# The names are cec-ctl's, so that a mistake in the box's numbers fails a scenario.
_KEYS: Mapping[str, str] = {
    **{"yes": "select", "no": "back", "skip": "down", "stop": "number-0-or-number-10"},
    **{"seat1": "f2-red", "seat2": "number-2", "right": "right", "left": "left"},
}
_LONG_TURN = "[alias]\nturn_seconds = 600"
_SUPPLY = Path(__file__).parents[1] / "supply"
_BUILD_MODULE = """
apt-get update
apt-get install -y --no-install-recommends make linux-headers-{0}
echo 'obj-m := supply.o' >/build/Kbuild
make -C /usr/src/linux-headers-{0} M=/build modules
"""


class OnRemote(InstalledBox):
    """The same box, pressed on the television's remote."""

    def press(self, buttons: str, pause: float = PAUSE_SECONDS) -> list[float]:
        for name in buttons.split():
            self.hold(name, repeats=1)
            self.vm.sleep(pause)
        return []

    def hold(self, name: str, repeats: int) -> None:
        pressed = f"--user-control-pressed ui-cmd={_KEYS[name]} " * repeats
        self.vm.run(f"{_TV} --to 4 {pressed} --user-control-released")


@scenario
def remote(rig: Rig) -> None:
    """Junior Alias on the remote alone. A held key counts once."""
    box = _living_room(rig, f'{_LONG_TURN}\n[pins]\nbackend = "none"')
    remote = OnRemote(box.vm, box.screenshots)
    box.screenshot("lobby")
    remote.press("right left")
    remote.start_game("alias", seats=2)
    remote.press("seat1", pause=5)
    remote.press("yes yes skip no")
    remote.hold("yes", repeats=40)
    box.vm.sleep(PAUSE_SECONDS)
    box.screenshot("turn")
    remote.press("stop")
    state = box.state()
    expect("the marks", [state[each] for each in ("guessed", "skipped", "mistakes")], [3, 1, 1])
    expect("presses of yes", [name for _, name in box.record()["presses"]].count("yes"), 3)
    expect("the times that it woke the television", _wakings(box), 0)
    expect_in("the television's list of inputs", box.vm.run("cec-ctl -d0 -S"), "tablebox")


@scenario
def television_power(rig: Rig) -> None:
    """Only a press wakes the television, and the sand stops however it goes off."""
    box = _living_room(rig, _LONG_TURN)
    vm, to_tv = box.vm, "cec-ctl -s -d1 --to 0"
    vm.run(f"{to_tv} --standby")
    vm.run("systemctl kill -s KILL tablebox; sleep 3")
    box.wait_for_log("the television answers", times=2)
    box.wait_until_ready()
    vm.sleep(25)
    expect("the times that it woke the television", _wakings(box), 0)
    expect_in("the television", vm.run(f"{to_tv} --give-device-power-status"), "standby")
    box.start_game("alias", seats=2)
    expect("the times that it woke the television", _wakings(box), 1)
    vm.wait_for(f"{to_tv} --give-device-power-status | grep 'pwr-state: on'", 30)
    vm.run("grep -A 1 ': ACTIVE_SOURCE' /run/cec.log | grep 1.0.0.0")

    box.press("seat1", pause=5)
    ways = {
        "says so": f"{_TV} --to 15 --standby",
        "says nothing": f"{to_tv} --standby",
        "leaves the bus": _CABLE.format(0),
    }
    for way, command in ways.items():
        vm.sleep(22)
        expect(f"the sand runs before it {way}", _sand_runs(box), True)
        vm.run(command)
        vm.sleep(6)
        expect(f"the sand runs after it {way}", _sand_runs(box), False)
        box.screenshot(way.replace(" ", "-"))
        before = _wakings(box)
        vm.run(_CABLE.format(2))
        vm.sleep(3)
        expect("it woke the television unasked", _wakings(box) > before, False)
        box.press("yes")
        expect("a press woke the television", _wakings(box) > before, True)
    expect("the service", box.service("StatusText"), "Every part works.")

    vm.write("/boot/firmware/tablebox.toml", b"[display]\ncec = false\n")
    vm.run("systemctl restart tablebox")
    box.wait_until_ready()
    before = _wakings(box)
    box.press("skip")
    expect("it woke the television with cec = false", _wakings(box) > before, False)
    expect_in("its socket", vm.run("cec-ctl -d1"), "Logical Address Mask       : 0x0000")


@scenario
def television_without_cec(rig: Rig) -> None:
    """A game plays to its end beside a television that never answers, with no warning."""
    box = rig.boot(games.SHORT_ALIAS, packages=_TOOLS)
    box.vm.run(_PLUG_IN)
    box.vm.wait_for("cec-ctl -d1 | grep 'Logical Address Mask.*0x0010'")
    games.play_alias(box)
    expect("the service", box.service("StatusText"), "Every part works.")
    expect("the log speaks of it", "remote" in box.log(), False)


@scenario
def weak_supply(rig: Rig) -> None:
    """A dip in the supply is on the screen for a minute."""
    box = rig.boot()
    _add_sensor(rig, box)
    before = box.screenshot("before").read_bytes()
    box.vm.run("cd /sys/module/supply/parameters; echo 1 >low; sleep 2; echo 0 >low; sleep 5")
    expect_in("the service", box.service("StatusText"), "the supply is too weak")
    expect("the screen has changed", box.screenshot("warning").read_bytes() != before, True)
    box.vm.sleep(45)
    expect("the warning has gone early", "power: works again" in box.log(), False)
    box.wait_for_log("power: works again")
    box.vm.sleep(2)
    expect("the screen is as before", box.screenshot("after").read_bytes() == before, True)


@scenario
def living_room_idle(rig: Rig) -> None:
    """With a speaker, a television and the supply's sensor, a box that is left alone sleeps."""
    box = _living_room(rig, _LONG_TURN, Hardware(speaker=True))
    _add_sensor(rig, box)
    figure = figures.idle_wake_ups(box)
    print(f"{figure:.2f} wake-ups a second")
    expect("that is within the target", figure <= figures.MOST_WAKE_UPS, True)
    expect("the card", box.vm.run("cat /proc/asound/card0/pcm0p/sub0/status"), "closed\n")
    before = _wakings(box)
    box.press("skip", pause=5)
    box.vm.run(figures.SPEAKER_IS_OPEN)
    expect("the press woke the television", _wakings(box), before + 1)


def _living_room(rig: Rig, settings: str, hardware: Hardware | None = None) -> InstalledBox:
    box = rig.boot(settings, hardware or Hardware(), packages=_TOOLS)
    # The television is on before the box starts.
    box.vm.run(f"systemctl stop tablebox; {_PLUG_IN} {_SWITCH_ON} systemctl start tablebox")
    box.wait_for_log("the television answers")
    box.wait_until_ready()
    return box


def _wakings(box: InstalledBox) -> int:
    return box.vm.read("/run/cec.log").count(b"_VIEW_ON")


def _sand_runs(box: InstalledBox) -> bool:
    left = box.state()["seconds_left"]
    box.vm.sleep(3)
    return bool(box.state()["seconds_left"] < left)


def _add_sensor(rig: Rig, box: InstalledBox) -> None:
    box.vm.write("/run/supply.ko", _supply_module(rig.cache).read_bytes())
    box.vm.run("insmod /run/supply.ko; udevadm settle; sleep 2; test -d /sys/module/supply")


def _supply_module(cache: Cache) -> Path:
    (modules,) = (debian.kernel(cache) / "amd64/root/usr/lib/modules").iterdir()
    system = debian.system(cache)

    def build(folder: Path) -> None:
        root = folder / "compiler"
        host.copy_tree(system, root)
        host.copy_tree(_SUPPLY, root / "build")
        host.chroot(root, _BUILD_MODULE.format(modules.name))
        shutil.copy(root / "build/supply.ko", folder)
        shutil.rmtree(root)

    return cache.stage("supply", [modules.name, _SUPPLY], build) / "supply.ko"
