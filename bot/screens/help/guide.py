"""The guide. Every name and figure in it is read from the tables, so it is never out of date."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from bot.screens.help import (
    basics,
    bell,
    callings,
    changes,
    gambles,
    hold,
    line,
    maw,
    omens,
    refuge,
    relics,
    runs,
    seasons,
    village,
    work,
)
from bot.screens.help.subject import Subject


@dataclass(frozen=True, slots=True)
class Topic:
    name: str
    about: str
    paragraphs: Callable[[Subject], Iterator[str]]


TOPICS = {
    "start": Topic("How to play", "The goal, the clock and the panel", basics.start),
    "commands": Topic("Commands", "All of them", basics.commands),
    "digging": Topic("Digging", "Strata, picks and weather", work.digging),
    "materials": Topic("Materials", "Where each is found, and what it is for", work.materials),
    "crafts": Topic("Crafts", "Every recipe, and what opens it", work.crafts),
    "buildings": Topic("Buildings", "Every building and machine", work.buildings),
    "maw": Topic("The Maw and walls", "What it does, and what holds it", maw.paragraphs),
    "omens": Topic("Omens", "The Maw's moods, and their trials", omens.paragraphs),
    "relics": Topic("Relics", "The sealed rooms, and what each relic does", relics.paragraphs),
    "village": Topic("The village", "Growth, and the elder's goals", village.paragraphs),
    "tales": Topic("Tales and the scout", "Who comes to you, and with what", village.tales),
    "callings": Topic(
        "Callings and skills", "Feats, levels, perks and landmarks", callings.paragraphs
    ),
    "line": Topic("Death and heirs", "Handing on, legacies, traits and breaches", line.paragraphs),
    "refuge": Topic("The refuge", "How a line ends, and who is saved", refuge.paragraphs),
    "bell": Topic("The bell", "Buying each other time", bell.paragraphs),
    "looks": Topic("Looks", "What each deed earns", runs.looks),
    "challenges": Topic("Challenges", "Harder runs, and Harrow codes", runs.challenges),
    "gambles": Topic("Hollow and ritual", "Black Hollow and the Astrolabe", gambles.paragraphs),
    "hold": Topic("The Hold", "Sieges that a server meets together", hold.paragraphs),
    "seasons": Topic(
        "Seasons and races", "The boards, the winner and the chronicle", seasons.paragraphs
    ),
    "new": Topic("What is new", "For a line begun before omens", changes.paragraphs),
    "privacy": Topic("Privacy", "What is stored", basics.privacy),
}
