"""What a scenario is given, and how it says what it expects."""

import re
import shutil
import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from tools.vm import card, debian, host
from tools.vm.box import InstalledBox
from tools.vm.cache import Cache
from tools.vm.qemu import Hardware, Vm

PI_4 = Hardware()
# On these, each instruction takes a nanosecond of the guest's clock, and cores take turns.
COUNTED = Hardware(cores=1, icount="shift=0")
ARM = Hardware(
    processor="arm64", displays=("virtio-gpu-pci,id=screen,xres=800,yres=480",), icount="shift=0"
)


class Unexpected(Exception):
    """The box did not do what the scenario expects."""


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        raise Unexpected(f"{what}: found {found!r}, wanted {wanted!r}")


def expect_in(what: str, found: str, wanted: str) -> None:
    if wanted not in found:
        raise Unexpected(f"{what}: no {wanted!r} in:\n{found}")


class Rig:
    """Runs one VM at a time: each boot switches the last one off, and starts from a fresh card."""

    def __init__(self, cache: Cache, results: Path) -> None:
        self.cache = cache
        self.results = results  # for screenshots and logs
        self._running = ExitStack()
        self._boots = 0

    def boot(
        self,
        settings: str = "",
        hardware: Hardware = PI_4,
        *,
        commit: str | None = None,
        packages: Sequence[str] = (),
    ) -> InstalledBox:
        """A ready box, installed from `commit` or else from the checkout.

        `settings` replace tablebox.toml, and `packages` are more of Debian's for the guest.
        """

        def write_settings(boot: Path) -> None:
            file = boot / "tablebox.toml"
            given = settings or file.read_text()
            # Or the box would begin by asking for its language.
            has_language = re.search("^language", given, re.MULTILINE)
            file.write_text(given if has_language else f'language = "en"\n{given}')

        disks = card.installed(self.cache, commit, packages)
        box = self._switch_on(disks, write_settings, hardware)
        box.wait_until_ready()
        return box

    def boot_blank(
        self,
        prepare: Callable[[Path], None],
        hardware: Hardware = PI_4,
        system: Callable[[Cache], Path] = debian.system,
    ) -> InstalledBox:
        """A card without tablebox, still booting. `prepare` first gets its boot drive's folder."""
        disks = card.blank(self.cache, system(self.cache), hardware.processor)
        return self._switch_on(disks, prepare, hardware)

    def copy_checkout(self, vm: Vm, folder: str) -> None:
        """Puts the checkout's program in the guest, as a user would with scp."""
        with tempfile.NamedTemporaryFile() as archive:
            host.run("tar", "-C", card.source(self.cache, None), "-cf", archive.name, ".")
            vm.write("/tmp/checkout.tar", archive.read())
        vm.run(f"mkdir -p {folder} && tar -C {folder} -xf /tmp/checkout.tar")

    def close(self) -> None:
        self._running.close()

    def _switch_on(
        self, disks: Path, prepare: Callable[[Path], None], hardware: Hardware
    ) -> InstalledBox:
        self.close()
        self._boots += 1
        folder = Path(self._running.enter_context(tempfile.TemporaryDirectory(prefix="tablebox-")))
        boot = shutil.copytree(disks / "boot", folder / "boot")
        prepare(boot)
        vm = Vm(debian.kernel(self.cache), disks, boot, folder, hardware)
        self._running.callback(self._switch_off, vm)
        vm.switch_on()
        return InstalledBox(vm, self.results)

    def _switch_off(self, vm: Vm) -> None:
        try:
            self.results.mkdir(parents=True, exist_ok=True)
            with suppress(Exception):  # It may be off, or Ctrl+C may have cut a request short.
                journal = vm.run("journalctl -q -o short-monotonic", 30)
                (self.results / f"journal-{self._boots}.log").write_text(journal)
            if vm.console.exists():
                shutil.copy(vm.console, self.results / f"console-{self._boots}.log")
        finally:
            vm.cut_power()
