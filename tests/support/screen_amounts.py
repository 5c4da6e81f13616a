"""Parses amounts of goods out of a screen's text, so that tests can compare them with the game."""

import re
from collections import Counter, defaultdict

from bot.screens.kit import icons, words
from game.systems.stores.accounting import GATE, WALL
from game.units import FOOD, HP, RATION, SOULS, WATER
from tests.support.conservation import holdings, total_wall_hp

_ROUNDED = (FOOD, WATER, WALL)
_LINE = re.compile(
    r"^\*\*(Dug|Made|Gained|Used|Lost|Went down to the refuge):\*\* (.*)",
    re.MULTILINE,
)


def displayed_holdings(game):
    """Return the amount of every good that a screen reports, in the units that it shows."""
    amounts = Counter(holdings(game))
    amounts[FOOD], amounts[WATER] = amounts[FOOD] / RATION, amounts[WATER] / RATION
    amounts[WALL] = total_wall_hp(game) / HP
    return amounts


def amounts_in(content, text):
    """Parse text like `3 stone, 1 soul` into amounts by good. Return None for any other text."""
    nouns = {
        words.amount(content, good, number).split(" ", 1)[1]: good
        for good in (*content.materials, *content.picks, FOOD, WATER, SOULS, WALL, GATE)
        for number in (1, 2)
    }
    terms = [
        re.fullmatch(r"([+−]?)([\d,]+) (.+)", term)
        for term in icons.PLACEHOLDER.sub("", text).split(", ")
    ]
    if not all(term and term[3] in nouns for term in terms):
        return None
    return {nouns[t[3]]: int(t[2].replace(",", "")) * (-1 if t[1] == "−" else 1) for t in terms}


def change_in_result(content, text):
    """Return the net change that a screen's line of gains, costs and losses reports."""
    change = Counter()
    for line in icons.PLACEHOLDER.sub("", text).splitlines():
        parts = [part for part in line.split(" · ") if not part.endswith("for want of room")]
        read = [amounts_in(content, part.removesuffix(" lost")) for part in parts]
        if all(read) and all(part[0] in "+−" or part.endswith(" lost") for part in parts):
            for part, amounts in zip(parts, read, strict=True):
                (change.subtract if part.endswith(" lost") else change.update)(amounts)
    return change


def amounts_in_away_summary(content, text):
    """Return the amounts under each heading of an away summary. Deaths come from its warnings."""
    shown = defaultdict(Counter)
    for heading, listed in _LINE.findall(text):
        amounts = shown[heading]
        for part in re.sub(r" ?\(.*?\)", "", listed).split(" · "):
            amounts.update({} if part in ("", "nothing") else amounts_in(content, part))
    for dead in re.findall(r"^⚠️ .*? (\d+) of the village", text, re.MULTILINE):
        shown["Died"][SOULS] += int(dead)
    return shown


def change_in_ledger(content, text):
    change = Counter()
    for heading, amounts in amounts_in_away_summary(content, text).items():
        (change.update if heading in ("Dug", "Made", "Gained") else change.subtract)(amounts)
    return change


def mismatches(content, shown, before, after):
    """Return (shown, real) for each good whose change was shown wrongly, allowing for rounding.

    Picks are stored as remaining uses and a gate repairs itself, so neither is compared.
    """
    return {
        good: (shown[good], after[good] - before[good])
        for good in {*before, *after, *shown} - {GATE, *content.picks}
        if abs(shown[good] - (after[good] - before[good])) > (1.01 if good in _ROUNDED else 0)
    }
