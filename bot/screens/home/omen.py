"""/omen, and the omen's line on the panel: the choice between its two answers, and the progress.

An omen changes the rules for a few days. An answer is a kind of work, or a payment called an
offering. One answer sets back the growth of the Maw (the monster), and the other brings villagers.
"""

from collections.abc import Iterator

from discord import ButtonStyle

from bot import art
from bot.routes import navigation
from bot.routes.encounters import ChooseAnswer, LaterOmen, MakeOffering
from bot.screens.kit import (
    frame,
    item_words,
    listing,
    omen_words,
    time_words,
    timers,
    words,
)
from bot.screens.kit.line_budget import PanelLine, Priority, Section
from bot.screens.kit.screen import Button, Menu, Option, Row, Screen
from bot.turns.turn import Turn
from game.core import Game
from game.state.events import EventKind
from game.state.siege import CurrentOmen, OmenWork, Reward
from game.systems.effects import deals
from game.systems.effects.deals import Terms
from game.systems.omens import answers, schedule
from game.systems.omens.answers import Progress
from game.systems.omens.schedule import ScheduledOmen
from game.systems.stores import goods
from game.units import DAY

_WORK_BUTTONS = {  # The screen on which each kind of work is done.
    OmenWork.RAISED: Button("Wall", navigation.WallSite()),
    OmenWork.DUG: Button("Mine", navigation.DigSite()),
    OmenWork.GATHERED: Button("Surface", navigation.GatherSite()),
    OmenWork.CRAFTED: Button("Workshop", navigation.Workshop()),
}
_OMEN = Button("Omen", navigation.OmenPage())
_INTRODUCTION = (
    "An omen is a mood of the Maw, which changes the rules for a while. Each has two answers. "
    "One sets the Maw's growth back, and the other brings souls. `/help omens` lists them all."
)
_FIRST_QUESTION = (
    "It is an omen, a mood of the Maw that changes the rules for a while. "
    "Choose an answer. Its reward comes when the omen ends."
)


def panel_lines(turn: Turn[object]) -> Iterator[PanelLine]:
    """Yield the choice of an answer while it waits, and after that a line of progress."""
    game, current = turn.game, turn.game.save.omens.current
    if current is None or not answers.is_introduced(game):
        return
    heading = _panel_heading(turn, current)
    if answers.awaits_choice(game):
        omen, rewards = game.content.omens[current.id], answers.choices(game)
        is_first = not (game.save.omens.met or game.profile.codex.omens)
        can_be_spared = any(omen.answers[reward].lifts for reward in rewards)
        text = words.lines(
            words.sentences(
                heading,
                omen_words.describe(game.content, omen) if can_be_spared else "",
                _FIRST_QUESTION if is_first else "Choose one:",
            ),
            *(omen_words.answer_text(game, current.id, current.day, each) for each in rewards),
        )
        buttons = [_choice_button(game, current, reward) for reward in rewards]
        yield PanelLine(Priority.PRESSING, text, buttons, is_choice=True)
    elif part := answers.progress(game):
        state = omen_words.progress_text(part) if part.left else "done"
        text = f"{heading} {part.answer.name}: {state}."
        priority = Priority.PRESSING if part.left else Priority.NOTABLE
        yield PanelLine(priority, text, [_OMEN], Section.STATUS)
    else:
        yield PanelLine(Priority.NOTABLE, heading, [_OMEN], Section.STATUS)


def omen_page(turn: Turn[object], result_text: str = "") -> Screen:
    game, current, known = turn.game, turn.game.save.omens.current, _known_omens(turn.game)
    cannot_act = listing.cannot_act_line(turn)
    if not known:
        texts = result_text, _INTRODUCTION, "No omen is in sight.", _last_result(turn), cannot_act
        return frame.screen(turn, "Omens", *texts, rows=[frame.GO_TO])
    if not (current and (current.chosen or answers.is_introduced(game))):
        menu = _later_menu(turn, known[1:])
        return _preview_page(turn, known[0], [menu], result_text, _INTRODUCTION)
    omen, part = game.content.omens[current.id], answers.progress(game)
    others = [reward for reward in answers.choices(game) if reward is not current.chosen]
    is_change = current.chosen is not None  # A first choice leads on to the panel, and to Work.
    choices = [_choice_button(game, current, one, from_omen_page=is_change) for one in others]
    buttons = [*_work_buttons(turn, part), *([] if cannot_act else choices)]
    return frame.screen(
        turn,
        words.capital(omen.name),
        result_text,
        words.lines(
            f"*{omen.blurb if answers.has_begun(game, current) else omen.sign}*",
            _timing_text(turn, known[0]),
            "The village is spared it." if current.is_lifted else "",
        ),
        _progress_text(turn, current, part) if part else "",
        _choices_text(turn, current, others),
        _last_result(turn),
        cannot_act,
        rows=[buttons, _later_menu(turn, known[1:]), frame.GO_TO],
        picture=art.cross_section(game),
    )


def later_omen_page(turn: Turn[object], day: int) -> Screen:
    """Show the omen that begins on `day`, or the /omen page if that is no longer a later one."""
    game, current = turn.game, turn.game.save.omens.current
    later = _known_omens(game)[1 if current else 0 :]
    shown = next((each for each in later if each.day == day), None)
    if shown is None:
        return omen_page(turn)
    return _preview_page(turn, shown, [[_OMEN], _later_menu(turn, later)])


def chosen_text(turn: Turn[object]) -> str:
    """Confirm the choice of an answer."""
    game, current, part = turn.game, turn.game.save.omens.current, answers.progress(turn.game)
    if current is None or part is None:
        return ""
    task = omen_words.task_text(game, part.answer, current.day)
    return frame.result_text(turn, f"Your answer: {part.answer.name}.", task)


def after_offering(turn: Turn[Terms]) -> Screen:
    done, detail = omen_words.offering_made_text(turn.game, turn.result)
    return omen_page(turn, frame.result_text(turn, done, detail))


def _known_omens(game: Game) -> list[ScheduledOmen]:
    is_idle = game.run.is_dead or game.run.tutorial_clock_frozen
    return [] if is_idle else schedule.in_forecast(game)


def _preview_page(turn: Turn[object], shown: ScheduledOmen, rows: list[Row], *above: str) -> Screen:
    """Describe an omen that cannot be answered yet."""
    game, omen = turn.game, turn.game.content.omens[shown.id]
    opens_on = max(shown.day - schedule.lead_days(game), game.rules.omens.introduced_on_day)
    opens = time_words.when(turn, time_words.dawn_of(turn, opens_on))
    offered = answers.rewards_on_offer(game)
    return frame.screen(
        turn,
        words.capital(omen.name),
        *above,
        words.lines(f"*{omen.sign}*", _timing_text(turn, shown)),
        words.lines(
            f"You can choose an answer {opens}.",
            *(omen_words.answer_text(game, shown.id, shown.day, reward) for reward in offered),
        ),
        rows=[*rows, frame.GO_TO],
    )


def _panel_heading(turn: Turn[object], current: CurrentOmen) -> str:
    name = words.capital(turn.game.content.omens[current.id].name)
    if answers.has_begun(turn.game, current):
        return f"🔮 **{name}** is here for {time_words.until(turn, _ends_at(turn, current))}."
    wait = time_words.until(turn, time_words.dawn_of(turn, current.day))
    return f"🔮 **{name}** comes in {wait}."


def _choice_button(
    game: Game, current: CurrentOmen, reward: Reward, *, from_omen_page: bool = False
) -> Button:
    label = game.content.omens[current.id].answers[reward].name
    route = ChooseAnswer(current.id, reward, from_omen_page)
    return Button(label, route, emoji=omen_words.EMOJIS[reward])


def _choices_text(turn: Turn[object], current: CurrentOmen, choices: list[Reward]) -> str:
    if not choices:
        return ""
    if current.chosen:
        lead = "Until some of that work is done, you can change to the other answer."
    else:
        lead = (
            "**Choose an answer.** What you do counts from then. The reward grows with the share "
            f"done when the omen ends, {time_words.when(turn, _ends_at(turn, current))}."
        )
    no_souls = Reward.SOULS not in answers.rewards_on_offer(turn.game)
    note = "Births have stopped, so no answer can bring souls." if no_souls else ""
    texts = [omen_words.full_text(turn.game, current.id, current.day, each) for each in choices]
    return words.lines(lead, *texts, note)


def _progress_text(turn: Turn[object], current: CurrentOmen, part: Progress) -> str:
    game, score = turn.game, answers.score(turn.game)
    bar, ends = words.bar(part.done, part.aim), time_words.when(turn, _ends_at(turn, current))
    so_far = omen_words.reward_text(game, part.reward, current.day, score)
    return words.lines(
        omen_words.full_text(game, current.id, current.day, part.reward),
        f"{bar} {omen_words.progress_text(part)}. The reward comes {ends}.",
        f"So far, {so_far[0].lower()}{so_far[1:]}" if 0 < score < answers.FULL_SCORE else "",
        f"It scores {score} for the season. Work past the aim adds only to that." if score else "",
        _next_offering_text(game),
    )


def _next_offering_text(game: Game) -> str:
    if (terms := answers.open_offering(game)) is None:
        return ""
    return words.sentences(
        f"The next payment is {listing.deal_price(game, terms)}.",
        item_words.where_to_get(game, goods.lacking(game, terms.costs)),
        timers.surge_line_within(game, terms.deal.shifts) if deals.can_pay(game, terms) else "",
    )


def _work_buttons(turn: Turn[object], part: Progress | None) -> list[Button]:
    """Return the button with which the chosen answer is done by hand."""
    if part is None:
        return []
    if part.answer.work is not OmenWork.OFFERED:
        return [_WORK_BUTTONS[part.answer.work]]
    terms = answers.open_offering(turn.game)
    if terms is None or listing.cannot_act_line(turn):
        return []
    style = ButtonStyle.primary if part.left else ButtonStyle.secondary
    cannot_pay = not deals.can_pay(turn.game, terms)
    return [Button("Pay now", MakeOffering(part.omen_id), style, disabled=cannot_pay)]


def _ends_at(turn: Turn[object], current: CurrentOmen) -> int:
    """Return when the omen ends, in seconds on the run's clock."""
    return time_words.dawn_of(turn, answers.end_day(turn.game, current))


def _timing_text(turn: Turn[object], known: ScheduledOmen) -> str:
    game, omen = turn.game, turn.game.content.omens[known.id]
    start, length = time_words.dawn_of(turn, known.day), game.rules.omens.days * DAY
    kind = "A chance" if omen.is_helpful else "A threat"
    effects = omen_words.describe(game.content, omen)
    if known.day <= game.run.days_survived:
        return f"{kind}, which ends {time_words.when(turn, start + length)}. {effects}"
    begins, lasts = time_words.when(turn, start), time_words.span(turn, length)
    return f"{kind}, which begins {begins} and lasts {lasts}. {effects}"


def _later_menu(turn: Turn[object], later: list[ScheduledOmen]) -> Menu:
    content, options = turn.game.content, []
    for known in later[: listing.MAX_MENU_ENTRIES]:
        omen = content.omens[known.id]
        wait = time_words.until(turn, time_words.dawn_of(turn, known.day))
        effects = listing.fit_to_entry(omen_words.describe(content, omen))
        label = f"{words.capital(omen.name)}, in {wait}"
        options.append(Option(label, LaterOmen(known.day), effects))
    return Menu("Look up a later omen…", options)


def _last_result(turn: Turn[object]) -> str:
    """Say what the last omen brought, unless the away summary on the same screen does."""
    met = turn.game.save.omens.met
    is_told = any(event.kind is EventKind.OMEN_ENDED for event in turn.summary.events)
    return omen_words.result_text(turn.game, met[-1]) if met and not is_told else ""
