"""How fast are roll-outs, hints and moves? `python -m benchmarks.bots_speed`

All times are the thread's processor time, at four seats unless a line says otherwise.
"""

import time
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import fmean, median, quantiles

from games import bots
from games.bots import baseline
from games.bots.advice import advise
from games.bots.plans import PLANS
from games.bots.trials import trials_for
from games.engine import Rules, SeatView, apply, heads, new_match, shuffle, view_for

HEADS = [heads(card) for card in range(105)]


def python_rollouts(view: SeatView, count: int) -> int:
    """The baseline's roll-out in plain Python, without the engine's overhead."""
    random, size = Random(0), len(view.hand)
    unseen = [card for card in view.game.deck.cards if card not in view.seen]
    total = 0
    for _ in range(count):
        cards = random.sample(view.hand, size) + random.sample(unseen, size * (view.seats - 1))
        ends = [row[-1] for row in view.board.rows]
        lengths = [len(row) for row in view.board.rows]
        stakes = [sum(HEADS[card] for card in row) for row in view.board.rows]
        for turn in range(size):
            for card in sorted(cards[turn::size]):
                row, closest = -1, 0
                for index, end in enumerate(ends):
                    if closest < end < card:
                        row, closest = index, end
                if row < 0 or lengths[row] == 5:
                    row = stakes.index(min(stakes)) if row < 0 else row
                    total += stakes[row] * (card == cards[turn])
                    lengths[row] = stakes[row] = 0
                ends[row] = card
                lengths[row] += 1
                stakes[row] += HEADS[card]
    return total


def seconds(work: Callable[[], object]) -> float:
    started = time.thread_time()
    work()
    return time.thread_time() - started


def positions(rules: Rules, seats: int, deals: int) -> list[SeatView]:
    """The first seat's decisions in some deals among `easy` bots."""
    random, views = Random(1), []
    for _ in range(deals):
        state = new_match(rules, seats)
        state = apply(state, shuffle(state, random))
        while state.awaited:
            view = view_for(state, state.awaited[0])
            if view.seat == 0 and len(view.choices()) > 1:
                views.append(view)
            state = apply(state, bots.choose("easy", view, seed=random.getrandbits(32)))
    return views


def rollout_rates() -> None:
    view = positions(Rules(), 4, 1)[0]
    trials = trials_for(view, PLANS["expert"], 0)
    batches, count = 200, 200 * 64 * len(view.hand)
    rates = [
        (
            1000 / seconds(lambda: python_rollouts(view, 1000)),
            count / seconds(lambda: baseline.random_rollouts(view, batches, 0)),
            count / seconds(lambda: trials.run(view.choices(), batches)),
        )
        for _ in range(21)
    ]
    python, random, policy = map(median, zip(*rates, strict=True))
    print(f"Roll-outs a second of a whole deal, plain Python: {python:,.0f}")
    print(f"  the kernel, random play: {random:,.0f} ({random / python:.0f} times)")
    print(f"  the kernel, with policies: {policy:,.0f} ({policy / python:.0f} times)")


def report(name: str, work: Callable[[SeatView], object], views: list[SeatView]) -> None:
    times = [1000 * seconds(partial(work, view)) for view in views]
    print(f"{name}: mean {fmean(times):.1f} ms, p95 {quantiles(times, n=20)[-1]:.1f} ms")


def main() -> None:
    bots.warm_up()
    rollout_rates()
    classic, mountain = positions(Rules(), 4, 20), positions(Rules(fan_card="mountain"), 4, 5)
    report("A hint of 100,000 roll-outs", advise, classic)
    report("  at ten seats", advise, positions(Rules(), 10, 5))
    report("  by the general search", advise, mountain)
    for level in bots.LEVELS[1:]:
        report(f"A move by {level}", partial(bots.choose, level, seed=0), classic)
        if bots.searches(level):
            report("  by the general search", partial(bots.choose, level, seed=0), mountain)


if __name__ == "__main__":
    main()
