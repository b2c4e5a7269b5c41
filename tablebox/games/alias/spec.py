"""Junior Alias as the box knows it."""

from tablebox.games.alias import guide, prizes, rules, scenes, sounds, versions, words
from tablebox.games.alias.card import CARD
from tablebox.games.alias.settings import BY_THE_BOOK, GENTLE, Rules
from tablebox.rules.spec import GameSpec
from tablebox.scene.pictures import Icon, Medal
from tablebox.scene.text import text

GAME = GameSpec[rules.Alias, Rules, versions.AliasVersion](
    card=CARD,
    versions=versions.VERSIONS,
    start=rules.Alias.start,
    guide=guide.pages,
    feats={
        rules.BEST_TURN: Medal(Icon.ROCKET, text("Best turn")),
        rules.BEST_TURN_ALONE: Medal(Icon.HOURGLASS, text("Best turn as one team")),
    },
    prizes=prizes.PRIZES,
    join_instructions=lambda _teams, _rules: (text("Shuffle the cards and put the pointer last."),),
    view=scenes.view,
    tell=words.tell,
    hint=words.hint,
    cues=sounds.AliasCue,
    clips=sounds.CLIPS,
    phrases=sounds.PHRASES,
    jingle=sounds.JINGLE,
    sound=sounds.sound,
    prompt=sounds.prompt,
    reminder=sounds.reminder,
    chimes=sounds.chimes,
    has_teams=True,
    presets=(GENTLE, BY_THE_BOOK),
    details=words.details,
    turns_played=lambda game: game.turns_played,
    finale=scenes.finale,
    epilogue=scenes.epilogue,
)
