"""Composes a game from its rules. This is the only place that knows every variant."""

from dataclasses import dataclass
from functools import lru_cache

from games.engine.cards import Deck
from games.engine.dealing import Dealing
from games.engine.outcome import Outcome
from games.engine.placement import Placement
from games.engine.rules import Rules
from games.engine.turns import Turns
from games.engine.variants.both_ends import BothEnds
from games.engine.variants.buffalo import BuffaloDealing, BuffaloOutcome, BuffaloTurns
from games.engine.variants.draft import Draft
from games.engine.variants.even_odd import EvenOdd
from games.engine.variants.flip import FlipTurns
from games.engine.variants.jumping_cow import JumpingCow
from games.engine.variants.mountain import Mountain
from games.engine.variants.special_cards import SpecialPlacement
from games.engine.variants.trimmed import trimmed_deck

PLACEMENTS: dict[str | None, type[Placement]] = {
    "both": BothEnds,
    "even-odd": EvenOdd,
    "mountain": Mountain,
    "jumping-cow": JumpingCow,
    "buffalo": SpecialPlacement,
}
DEALINGS: dict[str | None, type[Dealing]] = {"draft": Draft, "buffalo": BuffaloDealing}
TURNS: dict[str | None, type[Turns]] = {"flip": FlipTurns, "buffalo": BuffaloTurns}
OUTCOMES: dict[str | None, type[Outcome]] = {"buffalo": BuffaloOutcome}


@dataclass(frozen=True, slots=True)
class Game:
    deck: Deck
    dealing: Dealing
    placement: Placement
    turns: Turns
    outcome: Outcome


@lru_cache(maxsize=1024)
def game_for(rules: Rules, seats: int) -> Game:
    rules.check_seats(seats)
    deck = Deck(heads_55=rules.heads_55)
    if rules.deck == "trimmed":
        deck = trimmed_deck(deck, seats)
    placement = PLACEMENTS.get(rules.coop or rules.fan_card or rules.ends, Placement)(deck)
    return Game(
        deck=deck,
        dealing=DEALINGS.get(rules.coop or rules.dealing, Dealing)(deck, placement),
        placement=placement,
        turns=TURNS.get(rules.coop or rules.fan_card, Turns)(placement),
        outcome=OUTCOMES.get(rules.coop, Outcome)(deck),
    )
