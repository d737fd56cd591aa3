"""Which notices leave the site. Each is judged again just before it is sent."""

from datetime import timedelta
from functools import partial

from django.conf import settings
from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _

from accounts.errors import TooFast
from accounts.folding import fold
from accounts.models import Sanction, User
from accounts.throttle import DAY, HOUR, Limit
from games.models import Device, Mail, Notice, Push, Recipient
from games.notifications import mail, push
from games.notifications.devices import live_devices
from games.notifications.here import who_is_here
from games.notifications.notices import close, open_notices
from games.notifications.queues import CLAIM, Queue, Send
from games.runtime import database
from games.runtime.claims import claim

AT_ONCE = 200
# Whoever answers a push, or was only in another tab, needs no mail about a move.
BEFORE_MAILING = {Notice.Kind.MOVE.value: timedelta(minutes=10)}

TOO_MANY = _("Too many notices.")
PUSH_LIMIT = Limit("push", TOO_MANY, HOUR, per_user=120)
MAIL_LIMIT = Limit("notice_mail", TOO_MANY, DAY, per_user=30, per_target=30)


async def queue_new_notices() -> None:
    while await database.write(queue_deliveries) == AT_ONCE:
        pass


def queue_deliveries() -> int:
    """Whoever is looking at the site has the bell, and at the notice's own page not even that."""
    notices = claim(Notice.objects.all(), "due_at", CLAIM, AT_ONCE)
    if not notices:
        return 0
    now, here = timezone.now(), who_is_here()
    seen = [each.pk for each in notices if here.is_looking(each.user_id, each.path)]
    away = [each for each in notices if not here.is_looking(each.user_id)]
    user_ids = {each.user_id for each in away}
    with transaction.atomic():
        Notice.objects.filter(pk__in=[each.pk for each in notices]).update(due_at=None)
        close(Notice.objects.filter(pk__in=seen))
        devices = list(Device.objects.filter(user__in=user_ids).values_list("pk", "user"))
        Push.objects.bulk_create(
            Push(notice=each, device_id=device_id, due_at=now)
            for each in away
            for device_id, user_id in devices
            if user_id == each.user_id
        )
        readers = Recipient.objects.filter(user__in=user_ids, wants_mail=True)
        reader_ids = set(readers.values_list("user", flat=True))
        Mail.objects.bulk_create(
            Mail(notice=each, due_at=now + BEFORE_MAILING.get(each.kind, timedelta()))
            for each in away
            if each.user_id in reader_ids
        )
    return len(notices)


def _prepare_push(row: Push) -> Send | None:
    notice = _still_news(row.notice_id)
    devices = live_devices(notice.user) if notice else []
    device = next((each for each in devices if each.pk == row.device_id), None)
    if not (notice and device and push.is_known_service(device.endpoint)):
        return None
    if not row.tries and not _has_room(PUSH_LIMIT, notice.user):
        return None

    def send() -> None:
        with translation.override(notice.user.recipient.language):
            if not push.send(device, notice):
                Device.objects.filter(pk=device.pk).delete()

    return send


def _prepare_mail(row: Mail) -> Send | None:
    notice = _still_news(row.notice_id)
    if not (notice and settings.MAIL_ENABLED):
        return None
    user = notice.user
    if not (user.email and user.recipient.wants_mail):
        return None
    if not row.tries and not _has_room(MAIL_LIMIT, user, fold(user.email)):
        return None
    with translation.override(user.recipient.language):
        return partial(mail.send, mail.compose(user.recipient, notice))


def _still_news(notice_id: int) -> Notice | None:
    banned = Sanction.objects.bans().values("user")
    notices = open_notices().filter(user__is_active=True, user__recipient__isnull=False)
    notices = notices.exclude(user__in=banned).select_related("user__recipient", "sender")
    notice = notices.filter(pk=notice_id).first()
    return None if notice is None or who_is_here().is_looking(notice.user_id) else notice


def _has_room(limit: Limit, user: User, target: str = "") -> bool:
    try:
        limit.spend(user, target)
    except TooFast:
        return False
    return True


pushes = Queue(Push, _prepare_push, threads=4)
mails = Queue(Mail, _prepare_mail, threads=2)
