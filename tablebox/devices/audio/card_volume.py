"""Turns a sound card's own volume up, so that the box's *Volume* is the only one.

It calls ALSA's library, which SDL has loaded already. The Python wrappers need a compiler.
"""

import re
from contextlib import suppress
from ctypes import CDLL, byref, c_char_p, c_long, c_void_p

LIBRARY = "libasound.so.2"
# These controls feed an input back to the speaker, which would howl.
_INPUTS = re.compile(rb"mic|sidetone|line(?! ?out)|aux|input|monitor|loop|beep|iec958", re.I)
# Other switches that have no volume turn on effects.
_MUTES = (b"Master", b"PCM", b"Speaker", b"Headphone")
_LEFT_AND_RIGHT, _ROUND_DOWN = (0, 1), -1


def turn_up(card: str) -> None:
    """Unmutes the card's outputs, and raises them to 0 dB. A card that refuses is left as it is."""
    with suppress(OSError):
        alsa, mixer = CDLL(LIBRARY), c_void_p()
        alsa.snd_mixer_first_elem.restype = alsa.snd_mixer_elem_next.restype = c_void_p
        alsa.snd_mixer_selem_get_name.restype = c_char_p
        if alsa.snd_mixer_open(byref(mixer), 0) < 0:
            return
        try:
            if alsa.snd_mixer_attach(mixer, f"hw:{card}".encode()) < 0:
                return
            alsa.snd_mixer_selem_register(mixer, None, None)
            alsa.snd_mixer_load(mixer)
            control = c_void_p(alsa.snd_mixer_first_elem(mixer))
            while control:
                if not _INPUTS.search(alsa.snd_mixer_selem_get_name(control)):
                    _turn_up_control(alsa, control)
                control = c_void_p(alsa.snd_mixer_elem_next(control))
        finally:
            alsa.snd_mixer_close(mixer)


def _turn_up_control(alsa: CDLL, control: c_void_p) -> None:
    has_volume = alsa.snd_mixer_selem_has_playback_volume(control)
    is_output = has_volume or alsa.snd_mixer_selem_get_name(control) in _MUTES
    if is_output and alsa.snd_mixer_selem_has_playback_switch(control):
        alsa.snd_mixer_selem_set_playback_switch_all(control, 1)
    if not has_volume:
        return
    lowest, highest, level = c_long(), c_long(), c_long()
    error = alsa.snd_mixer_selem_get_playback_dB_range(control, byref(lowest), byref(highest))
    if not error and lowest.value < 0:
        # The jack goes on to +4 dB, where it distorts.
        for channel in _LEFT_AND_RIGHT:
            error = alsa.snd_mixer_selem_get_playback_dB(control, channel, byref(level))
            if not error and level.value < 0:
                alsa.snd_mixer_selem_set_playback_dB_all(control, c_long(0), _ROUND_DOWN)
    else:  # Some cheap cards call their quietest level 0 dB.
        alsa.snd_mixer_selem_get_playback_volume_range(control, byref(lowest), byref(highest))
        alsa.snd_mixer_selem_set_playback_volume_all(control, highest)
