import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_script_draws_every_picture_of_the_game_in_the_manual(tmp_path):
    subprocess.run([sys.executable, "-m", "scripts.pictures", tmp_path], cwd=ROOT, check=True)

    drawn = {path.name for path in tmp_path.iterdir() if path.stat().st_size}
    assert drawn == {path.name for path in ROOT.glob("docs/pictures/*.png")} - {"balance.png"}
