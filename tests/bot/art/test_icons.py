from dataclasses import replace
from io import BytesIO

from PIL import Image

from bot.art.icons import EMOJI_NAME, icons
from bot.art.sprites import sheet
from game.content import load_content


def test_each_material_and_pick_has_an_icon_of_its_own_that_discord_takes():
    content = load_content()
    drawn = icons(content)

    assert drawn.keys() >= {*content.materials, *content.picks}
    assert len({icon.pixels.tobytes() for icon in drawn.values()}) == len(drawn)
    for icon in drawn.values():
        image = Image.open(BytesIO(icon.png()))
        assert (image.size, image.getchannel("A").getextrema()) == ((128, 128), (0, 255))
        assert EMOJI_NAME.fullmatch(icon.name)
        assert len(icon.name) <= 32


def test_every_shape_leaves_room_for_its_outline():
    for name, grid in sheet("icons").items():
        assert max(len(grid.rows), len(grid.rows[0])) <= 14, name


def test_a_new_entry_needs_no_art_and_new_art_gets_a_new_name():
    content = load_content()

    def jade(colour):
        entry = replace(content.materials["stone"], colour=colour)
        return icons(replace(content, materials={"jade": entry}))["jade"]

    assert jade("#3fbf7f").name == jade("#3fbf7f").name != jade("#bf3f3f").name
