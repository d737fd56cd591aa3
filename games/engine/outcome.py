"""Counting heads: when a match ends, and who has won."""

from dataclasses import dataclass

from games.engine.cards import Deck
from games.engine.state import Scores, State


@dataclass(frozen=True, slots=True)
class Team:
    """How the players stand who play as one against the buffalo."""

    taken: int
    weight: int  # what each of their heads counts
    buffalo: int

    @property
    def score(self) -> int:
        return self.taken * self.weight

    @property
    def lead(self) -> int:
        """The team wins if this ends above zero."""
        return self.buffalo - self.score


@dataclass(frozen=True)
class Outcome:
    """The classic result: fewest heads wins, and equal totals share a place."""

    deck: Deck

    def deal_heads(self, state: State) -> Scores:
        return tuple(self.deck.heads(cards) for cards in state.taken) or (0,) * state.seats

    def totals(self, state: State) -> Scores:
        """The heads that count, those of the running deal included."""
        deals = state.counted_scores
        if len(state.scores) < state.deal_number and not state.practising:
            deals += (self.deal_heads(state),)
        return tuple(sum(deal[seat] for deal in deals) for seat in range(state.seats))

    def ends_match(self, state: State) -> bool:
        """Asked after each turn, before a finished deal is scored."""
        rules = state.rules
        deal_over = len(state.turns) == state.length
        if state.practising or not (deal_over or rules.stop == "at-once"):
            return False
        if deal_over and len(state.counted_scores) + 1 == rules.deals:
            return True
        target_counts = rules.deals is None or rules.stop == "at-once"
        return target_counts and max(self.totals(state)) >= rules.target

    def team(self, totals: Scores) -> Team | None:
        """None where everyone plays for themselves."""
        return None

    def places(self, totals: Scores) -> tuple[int, ...]:
        """Each seat's place, from 1.

        >>> Outcome(Deck()).places((12, 30, 12, 7))
        (2, 4, 2, 1)
        """
        return tuple(1 + sum(other < total for other in totals) for total in totals)
