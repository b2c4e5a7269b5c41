"""A television's sound and a USB speaker's level, judged by what the card receives."""

import time
from array import array

from tools.vm.box import InstalledBox
from tools.vm.qemu import Hardware
from tools.vm.rig import Rig, expect
from tools.vm.scenarios import scenario

_SAMPLES_A_SECOND = 2 * 44_100  # QEMU records in stereo, and only while a stream runs
_AUDIBLE = 100
_CONNECTOR = "/sys/class/drm/card0-Virtual-1/status"
_STREAM = "/proc/asound/card0/pcm0p/sub0/status"
# The service is shown a list of cards in which QEMU's is a Pi's HDMI, and the gadget's own end,
# which a real pad would keep to itself, is left out.
_LIST_CARDS = r"""
sed -E 's/^ 0 \[.*/ 0 [vc4hdmi]: vc4-hdmi - vc4-hdmi/; /Gadget/d' /proc/asound/cards >/run/cards
"""
_SHOW_LIST = b"[Service]\nBindReadOnlyPaths=/run/cards:/proc/asound/cards\n"
_PAD_DESCRIPTOR = bytes.fromhex(
    "0501 0905 a101 1500 2501 7501 9510 0509 1901 2910 8102"  # a gamepad with 16 buttons
    "0501 26ff00 7508 9502 0930 0931 8102 c0"  # and a stick
)
# One USB device with a sound card and buttons, as a PlayStation pad is. The emulated bus cannot
# carry audio, so the card is one for MIDI. Taken for a speaker, it would restart the stream.
_PLUG_IN_PAD = """
set -e
modprobe -a dummy_hcd libcomposite
mkdir /sys/kernel/config/usb_gadget/pad
cd /sys/kernel/config/usb_gadget/pad
echo 0x1209 >idVendor
echo 0x0002 >idProduct
mkdir strings/0x409 configs/c.1 functions/midi.0 functions/hid.0
echo Pad >strings/0x409/product
echo 4 >functions/hid.0/report_length
cat /run/descriptor >functions/hid.0/report_desc
ln -s functions/midi.0 functions/hid.0 configs/c.1
ls /sys/class/udc >UDC
"""


@scenario
def television_sound(rig: Rig) -> None:
    """The greeting waits, the stream outlasts a silence, and restarts with the screen."""
    box = rig.boot(hardware=Hardware(speaker=True))
    vm = box.vm
    vm.write("/etc/systemd/system/tablebox.service.d/cards.conf", _SHOW_LIST)
    vm.run(f"{_LIST_CARDS} systemctl daemon-reload")
    mark = _restart(box)
    wait = _silence_before_sound(_heard_since(box, mark))
    print(f"the card got {wait:.1f} s of silence before the greeting")
    expect("that is long enough for a television", wait > 1.5, True)

    box.start_game("assist", seats=3)
    box.press("seat1", pause=5)
    stream = _stream(box)
    time.sleep(100)  # a long word, with the one reminder in it
    expect("the stream after the silence", _stream(box), stream)
    _expect_prompt_cue(box, "after the silence")

    vm.write("/run/descriptor", _PAD_DESCRIPTOR)
    vm.run(_PLUG_IN_PAD)
    vm.wait_for("grep -q 'USB-Audio - Pad' /proc/asound/cards")
    box.wait_for_log("Pad (plugged in)")
    vm.run(f"{_LIST_CARDS} udevadm trigger --settle -s sound")
    expect("the cards", vm.run("grep -c ']:' /run/cards"), "2\n")
    time.sleep(3)
    expect("the stream with a pad plugged in", _stream(box), stream)
    _expect_prompt_cue(box, "with a pad plugged in")

    vm.run(f"echo off >{_CONNECTOR}")
    box.wait_for_log("screen: no screen is connected")
    stream = _stream(box)
    vm.run(f"echo detect >{_CONNECTOR}")
    box.wait_for_log("screen: works again")
    time.sleep(8)
    expect("the stream is a new one after the mode is set", _stream(box) != stream, True)
    _expect_prompt_cue(box, "on the new stream")

    expect("complaints", [line for line in box.log().splitlines() if "speaker" in line], [])


@scenario
def loud(rig: Rig) -> None:
    """A USB speaker that starts turned down is raised, unless the settings give its ALSA name."""
    box, peaks = rig.boot(hardware=Hardware(speaker=True)), {}
    control = box.vm.run("amixer -c 0 scontrols").split("'")[1]
    for device in ("plughw:0,0", ""):
        settings = f'volume = "loud"\n[speaker]\ndevice = "{device}"\n'
        box.vm.write("/boot/firmware/tablebox.toml", settings.encode())
        box.vm.run(f"systemctl stop tablebox; amixer -c 0 sset '{control}' 10%")
        peaks[device] = max(_heard_since(box, _restart(box)))
    print(f"the greeting's peak was {peaks['plughw:0,0']} as set, and {peaks['']} once raised")
    expect("it is left as set under its ALSA name", peaks["plughw:0,0"] < 3000, True)
    expect("it is as loud as the cue's own file", peaks[""] > 0.25 * 32_767, True)


def _restart(box: InstalledBox) -> int:
    """Returns where in the recording the new service's sound begins, once it has greeted."""
    box.vm.run("systemctl stop tablebox")
    time.sleep(2)
    mark = _mark(box)
    box.vm.run("systemctl start tablebox")
    box.vm.wait_for(f"grep RUNNING {_STREAM}")
    time.sleep(12)
    return mark


def _stream(box: InstalledBox) -> str:
    """SDL starts a thread for each stream, so this is that thread's number."""
    box.vm.wait_for(f"grep RUNNING {_STREAM}", 10)
    return box.vm.run(f"grep -l SDLAudio /proc/{box.service('MainPID')}/task/*/comm")


def _expect_prompt_cue(box: InstalledBox, when: str) -> None:
    mark = _mark(box)
    box.press("skip", pause=6)
    wait = _silence_before_sound(_heard_since(box, mark))
    print(f"a cue came {wait:.2f} s after the press was asked for, {when}")
    expect(f"the cue {when} did not wait for the television", wait < 1.5, True)


def _mark(box: InstalledBox) -> int:
    return max(44, box.vm.recording.stat().st_size // 4 * 4)


def _heard_since(box: InstalledBox, mark: int) -> "array[int]":
    recorded = box.vm.recording.read_bytes()
    return array("h", recorded[mark : len(recorded) // 2 * 2])


def _silence_before_sound(samples: "array[int]") -> float:
    first = next((at for at, value in enumerate(samples) if abs(value) > _AUDIBLE), None)
    expect("the card got a sound", first is not None, True)
    return (first or 0) / _SAMPLES_A_SECOND
