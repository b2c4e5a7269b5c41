"""The things that the shoebox's pictures show, each drawn about the origin."""

from hardware.draw import svg
from hardware.draw.shoebox import cover, plan
from tablebox.presses import Button
from tablebox.scene.pictures import Icon
from tablebox.show import hourglass, icons, palette
from tablebox.show.frame import Colour
from tablebox.show.shapes import Point, rounded, stroke

METAL, BRASS, PLASTIC, BOARD = "#aeb4c6", "#e8c15a", "#3a3f58", "#1f8a4c"
PAINT = (38, 166, 178)
LEAD_COLOURS = ("#1f74f0", "#9aa0b8")
SKINS = ("#f3b98f", "#b97b4f", "#dc9a6c", "#7c4f31")
# The slant at which the box is seen: where one millimetre along and across its lid goes.
ALONG, ACROSS = (1.0, 0.09), (-0.3, 0.6)


def shade(colour: Colour, share: float) -> str:
    """Darker by this share, or lighter if it is negative."""
    towards = palette.NIGHT if share > 0 else (255, 255, 255)
    return svg.hex_of(palette.mix(colour, towards, abs(share)))


def cap_colour(button: Button) -> Colour:
    """The controls are dark, so that nobody takes one for a seat."""
    return cover.colour_of(button) if button.seat else (70, 76, 108)


def cable(steps: str, colour: str = svg.INK, width: float = 4) -> str:
    return svg.path(steps, stroke=colour, stroke_width=width)


def button_from_side(colour: Colour, size: float = plan.BIG) -> str:
    """Its rim rests on y = 0, and its tabs end at y = 36."""
    half = size / 2
    threads = (
        svg.line([(-half, y), (half, y + 1)], shade(colour, 0.4), 0.6) for y in range(3, 20, 3)
    )
    return "".join(
        [
            *(svg.rect(x - 1.4, 27, 2.8, 9, METAL, rx=0.8) for x in (-4, 4)),
            svg.rect(-8, 20, 16, 9, svg.INK, rx=1.5),
            svg.rect(-half, 0, size, 23, shade(colour, 0.2), rx=1.5),
            *threads,
            svg.rect(3 - half, -9, size - 6, 9, shade(colour, -0.1), rx=4),
            svg.rect(-half - 2, -3.5, size + 4, 3.5, shade(colour, 0.1), rx=1.5),
        ]
    )


def nut(y: float, size: float = plan.BIG) -> str:
    half = size / 2 + 3.5
    ribs = (
        svg.line([(half * x / 4, y + 1), (half * x / 4, y + 5)], svg.FAINT, 0.6)
        for x in range(-3, 4)
    )
    return svg.rect(-half, y, 2 * half, 6, PLASTIC, rx=1.2) + "".join(ribs)


def lead(plug: Point) -> str:
    """Two clips that point up at the origin, 8 mm apart, and their wires to a plug."""
    x, y = plug
    drawn = []
    for side, colour in zip((-1, 1), LEAD_COLOURS, strict=True):
        bend = f"{4 * side} {y - 2 * side} {4 * side} {y - 2 * side}"
        drawn += [
            cable(f"M {4 * side} 8 C {bend} {x} {y - 1.2 * side}", colour, 1.6),
            svg.rect(4 * side - 2.5, 0, 5, 10, BRASS, rx=1, stroke=svg.INK, stroke_width=0.4),
        ]
    return "".join(drawn) + svg.rect(
        x, y - 4, 8, 8, "white", rx=1, stroke=svg.INK, stroke_width=0.5
    )


def socket_at(number: int) -> Point:
    return 6.7 * (number - 6.5), -12


USB_SOCKET = (-36, 7)


def encoder() -> str:
    """Lying on its long side, with the buttons' sockets along the top."""
    width, length = plan.ENCODER
    edge = {"stroke": svg.INK, "stroke_width": "0.3", "rx": "0.6"}
    drawn = [
        svg.rect(-length / 2, -width / 2, length, width, BOARD, rx=2.5),
        svg.circle((4, 5), 4, svg.INK),
        svg.rect(USB_SOCKET[0] - 3, USB_SOCKET[1] - 6, 6, 12, "white", **edge),
        *(svg.rect(x, 11, 5.6, 4.6, "#b9d6c3", **edge) for x in (-24, -17, -10, -3, 14, 21, 28)),
    ]
    for number in plan.sockets().values():
        x, y = socket_at(number)
        drawn.append(svg.rect(x - 2.9, y - 2.8, 5.8, 5.6, "white", **edge))
        drawn += [svg.circle((x + side, y), 0.45, svg.INK) for side in (-1.2, 1.2)]
    return "".join(drawn)


def pi() -> str:
    """From above, with its USB sockets on the right, and power and HDMI at the bottom."""
    return "".join(
        [
            svg.rect(-42.5, -28, 85, 56, BOARD, rx=3.5),
            svg.rect(-35, -27, 51, 5, svg.INK),
            svg.rect(-20, -11, 15, 15, METAL, rx=1) + svg.rect(-2, -11, 10, 15, svg.INK, rx=1),
            *(svg.rect(x - 4, 22, 8, 7.5, METAL, rx=1) for x in (-31, -16, -3)),
            *(svg.rect(26, y - 7, 19, 14, METAL, rx=1) for y in (-18, 0, 18)),
            *(svg.circle((x, y), 1.6, BRASS) for x in (-39, 19) for y in (-24.5, 24.5)),
        ]
    )


def television() -> str:
    """400 wide, standing on y = 140, in the middle of a turn."""
    paper, red = svg.hex_of(palette.PAPER), svg.hex_of(palette.SEAT_COLOURS[1])
    sand = (
        hourglass.glass(-0.55, 0),
        *stroke(((0, 0), (0, 0.6)), 0.04),
        rounded(((-0.7, 0.86), (0, 0.5), (0.7, 0.86)), 0.06),
    )
    bold = {"font_weight": "bold"}
    return "".join(
        [
            svg.rect(-18, 110, 36, 26, PLASTIC) + svg.rect(-75, 132, 150, 8, PLASTIC, rx=4),
            svg.rect(-200, -116, 400, 232, PLASTIC, rx=9),
            svg.rect(-193, -109, 386, 218, svg.INK, rx=3),
            svg.art(icons.mascot(1), (-92, -84), 15),
            svg.text((14, -84), "Red, explain!", 26, "middle", paper, **bold),
            svg.art(hourglass.frame(), (0, 5), 64) + svg.figure(sand, (0, 5), 64, red),
            svg.circle((-122, 5), 40, svg.hex_of(palette.CARD)),
            svg.text((-122, 5), 40, 42, "middle", paper, **bold),
            svg.art(icons.cap(Button.YES), (100, 5), 19),
            svg.text((146, 5), 6, 62, "middle", paper, **bold),
            *(svg.art(icons.mascot(seat), (36 * seat - 90, 90), 11) for seat in (1, 2, 3, 4)),
        ]
    )


def on_lid(place: Point, height: float = 0) -> Point:
    x, y = place
    return x * ALONG[0] + y * ACROSS[0], x * ALONG[1] + y * ACROSS[1] - height


def lying(elements: list[str], height: float = 0) -> str:
    return svg.sheared(elements, (0, -height), ALONG, ACROSS)


def _sides(colour: Colour, top: float, depth: float, grown: float) -> str:
    x, y = plan.LID[0] / 2 + grown, plan.LID[1] / 2 + grown
    front = svg.rect(0, 0, 2 * x, depth, svg.hex_of(colour))
    end = svg.rect(0, 0, 2 * y, depth, shade(colour, 0.22))
    return svg.sheared([end], on_lid((x, -y), top), ACROSS, (0, 1)) + svg.sheared(
        [front], on_lid((-x, y), top), ALONG, (0, 1)
    )


def plain_box(colour: Colour) -> str:
    """With the middle of its lid at the origin."""
    x, y = plan.LID[0] / 2 + 7, plan.LID[1] / 2 + 7
    lid = palette.mix(colour, palette.PAPER, 0.2)
    return (
        lying([svg.rect(-x, -y, 2 * x + 14, 2 * y + 12, svg.INK, rx=14, opacity=0.16)], -84)
        + _sides(colour, 0, 84, 4)
        + _sides(lid, 0, 20, 7)
        + lying([svg.rect(-x, -y, 2 * x, 2 * y, shade(lid, -0.25))])
    )


def _button_on_lid(button: Button) -> str:
    place, radius = plan.PLACES[button], plan.diameter(button) / 2
    colour = cap_colour(button)
    layers = [
        *((height, radius + 2, 0.4) for height in (0, 1, 2)),
        (3, radius + 2, 0.12),
        *((height, radius - 2, 0.3) for height in (4, 5, 6, 7)),
        (8, radius - 2, -0.12),
    ]
    drawn = [lying([svg.circle(place, size, shade(colour, dark))], up) for up, size, dark in layers]
    return "".join(drawn) + lying([cover.sticker(button, place, radius * 0.6)], 8.3)


def finished_box() -> str:
    near = {button.seat: x for button, (x, y) in plan.PLACES.items() if button.seat and y > 0}
    shapes = [cover.outlined(seat, (x, 52), 24, ("white", 2.7)) for seat, x in near.items()]
    return "".join(
        [
            plain_box(PAINT),
            svg.sheared(shapes, on_lid((0, plan.LID[1] / 2 + 4)), ALONG, (0, 1)),
            lying(cover.artwork()),
            *map(_button_on_lid, sorted(plan.PLACES, key=lambda b: plan.PLACES[b][1])),
        ]
    )


def arm(sleeve: Colour, skin: str, length: float) -> str:
    """With the fingertips at the origin, pointing up."""
    hand, _ = icons.icon(Icon.HAND).layers[0]
    return (
        svg.line([(4, 70), (4, length)], skin, 34)
        + svg.figure(hand, (0, 38), 44, skin)
        + svg.rect(-22, 104, 52, length, shade(sleeve, 0.1), rx=10)
        + svg.rect(-24, 96, 56, 18, shade(sleeve, -0.35), rx=8)
    )
