"""The big screen's own regions: the race, the slower reveal and the podium."""

from dataclasses import dataclass
from typing import NamedTuple

from games.board import results, reveal, seats
from games.board.regions import Context, VisibleTable
from games.board.wording import view_of

MS_TO_LAY_DOWN = 400
MS_TO_SHOW = 420
MS_TO_SHOW_ALL = 2600  # a large table turns its cards faster
MS_TO_PAUSE = 150
MS_TO_TAKE = 1900

ON_THE_PODIUM = 3


class Lane(NamedTuple):
    name: str
    heads: int
    kind: str
    hand: tuple[tuple[int, int], ...]  # if it lies open: each card with its heads


def race_context(visible: VisibleTable) -> Context:
    view = view_of(visible)
    rules, heads = view.rules, view.game.deck.heads
    hands = [tuple((card, heads((card,))) for card in hand) for hand in view.open_hands]
    hands += [()] * (view.seats - len(hands))
    sitters = seats.seats_context(visible)["sitters"]
    has_target = (rules.deals is None or rules.stop == "at-once") and not view.team
    return {
        "lanes": [
            Lane(name, total, kind, hand)
            for (name, total, kind), hand in zip(sitters, hands, strict=True)
        ],
        "target": rules.target if has_target and not view.practising else None,
        "is_team": bool(view.team),
    }


@dataclass(frozen=True, slots=True)
class ScreenScript(reveal.Script):
    """The cards are turned one by one, in the order of placement, and a take has its moment."""

    def steps(self) -> list[list[str | int]]:
        count = sum(event.kind == "revealed" for event in self.story.events)
        pace = min(MS_TO_SHOW, MS_TO_SHOW_ALL // count)
        steps: list[list[str | int]] = [["cover", MS_TO_LAY_DOWN]]
        steps += (["show", pace, index] for index in range(count))
        steps.append(["line", MS_TO_PAUSE])
        heads = (event.heads for event in self.story.events if event.kind == "took")
        for kind, ms, *details in reveal.Script.steps(self):
            if kind == "take":
                steps.append([kind, MS_TO_TAKE, *details, next(heads)])
            elif kind not in ("turn", "line"):
                steps.append([kind, ms, *details])
        return steps


def script_context(visible: VisibleTable) -> Context:
    plain = reveal.script_context(view_of(visible)).get("script")
    if plain is None:
        return {}
    return {"script": ScreenScript(plain.story, plain.deck, plain.scores, plain.ends_deal)}


def podium_context(visible: VisibleTable) -> Context:
    """A team has no places, so nobody stands on the podium."""
    context = results.results_context(visible)
    if not context:
        return {}
    finishers = context["finishers"]
    raised = 0 if context["team"] else ON_THE_PODIUM
    return context | {"podium": finishers[:raised], "others": finishers[raised:]}
