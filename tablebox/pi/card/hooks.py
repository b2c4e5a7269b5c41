"""Makes the Pi run our enable.sh at its next boot.

Each function returns the text of one file on the boot drive, with our part added once.
"""

import re

from tablebox.pi.installation import CARD_FOLDER

_SCRIPT = (CARD_FOLDER / "enable.sh").as_posix()
# Imager's script restarts the Pi when it is done, so the install waits for that.
_CALL = f"[ ! -f {_SCRIPT} ] || sh {_SCRIPT} --later"
# An ordinary boot, in which systemd also runs the script. If the script is missing, the Pi starts
# all the same. systemd/first-boot/enable.sh takes these words out again.
_KERNEL_WORDS = (
    f" systemd.run={_SCRIPT} systemd.run_success_action=none systemd.run_failure_action=none"
    " systemd.wants=kernel-command-line.service systemd.unit=multi-user.target"
)
# Those of any release.
_OUR_WORDS = rf" systemd\.run={re.escape(_SCRIPT)}( systemd\.(run_|wants)\S+)* systemd\.unit=\S+"


def runs_firstrun(cmdline: str) -> bool:
    """Whether cmdline.txt starts Imager's firstrun.sh."""
    return re.search(r"\bsystemd\.run=/boot(/firmware)?/firstrun\.sh\b", cmdline) is not None


def in_firstrun(text: str) -> str:
    """For a card with Imager's script, which would wipe our words from cmdline.txt."""
    lines = [line for line in text.replace("\r\n", "\n").split("\n") if _SCRIPT not in line]
    # At the top, because Raspberry Pi OS rewrites the end of the script before running it.
    lines.insert(1 if lines and lines[0].startswith("#!") else 0, _CALL)
    return "\n".join(lines)


def in_cmdline(text: str) -> str:
    """For every other card, whether or not it has been booted."""
    text = re.sub(_OUR_WORDS, "", text)
    # The firmware reads only the first line.
    end = len(text.splitlines()[0].rstrip())
    return text[:end] + _KERNEL_WORDS + text[end:]
