"""Tries each part of a newly built box, and names wrong wires by their header pins."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from tablebox.box.events import TimePassed
from tablebox.box.pages.menu import Menu, MenuItem, MenuItems
from tablebox.box.state import BACK, LEAVE_PAGE, Commands, Page, PageEvent, Replace, State
from tablebox.config.settings import Settings
from tablebox.config.wiring import STRIP_DATA_PIN, header_pin
from tablebox.presses import CONTROLS, Button, Millis, Press, Seat
from tablebox.rules.spec import AnySpec
from tablebox.scene.pictures import Findings, Icon, Poster, Row, Rows, Swatch, Tint
from tablebox.scene.scene import Beads, View, lamps, offer
from tablebox.scene.sound import Cue, Sound
from tablebox.scene.text import Text, said_as, text

PARTS = ("lamps", "strip", "buzzer", "speaker", "buttons")
PATIENCE: Millis = 10_000  # for each button
_LOOK: Millis = 1200
_LISTEN: Millis = 2500


@dataclass(frozen=True)
class SelfTestStep:
    part: str
    lasts: Millis
    view: View
    sound: Sound | None = None
    button: Button | None = None  # the one that is asked for


def _steps(
    settings: Settings, seats: tuple[Seat, ...], spoken: tuple[Text, ...]
) -> Iterator[SelfTestStep]:
    strip, pins = settings.strip, settings.pins
    data_pin = (_wire(STRIP_DATA_PIN),)
    if strip.kind != "none" and strip.seat_lamps:
        for seat in seats:
            prompt = said_as(
                text("Only this lamp should shine: {button}", button=(Button.of(seat),))
            )
            view = View(
                prompt, Poster((Icon.BULB, Button.of(seat))), (), data_pin, lamps((), (seat,))
            )
            yield SelfTestStep("lamps", _LOOK, view)
    if strip.kind != "none" and strip.length:
        for lit in range(1, strip.length + 1):
            swatch, beads = Swatch(Tint.WHITE, lit, strip.length), Beads(((Tint.WHITE, lit),))
            view = View(
                text("The strip should fill, pixel by pixel"), swatch, (), data_pin, strip=beads
            )
            yield SelfTestStep("strip", 150 if lit < strip.length else _LOOK, view)
        for tint, prompt in (
            (Tint.RED, text("The strip should be red")),
            (Tint.GREEN, text("The strip should be green")),
            (Tint.BLUE, text("The strip should be blue")),
        ):
            instructions = (
                said_as(text("If it is not, change colour_order in the settings file.")),
            )
            beads = Beads(((tint, strip.length),))
            yield SelfTestStep(
                "strip",
                _LOOK,
                View(
                    prompt, Swatch(tint, strip.length, strip.length), (), instructions, strip=beads
                ),
            )
    if pins.buzzer is not None:
        view = View(
            text("The buzzer should play a tune"),
            Poster((Icon.TUNE,)),
            (),
            (_wire(pins.buzzer),),
        )
        yield SelfTestStep("buzzer", _LISTEN, view, Sound(Cue.WINNER))
    if settings.speaker.use != "off":
        view = View(text("A speaker, if there is one, should sound"), Poster((Icon.SPEAKER,)))
        yield SelfTestStep("speaker", _LISTEN, view, Sound(Cue.HELLO, spoken))
    # » comes first: once it is known to be right, it can skip the others.
    for button in sorted(
        (*map(Button.of, seats), *CONTROLS), key=lambda each: each is not Button.SKIP
    ):
        wire = (_wire(pins.buttons[button]),) if button in pins.buttons else ()
        wanted = lamps((), (button.seat,) if button.seat else ())
        view = View(text("Press {button}", button=(button,)), Poster((button,)), (), wire, wanted)
        yield SelfTestStep("buttons", PATIENCE, view, button=button)


def as_built(state: State) -> Settings:
    """The settings, without the parts on the header if nothing seems to be wired to it."""
    settings = state.settings
    if not state.buttons.has_bare_pins:
        return settings
    pins = replace(settings.pins, buttons={}, buzzer=None)
    return replace(settings, pins=pins, strip=replace(settings.strip, kind="none"))


def _wire(bcm: int) -> Text:
    return text("Header pin {pin}", pin=header_pin(bcm))


@dataclass(frozen=True)
class SelfTest(Page):
    steps: tuple[SelfTestStep, ...]
    ends_at: Millis | None = None  # when the first of the steps ends
    heard: Mapping[Button, Button | None] = field(default_factory=dict)  # asked for -> pressed
    skipped: tuple[Button, ...] = ()

    takes_every_press = True
    tests_buttons = True

    def is_repeat(self, press: Press, state: State) -> bool:
        """A double of any button would be taken for the next one's wire."""
        return state.guard.is_repeat(press)

    @staticmethod
    def of(
        settings: Settings,
        seats: tuple[Seat, ...],
        kinds: Iterable[AnySpec],
        parts: Collection[str] = PARTS,
        skip: Collection[Button] = (),
    ) -> SelfTest:
        steps = _steps(settings, seats, tuple(kind.title for kind in kinds))
        return SelfTest(
            tuple(step for step in steps if step.part in parts and step.button not in skip)
        )

    @property
    def due(self) -> Millis | None:
        return self.ends_at

    @property
    def _can_skip(self) -> bool:
        return self.steps[0].button is None or self.heard.get(Button.SKIP) is Button.SKIP

    def settings(self, chosen: Settings) -> Settings:
        """Makes the test heard even in quiet mode."""
        return replace(chosen, volume="loud")

    def greeting(self, state: State) -> Commands:
        return self._go_on(self.steps, state)

    def view(self, state: State) -> View:
        step = self.steps[0]
        skip = (offer(Button.SKIP, text("Skip")),) if self._can_skip else ()
        return replace(step.view, offers=skip if step.button else (*skip, BACK))

    def handle(self, event: PageEvent, state: State) -> Commands:
        if not isinstance(event, TimePassed):
            return ()
        asked = self.steps[0].button
        test = replace(self, heard={**self.heard, asked: None}) if asked else self
        return test._go_on(self.steps[1:], state)

    def press(self, button: Button, state: State) -> Commands | None:
        step = self.steps[0]
        if step.button is None:
            if button is Button.SKIP:
                return self._go_on(
                    tuple(each for each in self.steps if each.part != step.part), state
                )
            return LEAVE_PAGE if button is Button.NO else None
        if button is Button.SKIP and self._can_skip:
            test, cue = replace(self, skipped=(*self.skipped, step.button)), Cue.NEXT
        else:
            test = replace(self, heard={**self.heard, step.button: button})
            cue = Cue.RIGHT if button is step.button else Cue.WRONG
        return Sound(cue), *test._go_on(self.steps[1:], state)

    def _go_on(self, steps: tuple[SelfTestStep, ...], state: State) -> Commands:
        if not steps:
            return (Replace(SelfTestResults(self.heard, self.skipped)),)
        page = Replace(replace(self, steps=steps, ends_at=state.now + steps[0].lasts))
        return (page, steps[0].sound) if steps[0].sound else (page,)


@dataclass(frozen=True)
class SelfTestResults(Menu):
    heard: Mapping[Button, Button | None]
    skipped: tuple[Button, ...]

    def title(self, state: State) -> Text:
        return text("Self-test")

    def view(self, state: State) -> View:
        view = super().view(state)
        assert isinstance(view.picture, Rows)
        faults = len(self.faults(as_built(state)))
        return replace(view, picture=Findings(view.picture.rows, view.picture.cursor, None, faults))

    def says(self, view: View) -> tuple[Text, ...]:
        return (view.prompt,)  # pin numbers are for reading

    def faults(self, settings: Settings) -> list[Row]:
        def pin(button: Button) -> int:
            return header_pin(settings.pins.buttons[button])

        rows = []
        for asked, heard in self.heard.items():
            if not settings.pins.buttons.keys() >= {asked, heard or asked}:
                if heard is not asked:
                    rows.append(Row(asked, text("Check its lead, or use Set up buttons")))
            elif heard is None:
                rows.append(Row(asked, text("No press on header pin {pin}", pin=pin(asked))))
            elif heard is not asked:
                pins = {"right": pin(asked), "wrong": pin(heard)}
                if self.heard.get(heard) is not asked:
                    rows.append(
                        Row(asked, text("Move the wire from header pin {wrong} to {right}", **pins))
                    )
                elif all(row.sign is not heard for row in rows):
                    swap = text(
                        "Swapped with {other}: header pins {right} and {wrong}",
                        other=(heard,),
                        **pins,
                    )
                    rows.append(Row(asked, swap))
        return rows

    def items(self, state: State) -> MenuItems:
        right = sum(asked is heard for asked, heard in self.heard.items())
        summary = text("Buttons that work: {right} of {all}", right=right, all=len(self.heard))
        rows = (
            *self.faults(as_built(state)),
            Row(Icon.BULB, summary if self.heard else text("Done")),
            *(Row(button, text("Not tested")) for button in self.skipped),
        )
        return tuple(map(MenuItem, rows))
