"""Makes a venv of the program and its wheels: `python -m tablebox.pi.release VENV ZIP...`.

systemd/install.sh runs this from inside the program's zip, so it imports only the standard
library. The wheels are simply unpacked, since on a small Pi pip takes longer than all the rest.
"""

import compileall
import re
import sys
import sysconfig
import venv
import zipfile
from collections.abc import Iterable
from pathlib import Path

# These are three quarters of pygame's files.
_NOT_UNPACKED = re.compile(r"pygame/(docs|examples|tests)/|[^/]*\.data/")
# The service may not save bytecode, so it is made here, except for what only a PC runs.
_NOT_COMPILED = re.compile(r"site-packages/(ruamel|platformdirs)/")
_COMMAND = """\
#!{python}
import sys

from tablebox.cli import main

sys.exit(main())
"""


def build(folder: Path, archives: Iterable[Path]) -> None:
    # The system has the drivers' libraries, and on 32 bits it has pygame.
    venv.create(folder, system_site_packages=True, symlinks=True)
    packages = sysconfig.get_path("purelib", "venv", {"base": str(folder)})
    for path in archives:
        with zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist() if not _NOT_UNPACKED.match(name)]
            archive.extractall(packages, names)
    compileall.compile_dir(packages, rx=_NOT_COMPILED, quiet=1, workers=0)
    command = folder / "bin/tablebox"
    command.write_text(_COMMAND.format(python=folder / "bin/python"))
    command.chmod(0o755)


if __name__ == "__main__":
    build(Path(sys.argv[1]), map(Path, sys.argv[2:]))
