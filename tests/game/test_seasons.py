from game import seasons
from game.content.rules import SeasonRules

RULES = SeasonRules(omens=3, hold_adds=200, race_days=[4])


def test_only_the_best_omens_count_and_each_omen_once():
    omens = [("frost", 90), ("frost", 80), ("rot", 10), ("flood", 70), ("glut", 40)]

    score = seasons.score(RULES, omens)

    assert score.counted == [("frost", 90), ("flood", 70), ("glut", 40)]
    assert (score.points, score.best_omen) == (200, 90)


def test_the_hold_adds_a_fifth_at_most():
    points = [seasons.score(RULES, [("frost", 100)], share).points for share in (500, 1000, 9000)]
    assert points == [110, 120, 120]


def test_each_server_has_its_own_harrow_each_season():
    terrains = {seasons.terrain_seed(server, season) for server in (1, 2) for season in (1, 2)}
    assert len(terrains) == 4
