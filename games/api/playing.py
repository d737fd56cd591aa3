"""The routes through which a program plays."""

from django.http import HttpRequest, StreamingHttpResponse
from django.utils.translation import gettext as _
from ninja import Router

from accounts.errors import Refusal
from games.api.access import MOVE_LIMIT, READ_LIMIT, Token, user_of
from games.api.schemas import Answer, Stored
from games.api.stream import Stream
from games.engine import DraftCard, Pick, TakeRow
from games.live.messages import parse_decision, parse_move
from games.models import Player
from games.tables.moves import submit_move

NDJSON = "application/x-ndjson"
MOVE_FOR = {"card": Pick.kind, "row": TakeRow.kind, "draft": DraftCard.kind}

router = Router()


@router.get(
    "/stream/",
    auth=Token(READ_LIMIT),
    openapi_extra={"responses": {200: {"description": "Events", "content": {NDJSON: {}}}}},
)
def stream(request: HttpRequest) -> StreamingHttpResponse:
    """The program is online while it reads this: a line of JSON for each event, by "type".

    hello: it is connected.
    start, end: it has begun or finished playing "match".
    ask: "request" is a request of the bot protocol. Post the answer with this "decision".
    result: a deal is over, and "result" has its heads.
    covered: a bot plays that seat until the program connects anew.
    closed: do not connect again, for the reason in "error".

    Skip empty lines and other types. A new connection is told again all that is open.
    """
    lines = Stream(user_of(request)).lines()
    return StreamingHttpResponse(lines, NDJSON, headers={"X-Accel-Buffering": "no"})


@router.post("/matches/{slug:match}/move/", auth=Token(MOVE_LIMIT), response=Stored)
def move(request: HttpRequest, match: str, answer: Answer) -> Stored:
    """Answer an ask, as in {"decision": "7.3.card", "card": 26}. A repeat changes nothing."""
    number, _dot, ask = answer.decision.rpartition(".")
    fields = answer.model_dump() | {"decision": number, "move": MOVE_FOR[ask]}
    own = Player.objects.filter(match__slug=match, user=user_of(request))
    if (code := own.values_list("match__table__code", flat=True).first()) is None:
        raise Refusal(_("You play in no such match."), status=404)
    submit_move(code, request.user.pk, parse_decision(fields), parse_move(fields))
    return Stored()
