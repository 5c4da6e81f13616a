from scripts.pictures import PICTURES, pictures


def test_the_script_draws_every_picture_of_the_game_in_the_manual():
    drawn = {f"{name}.png" for name, picture in pictures(seed=3) if picture.png}

    assert drawn == {path.name for path in PICTURES.glob("*.png")} - {"balance.png"}
