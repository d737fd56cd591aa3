"""The tutorial's deal, and what the coach says at each decision."""

from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.engine import Deal, Pick, Rules, State, TakeRow, apply, new_match

RULES = Rules(deals=1)
DEAL = Deal(
    rows=((8,), (23, 27), (46, 50, 55), (71,)),
    hands=((3, 19, 29, 64, 82, 90), (11, 58, 60, 68, 85, 87), (5, 7, 21, 66, 74, 77)),
)


@dataclass(frozen=True, slots=True)
class Lesson:
    teaching: str | Promise
    task: str | Promise
    answer: Pick | TakeRow
    correction: str | Promise
    replies: tuple[int, ...] = ()  # the cards of the two bots


LESSONS = (
    Lesson(
        _(
            "The bull heads on the cards are penalty points: take as few as you can. "
            "Each turn, everyone adds one card to the rows, which only ever go up."
        ),
        _("Choose your 29 and lock it in. It will follow the 27."),
        Pick(0, 29),
        _("That one can wait. Start with the 29."),
        (11, 74),
    ),
    Lesson(
        _(
            "Your 29 is higher than the 11 too, but you don’t get to choose: "
            "a card always follows the closest lower card."
        ),
        _("Which of your cards would go to row 1? Play it."),
        Pick(0, 19),
        _("Not that one. Row 1 ends in 11 and row 2 in 29, so look for a card between them."),
        (58, 77),
    ),
    Lesson(
        _(
            "A row holds five cards. Whoever plays the sixth takes the five. "
            "Cards are placed lowest first, so someone could fill row 3 just before your 64."
        ),
        _("Stay out of it: play your 82."),
        Pick(0, 82),
        _("The 82 is the safest: it is close to the 77, and that row still has room."),
        (60, 66),
    ),
    Lesson(
        _(
            "The 66 was the sixth card, and cost 15 heads! "
            "There is one more way to take a row: a card that is lower than every row’s last."
        ),
        _("Play the card that fits nowhere, while that is cheap."),
        Pick(0, 3),
        _("That card fits a row. Which one is too low for all four?"),
        (85, 21),
    ),
    Lesson(
        _(
            "Now you must take a row, and your 3 starts it anew. Count heads, not cards: "
            "most cards have 1, but fives have 2, tens 3, doubles 5, and the 55 has 7."
        ),
        _("Take the row with the fewest heads."),
        TakeRow(0, 1),
        _("Another row is cheaper. The number beside each row is its heads."),
    ),
    Lesson(
        _("Three cards, but only 3 heads. Row 4 is full now, and it is worth 10."),
        _("Play the card that stays clear of it."),
        Pick(0, 64),
        _("The 90 would be the sixth card in row 4. Keep it for now."),
        (68, 5),
    ),
    Lesson(
        _("Row 4 is still full. But if someone plays a card between 85 and yours, they take it."),
        _("Play your last card, and hope."),
        Pick(0, 90),
        _("Only the 90 is left."),
        (87, 7),
    ),
)


def state_after(lessons: int) -> State:
    """The position once this many lessons are answered."""
    state = apply(new_match(RULES, len(DEAL.hands)), DEAL)
    for lesson in LESSONS[:lessons]:
        for seat, card in enumerate(lesson.replies, 1):
            state = apply(state, Pick(seat, card))
        state = apply(state, lesson.answer)
    return state


def lesson_at(state: State) -> Lesson | None:
    """Each decision of the deal is the learner's, so they count alike."""
    return LESSONS[state.decision - 1] if state.decision <= len(LESSONS) else None
