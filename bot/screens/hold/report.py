"""Describes a siege of the Hold (the server's fortress), in text that is the same for everyone.

Waves of monsters (the brood) attack its gates. A watch is one player's contribution: it adds a work
(a material or a feat) at a gate. The tier sets the size of a siege.
"""

from collections.abc import Sequence

from discord import Embed

from bot.art.hold import hold_picture
from bot.screens.kit import frame, icons, time_words, words
from bot.screens.kit.screen import Attachment
from bot.turns.holds import HoldView
from db.holds import NamedWatch
from game.content import Content
from game.content.world import MaterialKind
from game.durations import duration_text
from game.hold import siege
from game.hold.forecast import Prospect
from game.state.hold import SiegeResult
from game.units import HP, WHOLE, ceil_div

HELD, THREATENED, FALLEN, ASLEEP = 0x5C9E5A, 0xE0762F, 0xD0312D, 0x6C8EAD  # Embed colours.


def embed(
    view: HoldView, latest_watches: Sequence[NamedWatch], top_text: str = "", bottom_text: str = ""
) -> tuple[Embed, Attachment]:
    hold = view.hold
    outlook_colour = FALLEN if hold.fell else THREATENED if view.forecast.falls else HELD
    is_new_siege = hold.seconds < view.content.hold.siege.wave_seconds
    last_result = outcome(hold.last) if hold.last and is_new_siege else ""
    paragraphs = [
        top_text,
        words.lines(_forecast_text(view), last_result),
        *(_wave_text(view, prospect) for prospect in view.forecast.prospects),
        words.lines(_walls_text(view), _latest_watches_text(view, latest_watches)),
        bottom_text,
    ]
    title = words.dotted("The Hold", f"Siege {hold.number:,}", f"Tier {hold.tier}")
    shown = frame.new_embed(title, ASLEEP if hold.is_asleep else outlook_colour, *paragraphs)
    return shown, frame.attach_picture(shown, hold_picture(view.content, hold, view.forecast))


def _forecast_text(view: HoldView) -> str:
    hold, outlook = view.hold, view.forecast
    ends = time_words.timestamp(view.unix(siege.ends_at(hold)))
    if hold.is_asleep:
        return "💤 **The Hold sleeps**, and the brood waits. A watch wakes both."
    if hold.fell:
        return (
            f"🔥 **The {hold.fell} gate has fallen**, and this siege is lost. It ends {ends}. "
            "The less gets through by then, the fewer tiers it costs."
        )
    if outlook.falls:
        at = view.unix(outlook.falls_at)
        when = f"**{time_words.timestamp(at)}** ({time_words.timestamp(at, 'F')})"
        return f"Left alone, **the {outlook.falls} gate falls** {when}."
    if outlook.sighting_at is None:
        return (
            f"**The Hold will stand.** The siege ends {ends}, and the wall to spare so far is "
            f"worth **tier {outlook.next_tier}**. More watches raise that."
        )
    sighted = time_words.timestamp(view.unix(outlook.sighting_at))
    return (
        f"**The gates hold against every wave in sight.** Another is sighted {sighted}, and wall "
        "that is raised now will be there to meet it."
    )


def so_far(view: HoldView) -> str:
    """Describe the siege so far, in the past tense, so that the text stays true."""
    hold = view.hold
    sentence = f"The brood mustered for siege {hold.number:,}."
    for number, wave in enumerate(hold.waves, 1):
        if wave.at <= hold.seconds:
            omen = view.content.omens[wave.omen].name if wave.omen else "the brood"
            sentence = f"Wave {number} of {len(hold.waves)} brought {omen} to the {wave.gate} gate."
    stood = words.count(hold.watches, "watch", "watches")
    return words.sentences(
        sentence,
        f"The {hold.fell} gate fell." if hold.fell else "",
        f"{words.count(hold.defenders, 'defender')} had stood {stood}." if hold.watches else "",
    )


def outcome(ended: SiegeResult) -> str:
    if not ended.watches:
        sentence = "Nobody stood watch in siege {number}, and the {gate} gate fell."
    elif ended.fell:
        sentence = "Siege {number} was lost at the {gate} gate, after {watches} by {defenders}."
    else:
        sentence = "Siege {number} was held with {spare} to spare, by {defenders} in {watches}."
    tier_change = "The Hold stayed at tier {next}."
    if ended.next_tier != ended.tier:
        tier_change = "The Hold went from tier {tier} to **{next}**."
    return words.sentences(sentence, tier_change).format(
        number=f"{ended.number:,}",
        gate=ended.fell,
        watches=words.count(ended.watches, "watch", "watches"),
        defenders=words.count(ended.defenders, "defender"),
        spare=f"{(ended.strength - WHOLE) // 10:,}%",
        tier=ended.tier,
        next=ended.next_tier,
    )


def work_name(content: Content, work: str) -> str:
    return content.feats[work].name if work in content.feats else words.name(content, work)


def _factor_text(permille: int) -> str:
    return f"×{permille / WHOLE:g}"


def kind_name(content: Content, kind: MaterialKind) -> str:
    """Name a kind of material. A kind with only one wall material takes that material's name."""
    walls = [one.name for one in content.materials.values() if one.wall_hp and one.kind is kind]
    return walls[0] if len(walls) == 1 else content.words.groups[kind]


def tastes(content: Content, omen: str) -> str:
    """List the feat and the two kinds of material whose worth an omen changes in its wave."""
    taste, worth = content.hold.tastes.get(omen), content.hold.worth
    if taste is None:
        return ""
    feat = content.feats[taste.foiled_by]
    return words.dotted(
        f"{content.callings[feat.calling].name}'s {feat.name} {_factor_text(worth.foiled)}",
        f"{kind_name(content, taste.hard)} {_factor_text(worth.hard)}",
        f"{kind_name(content, taste.soft)} {_factor_text(worth.soft)}",
    )


def _wave_text(view: HoldView, prospect: Prospect) -> str:
    content, hold, (wave, short_hp) = view.content, view.hold, prospect
    if hold.is_asleep:
        when = f"comes {duration_text(ceil_div(wave.at, view.pace))} after the first watch"
    elif wave.at <= hold.seconds:
        when = f"at the wall, leaves {time_words.timestamp(view.unix(wave.until))}"
    else:
        when = f"comes {time_words.timestamp(view.unix(wave.at))}"
    omen = content.omens[wave.omen].name if wave.omen else ""
    number = f"Wave {hold.waves.index(wave) + 1} of {len(hold.waves)}"
    return words.lines(
        words.dotted(f"**{number}, {wave.gate} gate**", omen, when),
        _shortfall_text(short_hp, siege.size(wave)),
        tastes(content, wave.omen),
    )


def _shortfall_text(short_hp: int, wave_hp: int) -> str:
    if short_hp >= wave_hp:
        return f"⚠️ **No wall** stands against its {wave_hp:,} HP."
    if short_hp:
        return f"⚠️ The wall is **{short_hp:,} short** of its {wave_hp:,} HP."
    return f"✅ Its {wave_hp:,} HP are met."


def _walls_text(view: HoldView) -> str:
    gates, full_hp = view.hold.gates, siege.gate_hp(view.content, view.hold.tier)
    return "🧱 " + words.dotted(
        *(
            f"{words.capital(side)} {sum(gate.wall.values()) // HP:,} HP"
            + ("" if gate.hp >= full_hp else f" (gate {gate.hp * 100 // full_hp}%)")
            for side, gate in gates.items()
        )
    )


def _latest_watches_text(view: HoldView, latest_watches: Sequence[NamedWatch]) -> str:
    hold = view.hold
    if not hold.watches:
        return "Nobody has stood watch in this siege."
    stood = words.count(hold.watches, "watch", "watches")
    latest = ", ".join(
        f"{words.escape(name) if name else 'a defender'} "
        f"({icons.beside(work, work_name(view.content, work))}, {gate})"
        for name, gate, work in dict.fromkeys(latest_watches)
    )
    counts = f"{stood} by {words.count(hold.defenders, 'defender')}."
    return words.sentences(counts, latest and f"Latest: {latest}.")
