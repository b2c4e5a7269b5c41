"""The golden games on ARM. This needs no whole guest, only its Python."""

import sys
import sysconfig

from tools.vm import card, debian, host
from tools.vm.rig import Rig, expect
from tools.vm.scenarios import scenario

_EMULATORS = {"arm64": "qemu-aarch64", "armhf": "qemu-arm"}
_TESTS = "tests/games/test_golden.py::test_every_golden_game_ends_as_it_did_and_by_the_same_way"
_REPORT = "import struct, os; print(os.uname().machine, 8 * struct.calcsize('P'), 'bits')"


@scenario
def arm_golden(rig: Rig) -> None:
    """The golden games replay under ARM emulation, with 64 and with 32 bits."""
    for processor, emulator in _EMULATORS.items():
        root = debian.ported(rig.cache, debian.system(rig.cache), processor)
        # pytest, and all that the rules import, are pure Python: this venv's copies will do.
        python = (
            *("env", f"PYTHONPATH={sysconfig.get_path('purelib')}"),
            *("PYTEST_DISABLE_PLUGIN_AUTOLOAD=1", f"PYTHONHOME={root}/usr"),
            *(emulator, "-L", root, root / "usr/bin/python3"),
        )
        print(host.run(*python, "-c", _REPORT), end="")
        # conftest.py brings hypothesis, which is compiled for this computer.
        code, said = host.attempt(
            *python, "-m", "pytest", "-q", "--noconftest", _TESTS, cwd=card.CHECKOUT
        )
        sys.stdout.write(said if code else said.splitlines(keepends=True)[-1])
        expect(f"pytest's exit code on {processor}", code, 0)
