"""The friends page, and the buttons that follow, invite and answer."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from accounts.errors import Refusal
from accounts.htmx import HtmxRequest, go_to
from accounts.models import User
from accounts.names import has_made_up_name
from accounts.standing import require_may_browse
from accounts.throttle import HOUR, Limit
from accounts.views.helpers import for_users
from games.board.wording import joined
from games.friends import following, invitations
from games.friends.lists import lobby_list, page_lists
from games.friends.queries import people_of, settings_of
from games.friends.tags import follow_players, rows_to_follow
from games.history.past import past_match
from games.live.access import find_table
from games.live.announcer import hurry_topics
from games.models import FriendSettings, Match, Notice
from games.notifications.notices import close
from games.tables import seating
from games.tables.hosting import TABLE_LIMIT

FOLLOW_LIMIT = Limit(
    "follow", gettext_lazy("You have followed too many players."), HOUR, 60, per_address=5000
)
INVITE_LIMIT = Limit("invite", gettext_lazy("Too many invitations."), HOUR, 40, per_address=3000)


class SettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = FriendSettings
        fields = ("inviters", "appears_offline")
        widgets = {"inviters": forms.RadioSelect}


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    require_may_browse(user := request.user)
    if not isinstance(user, User):
        return render(request, "friends/page.html")
    context = {
        "lists": mark_safe(page_lists(user)),
        "form": SettingsForm(instance=settings_of(user)),
    }
    return render(request, "friends/page.html", context)


@require_safe
@for_users
def lists(request: HttpRequest, user: User) -> HttpResponse:
    """For a page without a socket."""
    require_may_browse(user)
    return HttpResponse(page_lists(user))


@require_safe
@never_cache
def at_table(request: HttpRequest, code: str) -> HttpResponse:
    """For a lobby without a socket."""
    user = request.user if isinstance(request.user, User) else None
    return HttpResponse(lobby_list(user, find_table(request, code).table.code))


@require_safe
@for_users
def at_results(request: HttpRequest, user: User, slug: str) -> HttpResponse:
    rows = follow_players(user, past_match(slug, user.pk, only_scores=True).match)["rows"]
    return render(request, "friends/results.html", {"rows": [r for r in rows if not r.is_followed]})


@require_POST
@for_users
def save_settings(request: HttpRequest, user: User) -> HttpResponse:
    form = SettingsForm(request.POST)
    if not form.is_valid():
        raise Refusal(_("Choose who may invite you."))
    FriendSettings.objects.update_or_create(user=user, defaults=form.cleaned_data)
    if form.cleaned_data["inviters"] == FriendSettings.Inviters.NOBODY:
        close(invitations.all_invitations().filter(user=user))
    messages.success(request, _("Your choices are saved."))
    return redirect("friends")


@require_POST
@for_users
def follow(request: HtmxRequest, user: User, user_id: int) -> HttpResponse:
    require_may_browse(user)
    FOLLOW_LIMIT.spend(request)
    following.follow(user, user_id)
    return _follow_button(request, user, user_id)


@require_POST
@for_users
def unfollow(request: HtmxRequest, user: User, user_id: int) -> HttpResponse:
    # An id alone must not get a name for an answer.
    was_followed = user.follows.filter(followed__pk=user_id).exists()
    following.unfollow(user, user_id)
    return _follow_button(request, user, user_id) if was_followed else _refreshed(request)


def _follow_button(request: HtmxRequest, user: User, user_id: int) -> HttpResponse:
    if not request.htmx or "listed" in request.POST:
        return _refreshed(request)
    row = next(iter(rows_to_follow(user, [user_id])), None)
    return render(request, "friends/follow.html", {"row": row, "named": "named" in request.POST})


@require_POST
@for_users
def open_table(request: HtmxRequest, user: User) -> HttpResponse:
    invitations.require_may_invite(user)
    ids, match = _whom(request, user)
    INVITE_LIMIT.spend(request)
    TABLE_LIMIT.spend(request)
    table, invited = invitations.open_table(user, ids, invitations.options_like(match))
    hurry_topics()
    messages.success(request, _sent_to(invited))
    return go_to(request, table.get_absolute_url())


@require_POST
@for_users
def invite(request: HtmxRequest, user: User, code: str) -> HttpResponse:
    code = find_table(request, code).table.code
    INVITE_LIMIT.spend(request)
    invited = invitations.invite(code, user, _whom(request, user)[0])
    response = _refreshed(request, reverse("table", args=[code]))
    return trigger_client_event(response, "toast", {"value": _sent_to(invited)})


@require_POST
@for_users
def accept(request: HtmxRequest, user: User, notice_id: int) -> HttpResponse:
    invitation = _own_invitation(user, notice_id)
    # The lobby asks such a guest for their own name.
    if invitation.table and not has_made_up_name(user):
        seating.join(invitation.table.code, user)
    close(Notice.objects.filter(pk=invitation.pk))
    return go_to(request, invitation.path)


@require_POST
@for_users
def decline(request: HtmxRequest, user: User, notice_id: int) -> HttpResponse:
    invitations.decline(_own_invitation(user, notice_id))
    return _refreshed(request)


def _own_invitation(user: User, notice_id: int) -> Notice:
    if invitation := invitations.all_invitations().filter(user=user, pk=notice_id).first():
        return invitation
    raise Refusal(_("This invitation has ended."), status=404)


def _whom(request: HttpRequest, user: User) -> tuple[list[int], Match | None]:
    """One `player` by id, or the people of a `match` that the user played."""
    player, slug = request.POST.get("player", ""), request.POST.get("match", "")
    if player.isdecimal() and len(player) < 10:
        return [int(player)], None
    own = Match.objects.filter(players__user=user).defer("state")
    if match := slug.isalnum() and own.filter(slug=slug).first():
        return people_of(match), match
    raise Refusal(_("Choose whom to invite."))


def _sent_to(invited: list[User]) -> str:
    return _("You have invited %(names)s.") % {"names": joined([each.name for each in invited])}


def _refreshed(request: HtmxRequest, path: str = "friends") -> HttpResponse:
    """The list that holds the button gets the change by its socket, or asks for it."""
    hurry_topics()
    if not request.htmx:
        return redirect(path)
    return trigger_client_event(HttpResponse(status=204), "refresh")
