"""Whole games on USB devices, on a Pi that has nothing wired to its pins."""

import time
from collections import Counter
from itertools import pairwise
from statistics import median

from tools.vm.box import PAUSE_SECONDS
from tools.vm.qemu import Hardware
from tools.vm.rig import Rig, expect, expect_in
from tools.vm.scenarios import figures, games, scenario
from tools.vm.usb import Buzz, Encoder, Keyboard, PlayedOn, Stranger, TouchScreen

_TIES = 24
_TIMED_PRESSES = 40
_MOST_EXTRA_MS = 1


@scenario
def usb_encoder(rig: Rig) -> None:
    """Junior Alias on an arcade encoder, which is unplugged and replugged in mid-turn."""
    encoder = Encoder(rig.boot("[alias]\nturn_seconds = 30\nfinish = 5"))
    encoder.plug_in()
    box = PlayedOn(encoder)
    time.sleep(5)  # for the greeting to end
    before = figures.wake_ups_so_far(box)
    encoder.jitter(reports=1000)
    woken = figures.wake_ups_so_far(box) - before
    print(f"wake-ups during 1000 reports of jitter: {woken}")
    expect("fewer than one wake-up for five reports", woken < 200, True)

    box.start_game("alias", seats=2)
    box.press("seat1", pause=4)
    box.press("yes yes yes")
    encoder.unplug()
    box.wait_for_log("(unplugged)")
    time.sleep(PAUSE_SECONDS)
    box.screenshot("unplugged")
    left = box.state()["seconds_left"]
    time.sleep(left + 2)
    encoder.plug_in(port=2)
    state = box.state()
    expect("the turn", (state["phase"], state["guessed"]), ("running", 3))
    expect("the sand", state["seconds_left"], left)
    box.screenshot("replugged")
    stop_at = time.monotonic() + left
    box.press("yes yes yes")
    time.sleep(stop_at + 3 - time.monotonic())
    box.press("skip yes")
    box.screenshot("winner")
    state = box.state()
    expect("the result", (state["positions"], state["winners"]), ({"1": 5, "2": 0}, [1]))
    expect_in("the doctor", box.vm.attempt("tablebox doctor")[1], "arcade encoder: DragonRise")
    expect("complaints of permissions", "no permission" in box.log(), False)
    expect("restarts", box.service("NRestarts"), "0")


@scenario
def usb_buzz(rig: Rig) -> None:
    """Assist on a Buzz! set, whose lamps follow the game."""
    buzz = Buzz(rig.boot(games.SHORT_ASSIST))
    buzz.plug_in()
    box = PlayedOn(buzz)
    box.press("yes seat2 seat4")
    box.screenshot("joining")
    expect("the lamps of those who have joined", buzz.lamps, "0101")
    box.press("no")
    expect("the lamps in the lobby", buzz.lamps, "0000")
    games.play_assist(box)

    expect("the winner's lamp", buzz.lamps, "0100")
    box.vm.run("systemctl stop tablebox")
    expect("the lamps at the end", buzz.lamps, "0000")


@scenario
def usb_keyboard(rig: Rig) -> None:
    """Junior Alias on a keyboard. No key reaches the login prompt, until Ctrl+Alt+F2."""
    keyboard = Keyboard(rig.boot(games.SHORT_ALIAS))
    keyboard.plug_in()
    box, vm = PlayedOn(keyboard), keyboard.vm
    vm.wait_for("grep -q login: /dev/vcs1")
    console = vm.read("/dev/vcs1")
    games.play_alias(box)
    expect("the console", vm.read("/dev/vcs1"), console)

    time.sleep(5)
    box.press("yes")
    marks = len(box.record()["presses"])
    vm.play(keyboard.strokes([keyboard.codes["skip"]], PAUSE_SECONDS, hold=3))
    expect("presses from a held key", len(box.record()["presses"]) - marks, 1)

    keyboard.make_way_for_login()
    vm.wait_for("systemctl is-active tablebox | grep -x inactive")
    time.sleep(5)
    expect(
        "the service", (box.service("ActiveState"), box.service("Result")), ("inactive", "success")
    )
    box.press("x x x", pause=0.5)
    expect_in("the console", vm.read("/dev/vcs1").decode("latin-1"), "login: xxx")
    box.screenshot("login")


@scenario
def usb_touch(rig: Rig) -> None:
    """Both games on a touch screen that is turned, with no pins at all."""
    settings = f'{games.SHORT_ALIAS}\n{games.SHORT_ASSIST}\n[pins]\nbackend = "none"\n'
    for play, rotation in ((games.play_assist, 180), (games.play_alias, 0)):
        glass = TouchScreen(
            rig.boot(f"{settings}[display]\nrotation = {rotation}"), rotation == 180
        )
        glass.plug_in()
        time.sleep(PAUSE_SECONDS)
        play(PlayedOn(glass))


@scenario
def usb_set_up(rig: Rig) -> None:
    """An unknown encoder is set up unasked, and plays Assist after a restart, on another port."""
    stranger = Stranger(rig.boot(games.SHORT_ASSIST))
    stranger.plug_in()
    box = PlayedOn(stranger)
    box.screenshot("asking")
    box.press("yes no skip raise stop undo seat1 seat2 seat3 yes")
    box.screenshot("testing")
    box.press("skip no skip yes")
    stranger.unplug()
    box.vm.run("systemctl restart tablebox")
    stranger.plug_in(port=3)
    games.play_assist(box)


@scenario
def usb_races(rig: Rig) -> None:
    """Two seats press in one report 24 times, and each wins some."""
    encoder = Encoder(rig.boot("[assist]\nturns = true"))
    encoder.plug_in()
    box = PlayedOn(encoder)
    box.start_game("assist", seats=4)
    box.press("seat1 " + "seat3+seat4 seat2 " * _TIES)
    # The record lists presses in the order that the rules were given them.
    order = [button for _, button in box.record()["presses"]]
    wins = Counter(
        first for first, second in pairwise(order) if {first, second} == {"seat3", "seat4"}
    )
    print(f"ties won: {dict(wins)}")
    # A fair lot fails this once in 28,000 runs.
    expect(
        "ties, and whether each won 3",
        (wins.total(), len(wins), min(wins.values()) >= 3),
        (_TIES, 2, True),
    )


@scenario
def usb_delay(rig: Rig) -> None:
    """A USB press reaches the buzzer within 1 ms of a pin's. Run it on an idle computer."""
    box = rig.boot("[alias]\nturn_seconds = 300", Hardware(kernel_pwm=True))
    encoder = Encoder(box)
    encoder.plug_in()
    box.start_game("alias", seats=2)
    box.press("seat1", pause=4)
    with figures.tracing_buzzer(box):
        presses = [
            each.press("yes", 1.5)[0] for _ in range(_TIMED_PRESSES) for each in (box, encoder)
        ]
    expect("words guessed", box.state()["guessed"], len(presses))
    changes = [at for at, _ in figures.buzzer_changes(box)]
    delays = [1000 * (next(at for at in changes if at > press) - press) for press in presses]
    pin, usb = median(delays[::2]), median(delays[1::2])
    print(f"press to sound, median of {_TIMED_PRESSES}: pin {pin:.2f} ms, USB {usb:.2f} ms")
    expect(f"USB is at most {_MOST_EXTRA_MS} ms later", usb - pin <= _MOST_EXTRA_MS, True)
