"""Who may read a pad, and who may write on it."""

from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.errors import MembersOnly, Refusal
from accounts.models import User, site_policy
from accounts.standing import require_may_browse, require_not_banned
from games.models import Pad


def find_pad(request: HttpRequest, code: str) -> Pad:
    require_may_browse(request.user)
    if isinstance(request.user, User):
        require_not_banned(request.user)
    if pad := Pad.objects.filter(code=code).first():
        return pad
    raise Refusal(_("There is no score pad at this address."), 404)


def is_keeper(pad: Pad, user_id: int | None) -> bool:
    return user_id is not None and pad.keepers.filter(pk=user_id).exists()


def find_own_pad(request: HttpRequest, code: str) -> Pad:
    pad = find_pad(request, code)
    if not is_keeper(pad, request.user.pk):
        raise Refusal(_("You can follow this pad, but not write on it."), 403)
    require_may_keep(request)
    return pad


def find_offered_pad(request: HttpRequest, code: str, key: str) -> Pad:
    pad = find_pad(request, code)
    if not constant_time_compare(key, pad.key):
        raise Refusal(_("There is no score pad at this address."), 404)
    require_may_keep(request)
    return pad


def require_may_keep(request: HttpRequest) -> None:
    user = request.user
    if isinstance(user, User):
        require_not_banned(user)
    is_member = isinstance(user, User) and not user.is_guest
    if not (is_member or site_policy().guests):
        raise MembersOnly(_("This site has no guests. Log in to keep score."))
