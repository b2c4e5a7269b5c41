import errno
import random
import sys

import pytest

from tablebox.config.settings import StripSettings
from tablebox.devices.strip import output as driver
from tablebox.devices.strip.output import NoStrip, Strip
from tablebox.presses import SEATS
from tablebox.show.frame import Frame
from tests.devices.decoder import apa102_colours, pulses, ws2812b_colours
from tests.devices.fakes import fake_pi

RED, GREEN, BLUE, WHITE, DARK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255,) * 3, (0, 0, 0)
KINDS = ["ws2812b", "apa102", "sk9822"]


@pytest.fixture
def pi():
    with fake_pi() as pi:
        yield pi


def shown(pi, frame, brightness=100, seats=(), **settings):
    settings = StripSettings(**{"length": len(frame.hourglass), "max_milliamps": 10_000} | settings)
    Strip(settings, seats).show(frame, brightness)
    order = {} if settings.colour_order == "auto" else {"order": settings.colour_order}
    if settings.kind == "ws2812b":
        return ws2812b_colours(pi.spi.writes[-1], pi.spi.hertz, **order)
    return apa102_colours(pi.spi.writes[-1], **order)


def random_frame(chance, count):
    return Frame({}, tuple(tuple(chance.randbytes(3)) for _ in range(count)))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("order", ["auto", "rgb", "rbg", "grb", "gbr", "brg", "bgr"])
def test_the_bytes_decode_to_the_intended_colours(pi, kind, order):
    frame = random_frame(random.Random(1), 130)
    colours = shown(pi, frame, 80, kind=kind, colour_order=order)
    assert colours == [
        pytest.approx([204 * (value / 255) ** 2.2 for value in colour], abs=1)
        for colour in frame.hourglass
    ]
    assert pi.spi.mode == 0


def test_ws2812b_pulses_are_320_and_800_ns_between_resets(pi):
    shown(pi, Frame({}, (RED, BLUE)))
    line = pulses(pi.spi.writes[0], pi.spi.hertz)
    highs = [length for level, length in line if level]
    assert highs == [320] * 8 + [800] * 8 + [320] * 24 + [800] * 8
    assert {length for level, length in line[1:-1] if not level} == {480, 960}
    assert line[0] == (0, 307_200)
    assert line[-1][1] > 307_200


def test_the_decoder_refuses_a_clock_that_has_drifted(pi):
    shown(pi, Frame({}, (RED,)))
    with pytest.raises(AssertionError):
        ws2812b_colours(pi.spi.writes[0], pi.spi.hertz * 200 // 500)


@pytest.mark.parametrize(
    ("settings", "chain"),
    [
        ({}, [RED, DARK, GREEN, BLUE, WHITE]),
        ({"reverse": True}, [RED, DARK, GREEN, WHITE, BLUE]),
        ({"seat_lamps": False}, [BLUE, WHITE]),
        ({"length": 0}, [RED, DARK, GREEN]),
        ({"length": 3, "reverse": True}, [RED, DARK, GREEN, DARK, WHITE, BLUE]),
    ],
)
def test_the_chain_is_the_fitted_seats_then_the_hourglass(pi, settings, chain):
    frame = Frame({5: GREEN, 1: RED, 8: WHITE}, (BLUE, WHITE))
    assert shown(pi, frame, seats=(5, 1, 3), **settings) == chain


@pytest.mark.parametrize("cap", [200, 600, 2_000])
@pytest.mark.parametrize("count", [37, 138])
def test_the_current_stays_under_the_cap(pi, cap, count):
    def milliamps(frame):
        return count + sum(map(sum, shown(pi, frame, max_milliamps=cap))) * 20 / 255

    chance = random.Random(2)
    assert 0.8 * cap <= milliamps(Frame({}, (WHITE,) * count)) <= cap
    assert milliamps(Frame({}, (WHITE,) * 20 + ((1, 1, 1),) * (count - 20))) <= cap
    assert all(milliamps(random_frame(chance, count)) <= cap for _ in range(5))


@pytest.mark.parametrize("brightness", [1, 10, 100])
@pytest.mark.parametrize("cap", [200, 10_000])
def test_a_lit_pixel_is_never_dark_and_a_dark_one_never_lit(pi, brightness, cap):
    chance = random.Random(3)
    for _ in range(10):
        sand = tuple(tuple(chance.choices([0, 0, 0, 1, 30, 255], k=3)) for _ in range(130))
        colours = shown(pi, Frame({}, sand), brightness, max_milliamps=cap)
        assert list(map(any, colours)) == list(map(any, sand))


def test_the_faintest_pixel_keeps_its_hue(pi):
    sand = ((12, 2, 1), (10, 9, 0), (3, 3, 3))
    assert shown(pi, Frame({}, sand), 10) == [(1, 0, 0), (1, 1, 0), (1, 1, 1)]


def test_nothing_is_sent_that_the_strip_already_shows(pi):
    strip = Strip(StripSettings(length=1), ())
    for colour, brightness, writes in [
        (DARK, 40, 1),  # It may still hold the last frame of a box that was killed.
        (DARK, 60, 1),
        ((50, 0, 0), 40, 2),
        ((51, 0, 0), 40, 2),
        ((51, 0, 0), 100, 3),
    ]:
        strip.show(Frame({}, (colour,)), brightness)
        assert len(pi.spi.writes) == writes


@pytest.mark.parametrize("kind", KINDS)
def test_closing_blanks_the_whole_chain(pi, kind):
    strip = Strip(StripSettings(kind=kind), SEATS)
    strip.show(Frame({1: RED}, (WHITE,) * 30), 40)
    strip.close()
    strip.close()
    colours = pi.colours() if kind == "ws2812b" else apa102_colours(pi.spi.writes[-1])
    assert (colours, pi.spi.open_ports) == ([DARK] * 38, 0)


def test_the_longest_chain_goes_in_one_transfer(pi):
    Strip(StripSettings(length=130), SEATS).show(Frame({}, ()), 40)
    assert (len(pi.spi.writes), len(pi.colours())) == (1, 138)


def test_a_frame_that_spidev_would_split_is_refused(pi, tmp_path):
    driver.BUFFER_SIZE = tmp_path / "bufsiz"
    driver.BUFFER_SIZE.write_text("1024\n")
    with pytest.raises(NoStrip, match=r"spidev\.bufsiz"):
        Strip(StripSettings(), SEATS)
    assert not pi.spi.open_ports


@pytest.mark.parametrize(
    ("error", "fix"),
    [(errno.ENOENT, "dtparam=spi=on"), (errno.EACCES, "group spi"), (errno.EINVAL, "doctor")],
)
def test_a_port_that_will_not_open_gives_the_fix(pi, error, fix):
    pi.spi.error = error
    with pytest.raises(NoStrip, match=fix):
        Strip(StripSettings(), SEATS)


def test_without_spidev_the_package_is_named(pi):
    sys.modules["spidev"] = None
    with pytest.raises(NoStrip, match="python3-spidev"):
        Strip(StripSettings(), SEATS)


def test_a_failed_write_is_raised_and_not_taken_for_shown(pi):
    strip, frame = Strip(StripSettings(length=1), ()), Frame({}, (RED,))
    pi.spi.error = errno.EIO
    with pytest.raises(OSError, match="EIO"):
        strip.show(frame, 100)
    pi.spi.error = None
    strip.show(frame, 100)
    assert pi.colours() == [RED]
    pi.spi.error = errno.EIO
    with pytest.raises(OSError, match="EIO"):
        strip.close()
    assert not pi.spi.open_ports
