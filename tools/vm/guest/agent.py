"""Runs inside the guest, and carries out the rig's requests: one JSON line in, one line out."""

import base64
import fcntl
import json
import os
import struct
import subprocess
import threading
import time
from collections.abc import Callable
from pathlib import Path

_HEADER = "/sys/devices/platform/gpio-sim.1"
_UHID_SET_REPORT, _UHID_SET_REPORT_REPLY = 13, 14
_hid_reports: dict[int, bytes] = {}


def run(command: str, seconds: float) -> tuple[int, str]:
    done = subprocess.run(
        ["sh", "-c", command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        timeout=seconds,
        check=False,
    )
    return done.returncode, done.stdout.decode(errors="replace")


def read(path: str) -> str:
    return base64.b64encode(Path(path).read_bytes()).decode()


def write(path: str, data: str) -> None:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(base64.b64decode(data))


def drive(edges: list[tuple[int, bool, float]]) -> list[float]:
    """Makes edges on the header's pins. Returns the monotonic time just before each."""
    (chip,) = Path(_HEADER).glob("gpiochip*")
    pulls = {pin: os.open(chip / f"sim_gpio{pin}/pull", os.O_WRONLY) for pin, _, _ in edges}
    times = []
    try:
        for pin, high, seconds in edges:
            times.append(time.monotonic())
            os.pwrite(pulls[pin], b"pull-up" if high else b"pull-down", 0)
            if seconds:
                time.sleep(seconds)
    finally:
        for pull in pulls.values():
            os.close(pull)
    return times


def open_file(path: str) -> int:
    fd = os.open(path, os.O_RDWR)
    if path == "/dev/uhid":
        threading.Thread(target=_take_hid_reports, args=[fd], daemon=True).start()
    return fd


def _take_hid_reports(fd: int) -> None:
    """The kernel waits for each report that it sends to be answered."""
    while event := os.read(fd, 8192):
        kind, number, _, _, size = struct.unpack_from("<IIBBH", event)
        if kind == _UHID_SET_REPORT:
            _hid_reports[fd] = event[12 : 12 + size]
            os.write(fd, struct.pack("<IIH", _UHID_SET_REPORT_REPLY, number, 0))


def ioctl(fd: int, request: int, arguments: list[int | str]) -> None:
    for each in arguments:
        fcntl.ioctl(fd, request, bytes.fromhex(each) if isinstance(each, str) else each)


def play(writes: list[tuple[int, str, float]]) -> list[float]:
    """Returns the monotonic time just before each write."""
    times = []
    for fd, text, seconds in writes:
        data = bytes.fromhex(text)
        times.append(time.monotonic())
        os.write(fd, data)
        time.sleep(seconds)
    return times


_REQUESTS: dict[str, Callable[..., object]] = {
    "run": run,
    "read": read,
    "write": write,
    "drive": drive,
    "now": time.monotonic,
    "sleep": time.sleep,
    "open": open_file,
    "close": os.close,
    "ioctl": ioctl,
    "play": play,
    "last_hid_report": lambda fd: _hid_reports.get(fd, b"").hex(),
}


def serve() -> None:
    (name,) = Path("/sys/class/virtio-ports").iterdir()
    port = os.open(f"/dev/{name.name}", os.O_RDWR)
    with os.fdopen(port, "rb") as requests, os.fdopen(os.dup(port), "wb") as answers:
        answer: dict[str, object] = {"result": "hello"}
        while True:
            answers.write(json.dumps(answer).encode() + b"\n")
            answers.flush()
            request, *arguments = json.loads(requests.readline())
            try:
                answer = {"result": _REQUESTS[request](*arguments)}
            except (OSError, subprocess.TimeoutExpired) as error:
                answer = {"error": str(error)}


if __name__ == "__main__":
    serve()
