"""Words the notes that tell a player, once, what an update changed for them."""

from typing import assert_never

from bot.screens.kit import heir_words, words
from bot.turns.news import News
from game.core import Game
from game.state.notes import Note, NoteKind


def changes_text(game: Game, news: News) -> str:
    in_order = [note for kind in NoteKind for note in news.notes if note.kind is kind]
    lines = [line for note in in_order for line in _describe(game, note).splitlines()]
    if news.game_has_grown:
        lines.append("A third breach now ends a line. See `/help new`.")
    bullets = [f"- {line}" for line in lines]
    return words.lines("🆕 **The game has changed.**", *bullets) if lines else ""


def _describe(game: Game, note: Note) -> str:
    content = game.content
    goods = words.series(words.amount(content, good, n) for good, n in note.goods.items())
    match note.kind:
        case NoteKind.WORK_AND_BRACE:
            return words.lines(
                "The panel's **Work** button now does the chores in one press. When the end is "
                "near, **Brace** puts everything into lasting longer.",
                "The Maw's bite grows faster than it did. Answering omens for time offsets that.",
                "The scout has gone. You keep your gold, and tales will ask for it.",
            )
        case NoteKind.OMENS_CHANGED:
            return (
                "An omen now asks for one of two answers, in place of a trial. Your marks keep "
                "their effect, and an open trial scores no lower than it stood."
            )
        case NoteKind.CHARCOAL_EXCHANGED:
            yours = f"Yours has become {goods}, one for one." if goods else ""
            return words.sentences("Coal has taken the place of charcoal.", yours)
        case NoteKind.PIT_PAID_BACK:
            return f"The charcoal pit has gone. You were paid back {goods}."
        case NoteKind.TRAITS_KEPT:
            traits = game.run.traits
            if game.run.is_dead or not traits:  # The digger fell before this could be told.
                return ""
            return (
                f"New heirs have no gift or flaw. {words.digger(game)} stays "
                f"{heir_words.trait_names(content, traits)}."
            )
        case NoteKind.PERKS_RETURNED:
            return "Some of your perks have changed, so you choose them again."
        case NoteKind.RELICS_CHANGED:
            return "Some relics are stronger or weaker. `/relics` shows what yours now do."
        case _:
            assert_never(note.kind)
