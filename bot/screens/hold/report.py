"""Describes a siege of the Hold (the server's fortress), in text that is the same for everyone."""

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

HELD, THREATENED, FALLEN, ASLEEP = 0x5C9E5A, 0xE0762F, 0xD0312D, 0x6C8EAD


def embed(
    turn: HoldView, sentries: Sequence[NamedWatch], first: str = "", last: str = ""
) -> tuple[Embed, Attachment]:
    hold = turn.hold
    outlook_colour = FALLEN if hold.fell else THREATENED if turn.forecast.falls else HELD
    is_fresh = hold.seconds < turn.content.hold.siege.wave_seconds
    paragraphs = [
        first,
        words.lines(forecast(turn), outcome(hold.last) if hold.last and is_fresh else ""),
        *(_wave(turn, prospect) for prospect in turn.forecast.prospects),
        words.lines(_walls(turn), _sentries(turn, sentries)),
        last,
    ]
    title = words.dotted("The Hold", f"Siege {hold.number:,}", f"Tier {hold.tier}")
    shown = frame.new_embed(title, ASLEEP if hold.is_asleep else outlook_colour, *paragraphs)
    return shown, frame.attach_picture(shown, hold_picture(turn.content, hold, turn.forecast))


def forecast(turn: HoldView) -> str:
    hold, ahead = turn.hold, turn.forecast
    ends = time_words.timestamp(turn.unix(siege.ends_at(hold)))
    if hold.is_asleep:
        return "💤 **The Hold sleeps**, and the brood waits. A watch wakes both."
    if hold.fell:
        return (
            f"🔥 **The {hold.fell} gate has fallen**, and this siege is lost. It ends {ends}. "
            "The less gets through by then, the fewer tiers it costs."
        )
    if ahead.falls:
        at = turn.unix(ahead.falls_at)
        when = f"**{time_words.timestamp(at)}** ({time_words.timestamp(at, 'F')})"
        return f"Left alone, **the {ahead.falls} gate falls** {when}."
    if ahead.sighting_at is None:
        return (
            f"**The Hold will stand.** The siege ends {ends}, and the wall to spare so far is "
            f"worth **tier {ahead.next_tier}**. More watches raise that."
        )
    sighted = time_words.timestamp(turn.unix(ahead.sighting_at))
    return (
        f"**The gates hold against every wave in sight.** Another is sighted {sighted}, and wall "
        "that is raised now will be there to meet it."
    )


def so_far(turn: HoldView) -> str:
    """Describe the siege so far, in the past tense, so that the text stays true."""
    hold = turn.hold
    told = f"The brood mustered for siege {hold.number:,}."
    for number, wave in enumerate(hold.waves, 1):
        if wave.at <= hold.seconds:
            omen = turn.content.omens[wave.omen].name if wave.omen else "the brood"
            told = f"Wave {number} of {len(hold.waves)} brought {omen} to the {wave.gate} gate."
    stood = words.count(hold.watches, "watch", "watches")
    return words.sentences(
        told,
        f"The {hold.fell} gate fell." if hold.fell else "",
        f"{words.count(hold.defenders, 'defender')} had stood {stood}." if hold.watches else "",
    )


def outcome(ended: SiegeResult) -> str:
    if not ended.watches:
        told = "Nobody stood watch in siege {number}, and the {gate} gate fell."
    elif ended.fell:
        told = "Siege {number} was lost at the {gate} gate, after {watches} by {defenders}."
    else:
        told = "Siege {number} was held with {spare} to spare, by {defenders} in {watches}."
    moved = "The Hold stayed at tier {next}."
    if ended.next_tier != ended.tier:
        moved = "The Hold went from tier {tier} to **{next}**."
    return words.sentences(told, moved).format(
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


def factor(permille: int) -> str:
    return f"×{permille / WHOLE:g}"


def kind_name(content: Content, kind: MaterialKind) -> str:
    """Name a kind of material. A kind with only one wall material takes that material's name."""
    walls = [one.name for one in content.materials.values() if one.wall_hp and one.kind is kind]
    return walls[0] if len(walls) == 1 else content.words.groups[kind]


def tastes(content: Content, omen: str) -> str:
    taste, worth = content.hold.tastes.get(omen), content.hold.worth
    if taste is None:
        return ""
    feat = content.feats[taste.foiled_by]
    return words.dotted(
        f"{content.callings[feat.calling].name}'s {feat.name} {factor(worth.foiled)}",
        f"{kind_name(content, taste.hard)} {factor(worth.hard)}",
        f"{kind_name(content, taste.soft)} {factor(worth.soft)}",
    )


def _wave(turn: HoldView, prospect: Prospect) -> str:
    content, hold, (wave, short) = turn.content, turn.hold, prospect
    if hold.is_asleep:
        when = f"comes {duration_text(ceil_div(wave.at, turn.pace))} after the first watch"
    elif wave.at <= hold.seconds:
        when = f"at the wall, leaves {time_words.timestamp(turn.unix(wave.until))}"
    else:
        when = f"comes {time_words.timestamp(turn.unix(wave.at))}"
    omen = content.omens[wave.omen].name if wave.omen else ""
    number = f"Wave {hold.waves.index(wave) + 1} of {len(hold.waves)}"
    return words.lines(
        words.dotted(f"**{number}, {wave.gate} gate**", omen, when),
        _prospect(short, siege.size(wave)),
        tastes(content, wave.omen),
    )


def _prospect(short: int, bite: int) -> str:
    if short >= bite:
        return f"⚠️ **No wall** stands against its {bite:,} HP."
    if short:
        return f"⚠️ The wall is **{short:,} short** of its {bite:,} HP."
    return f"✅ Its {bite:,} HP are met."


def _walls(turn: HoldView) -> str:
    gates, whole = turn.hold.gates, siege.gate_hp(turn.content, turn.hold.tier)
    return "🧱 " + words.dotted(
        *(
            f"{words.capital(quarter)} {sum(gate.wall.values()) // HP:,} HP"
            + ("" if gate.hp >= whole else f" (gate {gate.hp * 100 // whole}%)")
            for quarter, gate in gates.items()
        )
    )


def _sentries(turn: HoldView, sentries: Sequence[NamedWatch]) -> str:
    hold = turn.hold
    if not hold.watches:
        return "Nobody has stood watch in this siege."
    stood = words.count(hold.watches, "watch", "watches")
    latest = ", ".join(
        f"{words.escape(name) if name else 'a defender'} "
        f"({icons.beside(work, work_name(turn.content, work))}, {gate})"
        for name, gate, work in dict.fromkeys(sentries)
    )
    by = f"{stood} by {words.count(hold.defenders, 'defender')}."
    return words.sentences(by, latest and f"Latest: {latest}.")
