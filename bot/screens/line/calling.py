"""Callings, skills and perks."""

from collections.abc import Callable

from discord import ButtonStyle

from bot.routes import Home, Route, places
from bot.routes.feats import FeatPage
from bot.routes.line import CarryOn, ChooseCalling, ChoosePerk
from bot.screens.kit import effect_words, feat_words, frame, need_words, words
from bot.screens.kit.screen import Button, Screen
from bot.screens.line import feat
from bot.turns.turn import Turn
from game.content import Content
from game.core import Game
from game.lifecycle.callings import NONE
from game.systems import unlocks
from game.systems.digger import death, feats, skills
from game.units import WHOLE


def calling(turn: Turn[object], did: str = "") -> Screen:
    game = turn.game
    if game.run.tutorial_clock_frozen:
        return _first_choice(turn)
    if game.run.is_dead and game.run.calling and death.has_heir(game):
        return _heirs_choice(turn)
    chosen, key = game.content.callings.get(game.run.calling), feats.own(game)
    own = game.content.feats[key] if key else None
    pair = [] if game.run.is_dead else skills.next_choice(game)
    perks = [Button(game.content.perks[k].name, ChoosePerk(k), ButtonStyle.success) for k in pair]
    return frame.screen(
        turn,
        f"{words.digger(game)} the {chosen.name}"
        if chosen
        else f"{words.digger(game)}, of no calling",
        did,
        _standing(game),
        _choice(game, pair),
        words.sentences(f"💥 **{own.name}.**", own.pitch, feat.standing(turn)) if own else "",
        *(_skill(game, key) for key in game.content.skills),
        rows=[[*perks, *([Button(own.name, FeatPage(), ButtonStyle.primary)] if own else [])]],
    )


def callings(content: Content) -> list[tuple[str, str, str]]:
    """The id, name and gist of each."""
    return [(key, entry.name, entry.blurb) for key, entry in content.callings.items()]


def chosen(turn: Turn[object]) -> str:
    game = turn.game
    if entry := game.content.callings.get(game.run.calling):
        start = effect_words.lasting(game.content, game.content.skills[entry.skill].per_node)
        return words.lines(
            f"**{words.digger(game)} is {words.a(entry.name)}, and the clock is running.**",
            f"A head start: {start}. The first feat comes on day {game.rules.feats.first_day}.",
        )
    return f"**{words.digger(game)} follows no calling, and the clock is running.**"


def switched(turn: Turn[object], landmark: str | None) -> str:
    content = turn.game.content
    if not (turn.game.run.calling and death.has_heir(turn.game)):
        return ""
    return words.lines(
        f"**The heir will be {words.a(words.name(content, turn.game.run.calling))}.**",
        f"The old calling's landmark is left behind: the {words.name(content, landmark)}."
        if landmark
        else "",
    )


def landmark_warning(turn: Turn[object], wanted: str, landmark: str, confirm: Route) -> Screen:
    content = turn.game.content
    lost, new = content.buildings[landmark], content.callings[wanted]
    effects = effect_words.lasting(content, lost.effects)
    return frame.screen(
        turn,
        f"Leave the {lost.name} behind?",
        words.sentences(
            f"If the heir becomes {words.a(new.name)}, the **{lost.name}** is lost for good.",
            f"With it goes {effects}." if effects else "",
            f"The new calling's landmark, the {words.name(content, new.landmark)}, must be earned "
            "and built.",
        ),
        rows=[
            [
                Button(f"Become {words.a(new.name)}", confirm, ButtonStyle.danger),
                Button(f"Keep the {lost.name}", Home()),
            ]
        ],
        home=False,
    )


def _first_choice(turn: Turn[object]) -> Screen:
    game = turn.game
    return frame.screen(
        turn,
        "Choose a calling",
        "**Choosing starts the clock:** days pass, people eat, and the Maw starts walking. "
        "Each calling brings a head start in one skill, a landmark, and from day "
        f"{game.rules.feats.first_day} a **feat** of its own. Only an heir can change it.",
        _prospectus(game.content),
        "*With no calling there is no feat, head start or landmark, and no heir can take one up.*",
        rows=[_choices(game, ChooseCalling), [Button("No calling", ChooseCalling(NONE))]],
    )


def _heirs_choice(turn: Turn[object]) -> Screen:
    game = turn.game
    content, old = game.content, game.content.callings[game.run.calling]
    learned = words.dotted(
        *(f"{skill.name} {skills.node(game, key)}" for key, skill in content.skills.items())
    )
    stands = old.landmark in game.save.machines
    kept = words.percent(game.rules.skills.inherit_factor)
    return frame.screen(
        turn,
        "The heir's calling",
        words.sentences(
            f"The line follows the **{old.name}**'s calling. The heir may take another, with no "
            f"head start, and keeps {kept} of each skill either way.",
            f"A change leaves the {words.name(content, old.landmark)} behind." if stands else "",
            "Nothing changes until you send the heir.",
        ),
        f"Skills now: {learned}",
        _prospectus(content),
        rows=[
            _choices(game, places.Heirs),
            [
                Button(
                    f"Carry on as {words.a(old.name)}",
                    CarryOn(game.run.calling),
                    ButtonStyle.success,
                )
            ],
        ],
    )


def _prospectus(content: Content) -> str:
    return words.lines(
        *(
            f"**{entry.name}: the {one.name}.** {one.pitch}\n*{entry.blurb}*"
            for one in content.feats.values()
            if (entry := content.callings[one.calling])
        )
    )


def _choice(game: Game, pair: list[str]) -> str:
    """One level at a time, so that each perk has room to say all that it does."""
    if not pair:
        return ""
    content, perks = game.content, [game.content.perks[key] for key in pair]
    level = f"{words.name(content, perks[0].skill)} {perks[0].node}"
    return words.lines(
        f"✨ **Choose a perk for {level}.** Taking one closes the other.",
        *(
            f"**{perk.name}** · {feat_words.perk_today(game, perk)}\n*{perk.blurb}*"
            for perk in perks
        ),
        "More are waiting after this." if len(skills.open_perks(game)) > len(pair) else "",
    )


def _choices(game: Game, route: Callable[[str], Route]) -> list[Button]:
    return [
        Button(entry.name, route(key), ButtonStyle.primary)
        for key, entry in game.content.callings.items()
        if key != game.run.calling
    ]


def _standing(game: Game) -> str:
    content, entry = game.content, game.content.callings.get(game.run.calling)
    if entry is None:
        return (
            f"Skills stop at level {game.rules.skills.foreign_nodes}. There is no feat or landmark."
        )
    landmark = content.buildings[entry.landmark]
    if entry.landmark in game.save.machines:
        return f"{entry.blurb} The {landmark.name} stands."
    if need := unlocks.first_unmet(game, landmark.needs):
        task = need_words.requirement(content, need)
        return f"{entry.blurb} The calling's landmark is the {landmark.name}: first {task}."
    return f"{entry.blurb} The calling's landmark is the {landmark.name}, which can now be built."


def _skill(game: Game, key: str) -> str:
    content, skill = game.content, game.content.skills[key]
    node, top, xp = skills.node(game, key), skills.top_node(game, key), game.run.skills.get(key, 0)
    goal = game.rules.skills.node_xp[min(node, top - 1)]
    if node >= top:
        progress = "mastered"
    else:
        progress = "rises at dawn" if xp >= goal else f"{xp:,}/{goal:,} XP"
    perks = [
        f"{perk.name} ({feat_words.perk_today(game, perk)})"
        for perk in map(content.perks.__getitem__, game.save.training.perks)
        if perk.skill == key
    ]
    ahead = [p.node for p in content.perks.values() if p.skill == key and node < p.node <= top]
    next_perk = f"A perk at level {min(ahead)}." if ahead else ""
    return words.lines(
        f"**{skill.name} {node}/{top}** {words.bar(xp, goal)} {progress}",
        words.dotted(
            effect_words.lasting(content, skill.per_node, node * WHOLE) if node else "", *perks
        ),
        "" if node >= top else f"*{words.sentences(skill.blurb, next_perk)}*",
    )
