import pytest
from PIL import Image
from typer.testing import CliRunner

from balance.line_stats import LineStats
from bot.cli import app
from bot.cli.balance import draw_chart


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--seeds", "0"], "--seeds"),
        (["--only", "weather"], "absent, casual, ending"),
        (["--chart", "chart.txt"], "Name a .png"),
        (["--chart", "missing/chart.png"], "a folder that exists"),
    ],
)
def test_a_bad_option_is_refused_before_anyone_plays(arguments, complaint):
    result = CliRunner().invoke(app, ["balance", *arguments], catch_exceptions=False)

    assert result.exit_code != 0
    assert complaint in result.output


def test_one_topic_is_judged_alone():
    result = CliRunner().invoke(app, ["balance", "--only", "absent", "--seeds", "1"])

    assert "3 of 3 targets met on seeds 0 to 0." in result.output
    assert result.exit_code == 0


def test_the_chart_follows_the_results(tmp_path):
    def chart(days):
        line = LineStats(history=[(day, 2 * day) for day in range(days)])
        image = draw_chart(lambda _: [line])
        image.save(tmp_path / "chart.png")
        with Image.open(tmp_path / "chart.png") as saved:
            return saved.tobytes()

    assert chart(30) == chart(30) != chart(90)
