"""A game told line by line, for settling disputes."""

from collections.abc import Iterator

from tablebox.rules import words
from tablebox.rules.game import TableEvent
from tablebox.rules.record import GameRecord, LogLine
from tablebox.scene.text import joined


def log(record: GameRecord) -> Iterator[LogLine]:
    for outcome in record.play():
        at = outcome.table.now
        if any(each.kind in record.kind.unlogged for each in outcome.taken_back[:1]):
            continue
        for event in (each for each in outcome.events if each.kind not in record.kind.unlogged):
            if event.kind is TableEvent.TOOK_BACK:
                yield LogLine(at, words.taken_back(record.kind, outcome.taken_back))
            elif event.kind in (TableEvent.FROZE, TableEvent.RESUMED) and outcome.table.game.over:
                continue
            elif event.kind not in (TableEvent.ASKED, TableEvent.KEPT):
                told = words.tell(record.kind, (event,))
                details = record.kind.details(event)
                yield LogLine(at, joined(told, details) if details else told)
