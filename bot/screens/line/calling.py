"""The screens for choosing a calling (the digger's class), and for viewing skills and perks.

A calling gives a feat (a special action) and a landmark (a unique building). It can be changed only
for an heir, the next digger of the run. In the tables, a `node` is a level of a skill.
"""

from collections.abc import Callable

from discord import ButtonStyle

from bot.routes import Home, Route, navigation
from bot.routes.line import CarryOn, ChooseCalling, ChoosePerk, FeatPage
from bot.screens.kit import effect_words, feat_words, frame, unlock_words, words
from bot.screens.kit.screen import Button, Screen
from bot.screens.line import feat
from bot.turns.turn import Turn
from game.content import Content
from game.core import Game
from game.lifecycle.callings import NONE
from game.systems import unlocks
from game.systems.digger import death, feats, skills
from game.units import WHOLE


def calling_page(turn: Turn[object], message: str = "") -> Screen:
    game = turn.game
    if game.run.tutorial_clock_frozen:
        return _first_calling_screen(turn)
    if game.run.is_dead and game.run.calling and death.has_heir(game):
        return _heirs_calling_screen(turn)
    entry, feat_id = game.content.callings.get(game.run.calling), feats.of_digger(game)
    perks, perk_ids = game.content.perks, [] if game.run.is_dead else skills.next_perk_choice(game)
    buttons = [Button(perks[key].name, ChoosePerk(key), ButtonStyle.success) for key in perk_ids]
    name, feat_text = words.digger(game), ""
    if feat_id:
        own = game.content.feats[feat_id]
        feat_text = words.sentences(f"💥 **{own.name}.**", own.pitch, feat.status_text(turn))
        buttons.append(Button(own.name, FeatPage(), ButtonStyle.primary))
    return frame.screen(
        turn,
        f"{name} the {entry.name}" if entry else f"{name}, of no calling",
        message,
        _calling_summary(game),
        _perk_offer_text(game, perk_ids),
        feat_text,
        *(_skill_text(game, key) for key in game.content.skills),
        rows=[buttons],
    )


def calling_choices(content: Content) -> list[tuple[str, str, str]]:
    """Return the id, name and description of each calling, for autocomplete."""
    return [(key, entry.name, entry.blurb) for key, entry in content.callings.items()]


def chosen_text(turn: Turn[object]) -> str:
    game = turn.game
    if entry := game.content.callings.get(game.run.calling):
        bonus = effect_words.describe(game.content, game.content.skills[entry.skill].per_node)
        return words.lines(
            f"**{words.digger(game)} is {words.a(entry.name)}, and the clock is running.**",
            f"A head start: {bonus}. The first feat comes on day {game.rules.feats.first_day}.",
        )
    return f"**{words.digger(game)} follows no calling, and the clock is running.**"


def switched_text(turn: Turn[object], landmark: str | None) -> str:
    """Announce the heir's new calling, if any. `landmark` is the building that this gave up."""
    content = turn.game.content
    if not (turn.game.run.calling and death.has_heir(turn.game)):
        return ""
    left_behind = words.name(content, landmark or "")
    return words.lines(
        f"**The heir will be {words.a(words.name(content, turn.game.run.calling))}.**",
        f"The old calling's landmark is left behind: the {left_behind}." if landmark else "",
    )


def landmark_warning(turn: Turn[object], wanted: str, landmark: str, confirm: Route) -> Screen:
    """Ask before a change to the calling `wanted` loses a landmark. `confirm` makes the change."""
    content = turn.game.content
    lost, new = content.buildings[landmark], content.callings[wanted]
    effects = effect_words.describe(content, lost.effects)
    become = Button(f"Become {words.a(new.name)}", confirm, ButtonStyle.danger)
    return frame.screen(
        turn,
        f"Leave the {lost.name} behind?",
        words.sentences(
            f"If the heir becomes {words.a(new.name)}, the **{lost.name}** is lost for good.",
            f"With it goes {effects}." if effects else "",
            f"The new calling's landmark, the {words.name(content, new.landmark)}, must be earned "
            "and built.",
        ),
        rows=[[become, Button(f"Keep the {lost.name}", Home())]],
        home=False,
    )


def _first_calling_screen(turn: Turn[object]) -> Screen:
    game = turn.game
    return frame.screen(
        turn,
        "Choose a calling",
        "**Choosing starts the clock:** days pass, people eat, and the Maw starts walking. "
        "Each calling brings a head start in one skill, a landmark, and from day "
        f"{game.rules.feats.first_day} a **feat** of its own. Only an heir can change it.",
        _describe_callings(game.content),
        "*With no calling there is no feat, head start or landmark, and no heir can take one up.*",
        rows=[_calling_buttons(game, ChooseCalling), [Button("No calling", ChooseCalling(NONE))]],
    )


def _heirs_calling_screen(turn: Turn[object]) -> Screen:
    game = turn.game
    content, old = game.content, game.content.callings[game.run.calling]
    learned = words.dotted(
        *(f"{skill.name} {skills.level(game, key)}" for key, skill in content.skills.items())
    )
    landmark = words.name(content, old.landmark)
    kept_share = words.percent(game.rules.skills.inherit_factor)
    label = f"Carry on as {words.a(old.name)}"
    stay = Button(label, CarryOn(game.run.calling), ButtonStyle.success)
    return frame.screen(
        turn,
        "The heir's calling",
        words.sentences(
            f"The line follows the **{old.name}**'s calling. The heir may take another, with no "
            f"head start, and keeps {kept_share} of each skill either way.",
            f"A change leaves the {landmark} behind." if old.landmark in game.save.machines else "",
            "Nothing changes until you send the heir.",
        ),
        f"Skills now: {learned}",
        _describe_callings(content),
        rows=[_calling_buttons(game, navigation.Heirs), [stay]],
    )


def _describe_callings(content: Content) -> str:
    lines = []
    for its_feat in content.feats.values():
        entry = content.callings[its_feat.calling]
        lines.append(f"**{entry.name}: the {its_feat.name}.** {its_feat.pitch}\n*{entry.blurb}*")
    return words.lines(*lines)


def _perk_offer_text(game: Game, perk_ids: list[str]) -> str:
    if not perk_ids:
        return ""
    content, perks = game.content, [game.content.perks[key] for key in perk_ids]
    level = f"{words.name(content, perks[0].skill)} {perks[0].node}"
    return words.lines(
        f"✨ **Choose a perk for {level}.** Taking one closes the other.",
        *(f"**{p.name}** · {feat_words.describe_perk_today(game, p)}\n*{p.blurb}*" for p in perks),
        "More are waiting after this." if len(skills.open_perks(game)) > len(perk_ids) else "",
    )


def _calling_buttons(game: Game, route: Callable[[str], Route]) -> list[Button]:
    return [
        Button(entry.name, route(key), ButtonStyle.primary)
        for key, entry in game.content.callings.items()
        if key != game.run.calling
    ]


def _calling_summary(game: Game) -> str:
    content, entry = game.content, game.content.callings.get(game.run.calling)
    if entry is None:
        cap = game.rules.skills.foreign_nodes
        return f"Skills stop at level {cap}. There is no feat or landmark."
    landmark = content.buildings[entry.landmark]
    if entry.landmark in game.save.machines:
        return f"{entry.blurb} The {landmark.name} stands."
    if need := unlocks.first_unmet(game, landmark.needs):
        task = unlock_words.describe(content, need)
        return f"{entry.blurb} The calling's landmark is the {landmark.name}: first {task}."
    return f"{entry.blurb} The calling's landmark is the {landmark.name}, which can now be built."


def _skill_text(game: Game, key: str) -> str:
    content, skill = game.content, game.content.skills[key]
    level, cap = skills.level(game, key), skills.max_level(game, key)
    xp = game.run.skills.get(key, 0)
    xp_needed = game.rules.skills.node_xp[min(level, cap - 1)]
    if level >= cap:
        progress = "mastered"
    else:
        progress = "rises at dawn" if xp >= xp_needed else f"{xp:,}/{xp_needed:,} XP"
    perks = [
        f"{perk.name} ({feat_words.describe_perk_today(game, perk)})"
        for perk in map(content.perks.__getitem__, game.save.training.perks)
        if perk.skill == key
    ]
    perk_levels = [
        p.node for p in content.perks.values() if p.skill == key and level < p.node <= cap
    ]
    next_perk = f"A perk at level {min(perk_levels)}." if perk_levels else ""
    bonus = effect_words.describe(content, skill.per_node, strength=level * WHOLE) if level else ""
    return words.lines(
        f"**{skill.name} {level}/{cap}** {words.bar(xp, xp_needed)} {progress}",
        words.dotted(bonus, *perks),
        "" if level >= cap else f"*{words.sentences(skill.blurb, next_perk)}*",
    )
