"""`tablebox prepare-card`: adds tablebox to an SD card, so that the Pi installs it by itself."""

import argparse
from pathlib import Path

from tablebox.commands import install
from tablebox.config import settings_file
from tablebox.paths import SERVICE_CONFIG, Paths
from tablebox.pi import steps
from tablebox.pi.card import preparation
from tablebox.pi.card.drive import BootDrive


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("drive", type=Path, metavar="DIR", help="the card's drive, called bootfs")
    install.add_shared_arguments(parser)


def run(arguments: argparse.Namespace, paths: Paths) -> int:
    settings_file.require_named(paths)
    with steps.file_errors_as_bad_input():
        drive = BootDrive(arguments.drive.absolute())
        plan = preparation.plan(drive, arguments.config, i2s_speaker=arguments.i2s_speaker)
        steps.carry_out(plan, dry_run=arguments.dry_run)
    settings = drive.folder / SERVICE_CONFIG.name
    if not arguments.config:
        install.warn_of_mistake(settings)
    if not plan:
        print("Nothing to change.")
    if not arguments.dry_run:
        print(f"The card is ready. The settings are in {settings}.")
        print("Eject it, put it in the Pi and switch on. The screen will show the progress.")
    if drive.is_32_bit:
        print(
            "This is a 32-bit system, so the Pi needs the internet once, by cable or by the Wi-Fi "
            "that Imager has set. A 64-bit system needs none."
        )
    return 0
