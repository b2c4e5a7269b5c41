"""Words and sounds for the events that all games share. A `GameSpec` supplies its own."""

from collections.abc import Mapping

from tablebox.config.setting import described
from tablebox.rules.game import AnyGame, Event, Reason, Refusal, TableEvent
from tablebox.rules.offers import WAIT_A_MOMENT
from tablebox.rules.spec import AnySpec
from tablebox.scene.sound import Cue, Sound
from tablebox.scene.speech import THE_WINNERS_ARE
from tablebox.scene.text import Text, counted, joined, labelled, said_as, text, who
from tablebox.scene.units import minutes_and_seconds, points

CUES: Mapping[TableEvent, Cue] = {
    TableEvent.FROZE: Cue.FREEZE,
    TableEvent.RESUMED: Cue.RESUME,
    TableEvent.ASKED: Cue.ASK,
    TableEvent.KEPT: Cue.BACK,
    TableEvent.TOOK_BACK: Cue.UNDO,
    TableEvent.WENT_BACK: Cue.UNDO,
    TableEvent.WILD_PRESSES: Cue.LULLABY,
    TableEvent.RULE_CHANGED: Cue.CHANGE,
    TableEvent.LEFT: Cue.LEAVE,
    TableEvent.JOINED: Cue.JOIN,
    TableEvent.SEATED: Cue.CHANGE,
    TableEvent.POINTS_ADDED: Cue.MEND,
    TableEvent.ENDED: Cue.WINNER,
    TableEvent.WON: Cue.WINNER,
}


def tell(kind: AnySpec, events: tuple[Event, ...]) -> Text:
    return joined(*(_tell(kind, event) for event in events), between=" · ")


def _tell(kind: AnySpec, event: Event) -> Text:
    match event.kind:
        case TableEvent.FROZE:
            return text("Paused")
        case TableEvent.RESUMED:
            return text("The game goes on")
        case TableEvent.ASKED:
            return text("Take it back?")
        case TableEvent.KEPT:
            return text("Nothing was taken back")
        case TableEvent.TOOK_BACK:
            return text("Taken back")
        case TableEvent.WENT_BACK:
            line = text("The game goes back to {time}", time=minutes_and_seconds(*event.numbers))
            return said_as(line, text("The game goes back"))
        case TableEvent.WILD_PRESSES:
            return text("Hello, little hands!")
        case TableEvent.RULE_CHANGED if event.rule:
            name, _, seat = event.rule[0].partition(".")
            row = described(kind.rules)[name].row
            assert row
            label = joined(row.label, who(int(seat)), between=" · ") if seat else row.label
            return labelled(label, row.shown(event.rule[1]))
        case TableEvent.LEFT:
            return text("{who} leaves", who=who(*event.seats))
        case TableEvent.JOINED:
            return text("{who} joins", who=who(*event.seats))
        case TableEvent.SEATED if event.seats:
            taken = who(*event.seats)
            return said_as(text("A player takes a seat: {who}", who=taken), taken)
        case TableEvent.SEATED:
            return text("A player leaves the game")
        case TableEvent.POINTS_ADDED:
            return labelled(who(*event.seats), points(event.numbers[1]))
        case TableEvent.ENDED:
            return text("The game is ended early")
        case TableEvent.WON:
            return cheer(event.seats)
    return kind.tell(event)


def cheer(winners: tuple[int, ...]) -> Text:
    seats = who(*winners)
    if not winners:
        return text("Well played!")
    if len(winners) == 1:
        return said_as(text("Winner: {who}!", who=seats), text("The winner is {who}!", who=seats))
    if len(winners) == 2:
        return said_as(text("{who} share the win!", who=seats), THE_WINNERS_ARE, seats)
    return said_as(counted("{n} winner!", "{n} winners!", len(winners)), THE_WINNERS_ARE, seats)


def taken_back(kind: AnySpec, events: tuple[Event, ...]) -> Text:
    # The first event is the press itself; the rest followed from it.
    return took_back(tell(kind, events[:1]))


def took_back(what: Text) -> Text:
    return said_as(text("Taken back: {what}", what=what), text("Taken back"))


def hint(kind: AnySpec, refusal: Refusal) -> Text | None:
    """Why a press was refused. None where the best hint is to say what does work."""
    match refusal.why:
        case Reason.NOT_NOW | Reason.FROZEN:
            return None
        case Reason.NOT_PLAYING:
            return text("{who} is not in this game", who=who(refusal.seat or 0))
        case Reason.DOUBLE_PRESS:
            return text("Counted once")
        case Reason.TOO_SOON:
            return WAIT_A_MOMENT
        case Reason.NOTHING_TO_UNDO:
            return text("There is nothing to take back")
        case Reason.FREEZE_TO_UNDO:
            return text("To take back the whole turn, press {stop} first")
    return kind.hint(refusal.why, refusal.seat or 0)


def sound(kind: AnySpec, event: Event, game: AnyGame) -> Sound:
    """The sound of an event. `game` is as it stands after it."""
    if not isinstance(event.kind, TableEvent):
        return kind.sound(event.kind, event, game)
    says: tuple[Text, ...] = ()
    match event.kind:
        case TableEvent.RESUMED:
            says = kind.prompt(game)
        case TableEvent.ASKED | TableEvent.TOOK_BACK | TableEvent.WON:
            says = (_tell(kind, event),)
        case TableEvent.JOINED | TableEvent.RULE_CHANGED:  # these can come from a press too
            says = (_tell(kind, event),)
    return Sound(CUES[event.kind], says)


def refusal_sound(kind: AnySpec, refusal: Refusal, game: AnyGame) -> Sound | None:
    """The narrator adds the hint's words to it, unless the game has given it others."""
    if refusal.silent:
        return None
    return (
        Sound(Cue.HINT) if isinstance(refusal.why, Reason) else kind.sound(refusal.why, None, game)
    )
