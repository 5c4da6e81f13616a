import pytest

from bot.art.font import GLYPHS, shortened, text
from bot.art.from_save import strata_of
from bot.art.palette import CLEAR, INKS, RGB, nearest_ink
from bot.art.sprites import sheet, sprite
from game.content import load_content


@pytest.mark.parametrize(
    "name",
    ["buildings", "icons", "looks", "maw", "miniature", "scenery", "strata", "tiles", "villagers"],
)
def test_every_sprite_is_a_rectangle_of_known_inks(name):
    for key, grid in sheet(name).items():
        assert {len(row) for row in grid.rows} == {sprite(name, key).width}, key


def test_the_ramps_leave_room_for_the_clear_ink():
    assert len(INKS) <= CLEAR


def test_a_colour_of_the_palette_is_drawn_as_itself():
    for ink in INKS.values():
        assert nearest_ink(f"#{RGB[3 * ink : 3 * ink + 3].hex()}") == ink


def test_no_two_strata_share_a_hue():
    hues = [stratum.colour // 10 for stratum in strata_of(load_content())]

    assert len(set(hues)) == len(hues)


def test_the_font_has_every_letter_that_the_tables_put_in_a_picture():
    content = load_content()
    named = [*content.strata.values(), *content.callings.values(), *content.challenges.values()]

    assert set("".join([*content.names.diggers, *(each.name for each in named)])) <= set(GLYPHS)


def test_no_two_letters_look_alike():
    assert len({tuple(rows) for rows in GLYPHS.values()}) == len(GLYPHS)


def test_a_letter_that_the_font_lacks_shows_as_a_question_mark():
    assert text("Þór").image.tobytes() == text("??r").image.tobytes()


def test_a_name_is_cut_only_when_it_does_not_fit():
    cut = shortened("W" * 32, 80)

    assert shortened("Sigrun", 80) == "Sigrun"
    assert cut.endswith("..")
    assert 70 < text(cut).width <= 80
