"""What the table asks of one viewer, on the screen and through a screen reader."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.board.regions import Context, VisibleTable, draw_piece
from games.board.results import headline
from games.board.unseated import why_unseated
from games.board.wording import view_of
from games.bots.advice import Facts, facts_of
from games.engine import Event, Story

DECISIONS = ("card", "row", "draft", "team")


def asked_of(visible: VisibleTable) -> str:
    """One of `DECISIONS` if the viewer is to make it now, or else the reason why not."""
    view, seat = view_of(visible), None if visible.viewer.screen else visible.seat
    if view.phase == "over":
        return "over"
    if seat and seat.covered:
        return "covered"
    if visible.table.paused:
        return "paused"
    if visible.table.is_deserted:
        return "deserted"
    if seat is None:
        return "watching"
    if view.is_awaited:
        return view.phase
    return "locked" if view.pick else "waiting"


def prompt_context(visible: VisibleTable) -> Context:
    view, asked = view_of(visible), asked_of(visible)
    facts = f'data-asks="{asked}" data-phase="{view.phase}" data-decision="{visible.decision}"'
    if view.seat is not None:
        facts += f' data-seat="{view.seat + 1}"'
    if view.pick:
        facts += f' data-pick="{view.pick.card:d}"'
    may_resume = asked == "paused" and visible.is_host and not visible.viewer.screen
    return {
        "facts": facts + " data-awaited" * (asked in DECISIONS),
        "words": _prompt_words(visible, asked),
        "button": "return" if asked == "covered" else "resume" if may_resume else "",
        "code": visible.table.code,
    }


def draw_prompt(facts: str, words: str, button: str, code: str) -> str:
    more = button and draw_piece("board/prompt_button.html", button=button, code=code)
    return f"<p {facts}>{escape(words)}</p>{more}"


def _prompt_words(visible: VisibleTable, asked: str) -> str:
    view = view_of(visible)
    match asked:
        case "card" if (seat := visible.seat) and seat.timeouts:
            return _("Time ran out last turn. Choose a card.")
        case "card" if not view.turns and view.team and view.team.weight > 1:
            return _("Choose a card. Your heads count double.")
        case "card":
            return _("Choose a card.")
        case "locked" if view.pick and (seat := visible.seat) and seat.bot_picked:
            words = _("A bot chose %(pick)s for you. You can take it back.")
            if view.pick.flipped:
                words = _("A bot chose %(pick)s for you, flipped. You can take it back.")
            return words % {"pick": view.pick.card}
        case "locked" if view.pick and view.pick.flipped:
            values = {"pick": view.pick.card, "counts_as": view.pick.counts_as}
            return _("You play %(pick)s, flipped to %(counts_as)s.") % values
        case "locked" if view.pick:
            return _("You play %(pick)s.") % {"pick": view.pick.card}
        case "row":
            return _("Your %(stray)s fits nowhere. Take a row.") % {"stray": view.queue[0].card}
        case "draft":
            return _("Take a card for your hand.")
        case "team":
            return _("Use a special card, or place the cards.")
        case "covered" if not visible.table.is_daily:
            return _("A bot is playing for you.")
        case "paused":
            return _("The match is paused.")
        case "deserted" | "covered":
            return _("The match waits for a player to come back.")
        case "watching" if not visible.viewer.screen:
            return why_unseated(visible.table, visible.viewer) or _("You are watching.")
    return ""


def row_choice_context(visible: VisibleTable) -> Context:
    if asked_of(visible) != "row":
        return {}
    view = view_of(visible)
    return {"rows": [facts_of(view, move) for move in view.choices()]}


def draw_row_choice(rows: Sequence[Facts]) -> str:
    buttons = "".join(
        draw_piece(
            "board/row_button.html", number=(row.row or 0) + 1, heads=row.heads, jump=row.jump
        )
        for row in rows
    )
    move = '<input type="hidden" name="move" value="take-row">'
    return f'<form class="row-choice" data-move>{move}{buttons}</form>'


@dataclass(frozen=True, slots=True)
class Announcement:
    """A finished turn in one breath: the viewer's own card, and every take."""

    story: Story
    seat: int | None
    names: tuple[str, ...]
    ends_deal: bool

    def in_words(self) -> str:
        events = self.story.events
        own = [e for e in events if e.kind == "placed" and e.seat == self.seat]
        takes = [self._take(event) for event in events if event.kind == "took"]
        return " ".join(
            [
                _("Turn %(turn)d.") % {"turn": self.story.turn_number},
                *(_own_card(event) for event in own if event.reason != "push"),
                *(takes or [_("Nobody took a row.")]),
                *[_("The deal is over, and new cards are dealt.")] * self.ends_deal,
            ]
        )

    def _take(self, event: Event) -> str:
        heads = event.heads
        if event.seat == self.seat:
            words = ngettext("You took %(heads)d head.", "You took %(heads)d heads.", heads)
        else:
            words = ngettext(
                "%(name)s took %(heads)d head.", "%(name)s took %(heads)d heads.", heads
            )
        return words % {"name": self.names[event.seat or 0], "heads": heads}


def _own_card(event: Event) -> str:
    values = {"card": event.card, "row": (event.row or 0) + 1}
    return _("Your %(card)d went to row %(row)d.") % values


def announcement_context(visible: VisibleTable) -> Context:
    view = view_of(visible)
    story = view.story
    if story is None or view.queue:
        return {}
    ends_deal = story.deal_number != view.deal_number
    return {
        "announcement": Announcement(story, view.seat, visible.names, ends_deal),
        "ending": headline(view, visible.names) if view.phase == "over" else "",
    }


def draw_announcement(announcement: Announcement, ending: str) -> str:
    story, words = announcement.story, escape(f"{announcement.in_words()} {ending}")
    return f'<p data-turn="{story.deal_number}.{story.turn_number}">{words}</p>'
