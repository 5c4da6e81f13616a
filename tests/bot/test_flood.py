from bot.flood import FloodLimit


def test_a_flood_is_cut_to_the_burst_and_then_to_the_rate_and_slows_nobody_else():
    limit = FloodLimit(burst=20, per_second=2)

    assert sum(limit.allows(1, now=0) for _ in range(100)) == 20
    assert limit.allows(2, now=0)
    assert sum(limit.allows(1, now) for now in range(10, 10_001, 10)) == 20
    assert sum(limit.allows(1, now=99_000) for _ in range(100)) == 20


def test_players_who_have_gone_quiet_cost_no_memory():
    limit = FloodLimit(burst=20, per_second=2)
    for user_id in range(10_000):
        limit.allows(user_id, now=user_id * 100)

    assert len(limit._full_at) == 5
