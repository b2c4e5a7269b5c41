"""`tablebox install`: sets up the service. systemd/install.sh builds a venv, then runs this."""

import argparse
from pathlib import Path

from tablebox.config import settings_file
from tablebox.errors import BadInput, warn
from tablebox.games.catalogue import SETTING_KEYS
from tablebox.paths import SERVICE_CONFIG, Paths
from tablebox.pi import config_txt, installation, steps


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--root", type=Path, metavar="DIR", help="write the files under DIR, and run no command"
    )
    add_shared_arguments(parser)


def add_shared_arguments(parser: argparse.ArgumentParser) -> None:
    """Adds the flags that `prepare-card` takes too."""
    parser.add_argument("--dry-run", action="store_true", help="only say what would be done")
    parser.add_argument(
        "--i2s-speaker",
        action=argparse.BooleanOptionalAction,
        help="whether a MAX98357A amplifier is fitted; remembered from one install to the next",
    )


def run(arguments: argparse.Namespace, paths: Paths) -> int:
    with installation.opened(arguments.root, dry_run=arguments.dry_run) as target:
        release = installation.running_release(target)
        if target.live and not release and not arguments.dry_run:
            raise BadInput(
                f"the service needs a copy of its own in {installation.HOME}: "
                f"run `{installation.SCRIPT}` in the checkout"
            )
        plan = installation.install(target, release, i2s_speaker=arguments.i2s_speaker)
        steps.carry_out(plan, dry_run=arguments.dry_run)
        _explain_lines_left_out(target)
        warn_of_mistake(target / SERVICE_CONFIG)
    if not plan:
        print("Nothing to change.")
    if target.live and not arguments.dry_run:
        if (target / installation.RESTART_NEEDED).exists():
            print("Installed. Now run `sudo reboot`, and the Pi will start into the game.")
        else:
            print("Installed. `tablebox doctor` checks the box.")
    return 0


def warn_of_mistake(settings: Path) -> None:
    """It stops no install, but is easier to mend now than from the box's screen."""
    try:
        if settings.exists():
            settings_file.read(settings, SETTING_KEYS)
    except BadInput as mistake:
        warn(str(mistake))


def _explain_lines_left_out(target: installation.Target) -> None:
    config, reasons = target / config_txt.PATH, installation.parts_to_leave_out(target)
    left_out = config_txt.left_out(config_txt.read(config)) if config.is_file() else set()
    for part in sorted(left_out & reasons.keys()):
        print(f"config.txt has no line for {part}, because {reasons[part]}.")
