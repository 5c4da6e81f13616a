"""A digger's fall, and the heir's first morning."""

from discord import ButtonStyle

from bot import art
from bot.routes import Home, places
from bot.routes.line import CarryOn
from bot.routes.refuge import AskToSeal
from bot.screens.kit import (
    event_words,
    frame,
    line_words,
    matters,
    need_words,
    returns,
    stakes,
    time_words,
    words,
)
from bot.screens.kit.matters import Matter, Part, Rank
from bot.screens.kit.screen import Button, Screen
from bot.screens.line import ending, heirs
from bot.screens.line.prevention import prevention
from bot.turns.turn import Turn
from game.core import Game
from game.lifecycle import lineage
from game.lifecycle.carry_on import Succession
from game.state.run import Cause
from game.systems.digger import death, looks
from game.systems.refuge import epilogue

_PERKS_NAMED = 2


def death_screen(turn: Turn[object], did: str = "") -> Screen:
    game = turn.game
    if game.run.cause_of_death is Cause.SEALED:
        return ending.last_screen(turn, did)
    if death.line_has_ended(game):
        return ending.last_screen(turn, did, words.sentences(_fall(turn), _no_heir(game)))
    seal = [Button("Seal the door…", AskToSeal())] if game.save.refuge.souls else []
    ledger = [frame.LEDGER] if returns.is_absence(turn) else []
    every = [
        Matter(Rank.ALWAYS, returns.news(turn), part=Part.NOTICE),
        *returns.before_a_death(turn),
        Matter(Rank.ALWAYS, did, part=Part.ANSWER),
        *_obituary(turn),
    ]
    return frame.page(
        turn,
        title(game),
        *matters.written(every),
        rows=[
            [*ways_on(game), *seal],
            [Button("Lineage", places.Lineage()), *ledger],
            frame.GO_TO,
        ],
        picture=art.run_card(game),
    )


def title(game: Game) -> str:
    if death.line_has_ended(game):
        return ending.title(game)
    return f"{words.digger(game)} has fallen"


def obituary(turn: Turn[object]) -> list[str]:
    return matters.written(_obituary(turn))


def _obituary(turn: Turn[object]) -> list[Matter]:
    """Who, when and why; what would have prevented it; and what comes next."""
    game, run = turn.game, turn.game.run
    is_sealed = game.save.refuge.is_sealed
    tally = words.dotted(
        words.count(run.days_survived, "day"),
        f"{run.depth_reached} m",
        words.count(run.blocks_mined, "tile"),
        f"{words.count(game.save.village.peak, 'soul')} at most",
    )
    return [
        Matter(Rank.ALWAYS, _fall(turn), part=Part.ANSWER),
        Matter(Rank.ALWAYS, f"The line: {tally}", part=Part.ANSWER),
        Matter(Rank.ALWAYS, "" if is_sealed else prevention(turn), part=Part.OUTLOOK),
        Matter(Rank.ALWAYS, _nearest_unlock(game), part=Part.OUTLOOK),
        Matter(Rank.ALWAYS, _prospects(game)),
        Matter(Rank.ALWAYS, stakes.of_line(game)),
    ]


def _fall(turn: Turn[object]) -> str:
    game, run = turn.game, turn.game.run
    (own,) = lineage.generations(game, -1)
    fell = time_words.stamp(turn.unix(game.save.clock.seconds))
    return words.sentences(
        f"{words.digger(game)}, {words.ordinal(run.generation)} of the line, fell {fell} "
        f"on day {run.days_survived:,}: **{event_words.fate(run.cause_of_death)}**.",
        f"They held for {words.count(own.days, 'day')}." if run.generation > 1 else "",
    )


def ways_on(game: Game) -> list[Button]:
    if epilogue.choices(game):
        return [Button("The last choice", Home(), ButtonStyle.success)]
    if not death.has_heir(game):
        return [Button("New run", places.NewRun(), ButtonStyle.success)]
    switch = [Button("Change calling", places.Calling())] if game.run.calling else []
    return [Button("Carry on", CarryOn(), ButtonStyle.success), *heirs.button(game), *switch]


def succession(turn: Turn[object], heir: Succession) -> str:
    """Who has come, and what the death cost."""
    game, fallen = turn.game, heir.fallen
    content, stones = game.content, game.save.gravestones
    digger = words.titled(words.digger(game), words.name(content, game.run.calling))
    forgotten = words.some([words.name(content, key) for key in heir.forgotten], _PERKS_NAMED)
    buried = line_words.chiefly(content, heir.buried, named=1)
    where = "Put by with" if fallen.cause is Cause.RETIRED else "Buried with"
    waiting = stones and stones[-1].gen == fallen.gen
    kept = words.percent(game.rules.skills.inherit_factor)
    back = words.percent(game.rules.line.recovered_share)
    return words.lines(
        words.sentences(
            f"**{digger}, {words.plain(fallen.name)}'s {words.plain(fallen.successor_relation)}, "
            f"carries on**, with {kept} of each skill.",
            f"Forgotten: {forgotten}." if forgotten else "",
        ),
        _inheritance(game, heir),
        _breach(turn, heir) if fallen.cause is Cause.MAW_BREACH else "",
        f"The old calling's landmark is left behind: the {words.name(content, heir.landmark_left)}."
        if heir.landmark_left
        else "",
        words.sentences(
            f"{where} {words.plain(fallen.name)}: {buried}." if buried else "",
            "Some came out of tanks and orders." if game.tally.resources_gained else "",
            f"A shift in `/lineage` brings back {back}." if waiting else "",
        ),
    )


def _inheritance(game: Game, heir: Succession) -> str:
    """Whoever hands on has just read what the traits and the legacy do."""
    content, legacy = game.content, heir.fallen.legacy
    if heir.fallen.cause is not Cause.RETIRED:
        return f"{' but '.join(line_words.trait(content, key) for key in game.run.traits)}."
    is_kept = legacy in game.run.legacies
    return words.sentences(
        f"{line_words.character(content, game.run.traits)}.",
        f"The line keeps **{line_words.legacy_name(content, legacy)}**."
        if legacy and is_kept
        else "",
    )


def _breach(turn: Turn[object], heir: Succession) -> str:
    walk = min(front.walk_seconds for front in turn.game.save.maw.fronts)
    return (
        f"The breach took {words.count(heir.souls_lost, 'soul')}, the tunnel and the queue. "
        f"The Maw has drawn off for {time_words.span(turn, walk)}."
    )


def _nearest_unlock(game: Game) -> str:
    if nearest := looks.nearest_unlock(game):
        look = game.content.looks[nearest[0]]
        if look.deed:
            deed = need_words.requirement(game.content, look.deed, nearest[1])
            return f"**Nearest unlock:** the {look.name}. {words.capital(deed)}."
    return ""


def _prospects(game: Game) -> str:
    souls, below = game.save.village.population, game.save.refuge.souls
    if game.save.refuge.is_sealed:
        return "The door of the refuge is sealed, and no heir will come out."
    if not death.has_heir(game):
        return f"{_no_heir(game)} Your records and your wardrobe go with you into a new run."
    breached = game.run.cause_of_death is Cause.MAW_BREACH and souls > 1
    toll = "; the breach will take up to two thirds" if breached else ""
    return words.sentences(
        heirs.first_in_line(game),
        f"The village has {words.count(souls, 'soul')}{toll}.",
        f"The refuge holds {below:,}, and its door is open." if below else "",
        f"The grave takes {words.percent(game.rules.line.grave_share)} of the stores.",
        "The clock waits for you.",
    )


def _no_heir(game: Game) -> str:
    """Why none comes, where the title does not say."""
    if game.save.refuge.is_sealed:
        return ""
    if not game.save.village.population:
        return "Nobody is left to send."
    if game.run.has_scattered:
        return f"After a {words.ordinal(game.save.maw.breaches + 1)} breach, the survivors scatter."
    return "This run allows no heir."
