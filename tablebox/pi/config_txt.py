"""Adds our marked block to the firmware's config.txt, and takes it out again."""

import re
from collections.abc import Collection, Iterator
from enum import StrEnum
from pathlib import Path

from tablebox.config import wiring
from tablebox.errors import BadInput

PATH = Path("/boot/firmware/config.txt")
BEGIN = "# BEGIN tablebox"
END = "# END tablebox"
# Without no-sdmode it would take a seat's pin.
I2S_OVERLAY = "dtoverlay=max98357a,no-sdmode"
# The kernel ignores a press that is shorter than the debounce time, in milliseconds.
POWER_OVERLAY = "dtoverlay=gpio-shutdown,debounce=1500"
_PWM_OVERLAY = f"dtoverlay=pwm,pin={wiring.BUZZER_PIN},func=4"
# On a Pi 3 or 4 the headphone jack needs the PWM channels.
_BOARDS_WITH_SPARE_PWM = ("pi02", "pi5")
_LINE_END_ADDED = "# The line above this block had no line end. `tablebox uninstall` restores that."
_LEFT_OUT = "# Left out, because they are not used or their pins are taken: "

# SPI is timed from the core clock, which these boards slow down when idle. A Pi 5's SPI is not.
STEADY_CLOCK = {
    "pi3": {"core_freq": "250"},
    "pi02": {"core_freq": "250"},
    "pi4": {"core_freq": "500", "core_freq_min": "500"},
}


class KernelPart(StrEnum):
    """A part of the box that has lines in our block."""

    STRIP = "the strip"
    POWER_BUTTON = "the power button"
    AMPLIFIER = "the amplifier"
    BUZZER = "the buzzer"


_LINES_FOR_EVERY_BOARD = {
    KernelPart.STRIP: "dtparam=spi=on",
    KernelPart.POWER_BUTTON: POWER_OVERLAY,
    KernelPart.AMPLIFIER: I2S_OVERLAY,
}


def read(path: Path) -> str:
    """Reads the file as Latin-1 with its own line ends, so that writing it back alters no byte."""
    text = path.read_bytes().decode("latin-1")
    if text.startswith(("\xff\xfe", "\xfe\xff")):
        raise BadInput(f"{path} is saved as UTF-16, which a Pi cannot read: save it as UTF-8")
    return text


def has_block(text: str) -> bool:
    return bool(_split(text)[1])


def has_i2s_speaker(text: str) -> bool:
    """Whether our block sets up the amplifier, or would if its pins were free."""
    return I2S_OVERLAY in _split(text)[1].split() or KernelPart.AMPLIFIER in left_out(text)


def left_out(text: str) -> set[KernelPart]:
    """The parts that our block says it leaves out."""
    names = _split(text)[1].partition(_LEFT_OUT)[2].partition("\n")[0]
    return {part for part in KernelPart if part in names}


def with_block(
    text: str, *, i2s_speaker: bool, without: Collection[KernelPart] = (), backup: str = ""
) -> str:
    """Returns the text with the block added or brought up to date.

    `backup` is the file as it was before the first install, if that is known.
    """
    before, block, after = _split(text)
    newline = _line_end(block or text)
    line_end_added = _line_end_was_added(before, block, backup)
    if before and not before.endswith("\n"):
        before, line_end_added = before + newline, True
    lines = _block(i2s_speaker, without, line_end_added)
    return before + "".join(line + newline for line in lines) + after


def refitted(text: str, without: Collection[KernelPart]) -> str:
    """Rewrites the block only if it leaves out other parts, so that the owner's edits last."""
    new = with_block(text, i2s_speaker=has_i2s_speaker(text), without=without)
    return new if has_block(text) and left_out(new) != left_out(text) else text


def without_block(text: str, backup: str = "") -> str:
    """Returns the text as it was before `with_block`, with any later changes of the owner's."""
    before, block, after = _split(text)
    if not after and _line_end_was_added(before, block, backup):
        return before.removesuffix(_line_end(block))
    filters = re.findall(r"^\s*\[(.*?)\]", before, re.MULTILINE)
    if block and after.strip() and filters and filters[-1].lower() != "all":
        # The lines after the block have been relying on its closing [all].
        return f"{before}[all]{_line_end(block)}{after}"
    return before + after


def _block(
    i2s_speaker: bool, without: Collection[KernelPart], line_end_added: bool
) -> Iterator[str]:
    wanted = [part for part in KernelPart if i2s_speaker or part is not KernelPart.AMPLIFIER]
    yield BEGIN
    yield "# `tablebox install` rewrites this block. Put your own lines below it."
    if line_end_added:
        yield _LINE_END_ADDED
    if missing := [part for part in wanted if part in without]:
        yield _LEFT_OUT + ", ".join(missing)
    yield "[all]"  # the file may have ended under any filter
    yield "hdmi_ignore_cec_init=1"  # or the firmware wakes the television after each power cut
    for part, line in _LINES_FOR_EVERY_BOARD.items():
        if part in wanted and part not in without:
            yield line
    clocks = {} if KernelPart.STRIP in without else STEADY_CLOCK
    with_pwm = () if KernelPart.BUZZER in without else _BOARDS_WITH_SPARE_PWM
    for family in dict.fromkeys((*clocks, *with_pwm)):
        yield f"[{family}]"
        yield from (f"{key}={value}" for key, value in clocks.get(family, {}).items())
        if family in with_pwm:
            yield _PWM_OVERLAY
    yield "[all]"
    yield END


def _line_end(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"


def _line_end_was_added(before: str, block: str, backup: str) -> bool:
    """Whether the line end just above the block is ours and not the owner's."""
    if "dtoverlay=gpio-shutdown" in block.split():
        # The first release wrote this block and did not say. Its backup shows how the file ended.
        last_line = backup.rpartition("\n")[2]
        return bool(last_line) and f"\n{before}".endswith(f"\n{last_line}{_line_end(block)}")
    return _LINE_END_ADDED in block


def _split(text: str) -> tuple[str, str, str]:
    """Returns what is before our block, the block, and what is after it."""
    marks = list(re.finditer(rf"^[ \t]*({BEGIN}|{END})[ \t\r]*(\n|\Z)", text, re.MULTILINE))
    if not marks:
        return text, "", ""
    if [mark[1] for mark in marks] != [BEGIN, END]:
        raise BadInput(
            f"config.txt should have one `{BEGIN}` line and then one `{END}` line: "
            "delete what is left of that block, and run this again"
        )
    start, end = marks[0].start(), marks[1].end()
    return text[:start], text[start:end], text[end:]
