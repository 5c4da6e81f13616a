"""Routes (what a button means) for tales, omens, sealed rooms, Black Hollow and the ritual.

A `Quoted` route acts only if its `terms` are as they were when its button was drawn.
`life_stage_key` changes with a new run or character, and a shift is a unit of energy.
"""

from bot.routes import Quoted, Route, life_stage_key
from game.core import Game
from game.idle.moves import Move, Verb
from game.state.siege import Reward
from game.systems.mine import ritual, rooms
from game.systems.omens import answers
from game.systems.people import tales


class HearTale(Route):
    """Open the waiting tale, a short story that ends in a choice."""


class AnswerTale(Quoted):
    answer: str  # The id of the chosen answer.

    def terms(self, game: Game) -> object:
        answer = tales.open_answers(game).get(self.answer)
        quote = answer and tales.terms(game, answer)
        price = quote and (quote.costs, quote.takes, quote.deal.shifts)
        return life_stage_key(game), game.save.council.asked_day, price


class ChooseAnswer(Quoted):
    """Choose one of the two answers to an omen, a few days of changed rules."""

    omen: str
    reward: Reward
    from_omen_page: bool = False  # Return to that page, and not to the panel.

    def terms(self, game: Game) -> object:
        current, is_open = game.save.omens.current, self.reward in answers.choices(game)
        return life_stage_key(game), current and (current.id, current.day), is_open


class LaterOmen(Route):
    """Show an omen that cannot be answered yet."""

    day: int  # The game day on which it begins.


class MakeOffering(Quoted):
    """Pay the goods or shifts that the chosen answer to an omen asks for."""

    omen: str

    def terms(self, game: Game) -> object:
        current, quote = game.save.omens.current, answers.open_offering(game)
        price = quote and (quote.costs, quote.deal.shifts)
        return life_stage_key(game), current and (current.id, current.day), price

    def life_extending_move(self) -> Move:
        return Move(Verb.OFFER, self.omen)


class OpenRoom(Route):
    """Break into a sealed room, which holds a page of the story and a choice of relics."""

    room: str


class ReadPage(Route):
    """Show the story page of a room that has been opened."""

    room: str


class SeeOffer(Route):
    """Show the relics that an opened room offers. The player may keep one."""

    room: str


class KeepRelic(Quoted):
    relic: str  # The id of an item with a lasting bonus and a drawback.

    def terms(self, game: Game) -> object:
        return game.run.run_uuid, rooms.room_offering(game, self.relic)


class _HollowStep(Quoted):
    """A step in Black Hollow, a push-your-luck expedition. It goes stale after any other step."""

    def terms(self, game: Game) -> object:
        hollow = game.save.hollow
        chambers = hollow.expedition and hollow.expedition.chambers
        return life_stage_key(game), (hollow.trips, chambers)


class EnterHollow(_HollowStep):
    pass


class TakeDoor(_HollowStep):
    door: str  # The id of the door into the next chamber.


class LeaveHollow(_HollowStep):
    pass


class HoldRitual(Quoted):
    """Perform the ritual of the Astrolabe (a building), which adds rare materials to the mine."""

    def terms(self, game: Game) -> object:
        return life_stage_key(game), game.run.astrolabe_uses, ritual.price(game)
