"""Whatever looks like a button can be clicked, and the arrow keys move the way they point."""

import pytest

from tablebox.devices.inputs import keys
from tablebox.show import screen
from tools.family import Family

SIZE = (800, 480)


def click(family, words):
    """Clicks the middle of the text that reads so."""
    scene = family.box.scene()
    canvas = screen.lay_out(scene, screen.canvas_for(scene, screen.cache_for(SIZE), SIZE))
    texts = {" ".join(each.text[0].lines): each.place for each in canvas.items(0) if each.text}
    x, y, width, height = texts[words]
    presses = canvas.presses_at((x + width // 2, y + height // 2))
    return family.wait(2).press(" ".join(presses), pause=0)


def arrow(family, names):
    for name in names.split():
        family.press(keys.button_for(name, family.view.arrows) or "")
    return family


def test_a_game_is_set_up_and_played_by_clicks_alone():
    family = Family()
    for words in ("Assist", "Rules", "Fair raise", "Neurons each", "12", "Done", "Back"):
        click(family, words)
    assert family.inner.chosen.rules["assist"] == {"fair_raise": True, "neurons": 12}
    for words in ("Green", "Red", "Pink", "Play", "Start", "Right guess", "Pink"):
        click(family, words)
    assert family.state["neurons"] == {"4": 12, "1": 11, "8": 13}


@pytest.mark.parametrize(
    ("page", "arrows", "cursor"),
    [((), "right right left", 1), ((), "up down", 0), (("Settings",), "down down up", 1)],
)
def test_arrows_move_the_cursor_the_way_they_point(page, arrows, cursor):
    assert arrow(Family().choose(*page), arrows).view.picture.cursor == cursor


def test_arrows_go_into_a_list_and_out_and_set_a_value():
    family = arrow(Family().choose("Junior Alias").press("raise"), "right up right down left left")
    assert family.say(family.view.picture.value) == "45 s"
    assert arrow(family.press("yes"), "left").prompt == "Press your colour!"
    assert (
        arrow(family.press("stop").choose("How to play"), "right right left").view.picture.page[0]
        == 1
    )
