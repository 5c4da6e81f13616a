"""A figure that would crash a command stops the bot as it starts."""

import pytest

from game.content.checks import problems
from game.content.retired import Retired
from tests.support.games import tuned


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ({"picks": {"star_pick": {"tier": 6}}}, "picks.toml: star_pick.tier is 6, and can be 5"),
        ({"rules": {"skills": {"foreign_nodes": 25}}}, "rules.toml: skills.foreign_nodes is 25"),
        ({"rules": {"skills": {"node_xp": [*range(1, 9)]}}}, "skills.node_xp is 8"),
        ({"rules": {"line": {"grave_share": 1_001}}}, "rules.toml: line.grave_share is 1,001"),
        ({"rules": {"village": {"hunger_tiers": []}}}, "village.hunger_tiers must not be empty"),
        ({"rules": {"walls": {"plain_materials": []}}}, "plain_materials must not be empty"),
        ({"rules": {"time": {"forecast_days": 401}}}, "rules.toml: time.forecast_days is 401"),
        ({"buildings": {"well": {"max_count": 1_001}}}, "buildings.toml: well.max_count is 1,001"),
        ({"words": {"warnings": {"hunger": "{cuont} died."}}}, "words.toml: warnings.hunger"),
        ({"words": {"warnings": {"gates": "{"}}}, "words.toml: warnings.gates"),
        (
            {"retired": {"materials": {"stone": Retired()}}},
            "stone: materials.toml still has this id",
        ),
        (
            {"retired": {"materials": {"flint": Retired(becomes="chert")}}},
            "materials: unknown id 'chert'",
        ),
        ({"retired": {"metals": {"flint": Retired()}}}, "retired.toml: unknown id 'metals'"),
    ],
)
def test_it_is_refused_with_its_file_and_entry_named(tables, message):
    assert message in "\n".join(problems(tuned(**tables)))
