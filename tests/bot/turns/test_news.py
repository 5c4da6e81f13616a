from dataclasses import fields

import pytest

from bot.turns.news import News

EXAMPLES = {bool: True, int: 60, list: ["anything"]}


@pytest.mark.parametrize("name", [field.name for field in fields(News) if field.name != "returns"])
def test_no_kind_of_news_is_lost_when_two_are_merged(name):
    news, value = News(), EXAMPLES[type(getattr(News(), name))]

    news.add(News(**{name: value}))

    assert getattr(news, name) == value, "Merge this field in News.add."
