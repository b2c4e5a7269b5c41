"""The voice, as it comes out of the installed service's speaker."""

from array import array

from tools.vm.box import InstalledBox
from tools.vm.qemu import Hardware
from tools.vm.rig import Rig, expect
from tools.vm.scenarios import scenario

_SAMPLES_A_SECOND = 2 * 44_100  # QEMU records in stereo
_TENTH = _SAMPLES_A_SECOND // 10
_AUDIBLE = 500


@scenario
def voice(rig: Rig) -> None:
    """A page of the guide is read out in Finnish, for far longer than its cue lasts."""
    box = rig.boot('language = "fi"', Hardware(speaker=True))
    box.press("yes", pause=8)
    before = seconds_of_sound(box)
    box.press("skip", pause=10)
    spoken = seconds_of_sound(box) - before
    print(f"the page sounded for {spoken:.1f} s")
    expect("it sounds for more than 1.5 s", spoken > 1.5, True)
    expect("complaints", [line for line in box.log().splitlines() if "cannot" in line], [])


def seconds_of_sound(box: InstalledBox) -> float:
    recorded = box.vm.recording.read_bytes()
    samples = array("h", recorded[44 : len(recorded) // 2 * 2])
    tenths = (samples[start : start + _TENTH] for start in range(0, len(samples), _TENTH))
    return sum(max(tenth) > _AUDIBLE for tenth in tenths) / 10
