from bot.routes.work import OrderCraft
from tests.support import games


def test_an_order_shown_at_one_yield_does_not_stand_at_another():
    game = games.at_peace()
    brick, pick = (
        OrderCraft("brick", 4).with_terms_hash(game),
        OrderCraft("stone_pick").with_terms_hash(game),
    )

    games.under(game, batches={"brick": 500})

    assert brick.is_stale(game)
    assert not pick.is_stale(game)
