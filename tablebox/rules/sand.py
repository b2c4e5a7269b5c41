"""The sounds of running sand, for any game that has a timer."""

from collections.abc import Mapping

from tablebox.presses import Millis
from tablebox.scene.scene import WARNING
from tablebox.scene.sound import Cue, Sound
from tablebox.scene.speech import CLIPS

GO = Sound(Cue.GO, (CLIPS["go"],), rings_bell=True)
STOP = Sound(Cue.STOP, (CLIPS["stop"],), cuts_in=True, rings_bell=True)
TICK = Sound(Cue.TICK, coming=STOP)
_TEN_SECONDS = Sound(Cue.TICK, (CLIPS["ten-seconds"],))


def chimes(end: Millis, *, warns: bool) -> Mapping[Millis, Sound]:
    """A tick at each of the last seconds. With `warns`, the voice first says that ten are left."""
    ticks = dict.fromkeys(range(end - 3000, end, 1000), TICK)
    return {end - WARNING: _TEN_SECONDS, **ticks} if warns else ticks
