"""Buttons for the day's work: the panel's moves, digging, gathering and the wall."""

from bot.routes import Route
from bot.routes.feats import PerformFeat
from bot.routes.line import ChoosePerk, OpenGravestone
from bot.routes.machines import FillTank, PutUp
from bot.routes.omens import MakeOffering
from bot.routes.quoted import Quoted
from bot.routes.workshop import OrderCraft
from game.core import Game
from game.idle.moves import Move, Verb
from game.systems.digger import hands
from game.systems.siege import walls


class MakeMove(Quoted):
    """A suggestion or a tutorial beat. It leaves the player on the panel."""

    verb: Verb
    subject: str = ""
    amount: int = 0
    side: str | None = None
    offer_at = 3

    def terms(self, game: Game) -> object:
        return self._in_its_own_place().terms(game)

    def _in_its_own_place(self) -> Quoted:
        match self.verb:
            case Verb.WALL:
                return RaiseWall(self.subject, self.amount, self.side)
            case Verb.GATHER:
                return Gather(self.subject, self.amount)
            case Verb.DIG:
                return Dig(self.subject, shifts=self.amount)
            case Verb.CRAFT:
                return OrderCraft(self.subject, self.amount)
            case Verb.BUILD:
                return PutUp(self.subject)
            case Verb.REFILL:
                return FillTank(self.subject)
            case Verb.PERK:
                return ChoosePerk(self.subject)
            case Verb.FEAT:
                return PerformFeat()
            case Verb.RECOVER:
                return OpenGravestone()
            case Verb.OFFER:
                return MakeOffering(self.subject)


class KeepDigging(Route):
    """A bare `/dig` that leaves the player on the panel."""


class Dig(Quoted):
    goal: str | None = None
    tiles: int | None = None
    shifts: int | None = None
    offer_at = 3

    def terms(self, game: Game) -> object:
        return min(1 if self.shifts is None else self.shifts, hands.shifts(game))


class PlanDig(Route):
    goal: str


class DigQueue(Route):
    page: int = 0


class TrimQueue(Quoted):
    tiles: int | None = None
    offer_at = 1

    def terms(self, game: Game) -> object:
        """The queue is dug from its start and cut from its end."""
        return game.save.tasks.positions[-1:]


class Gather(Quoted):
    what: str | None = None
    shifts: int | None = None
    offer_at = 2

    def terms(self, game: Game) -> object:
        """With no shift left, a single one is refused, which tells when the next comes."""
        return min(self.shifts or 1, hands.shifts(game) or 1)


class RaiseWall(Quoted):
    material: str | None = None
    blocks: int | None = None
    side: str | None = None
    offer_at = 3

    def terms(self, game: Game) -> object:
        """How many of the blocks would go up, and whether weaker ones would come down for them."""
        if self.material not in game.content.materials or not self.blocks:
            return None
        named = [front for front in game.save.maw.fronts if front.side == self.side]
        front = named[0] if named else walls.weakest_front(game)
        blocks = min(self.blocks, walls.room_for(game, front, self.material))
        return blocks, walls.blocks_in(front.layers) + blocks > walls.capacity(game)

    def to_last(self) -> Move | None:
        if self.material and self.blocks:
            return Move(Verb.WALL, self.material, self.blocks, self.side)
        return None


class OrderMaterials(Route):
    picks: tuple[str, ...] = ()
    bits: int = 0
    """The same by their places in the table, for a button, which has no room for their names."""

    def materials(self, game: Game) -> list[str]:
        packed = (key for n, key in enumerate(game.content.materials) if self.bits >> n & 1)
        return [*self.picks, *packed]

    def repeated(self, game: Game) -> Route:
        chosen, places = self.materials(game), enumerate(game.content.materials)
        return OrderMaterials(bits=sum(1 << n for n, key in places if key in chosen))


class OrderReserve(Route):
    reserve: int
