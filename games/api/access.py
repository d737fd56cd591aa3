"""Who is asking, and how often they may."""

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from ninja.security import HttpBearer

from accounts.errors import Refusal
from accounts.models import User
from accounts.throttle import MINUTE, Limit
from games.programs.accounts import holder_of, require_allowed, require_switched_on

READ_LIMIT = Limit("api", gettext_lazy("Too many requests."), MINUTE, 120, per_address=1200)
MOVE_LIMIT = Limit("api_move", gettext_lazy("Too many requests."), MINUTE, 1200)


class Token(HttpBearer):
    """Admits a program. With `or_anyone`, a request without a token is treated as a page's is."""

    def __init__(self, limit: Limit, *, or_anyone: bool = False) -> None:
        super().__init__()
        self.limit, self.or_anyone = limit, or_anyone

    def __call__(self, request: HttpRequest) -> bool:
        require_switched_on()
        if program := super().__call__(request):
            request.user = program
        elif self.header in request.headers or not self.or_anyone:
            READ_LIMIT.spend(request)
            message = _("This needs a program’s valid token, as “Authorization: Bearer TOKEN”.")
            if request.headers.get(self.header, "").lower().startswith("bearer "):
                message = _("The token is wrong, or was revoked. Get a new one at /programs/.")
            raise Refusal(message, status=401)
        self.limit.spend(request)
        if program:
            require_allowed(program)
        return True

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        return holder_of(token)


def user_of(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise Refusal(_("Log in, or send a program’s token."), status=401)
    return request.user
