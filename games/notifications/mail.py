"""A notice as mail, with a link that stops all such mail."""

from smtplib import SMTPRecipientsRefused, SMTPResponseException

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse

from games.models import Notice, Recipient
from games.notifications.queues import NotSent
from games.notifications.wording import words_of

SALT = "nimmt.stop-mail"


def stop_token(user_id: int) -> str:
    """It never expires, and all it can do is stop mail."""
    return signing.Signer(salt=SALT, sep=".").sign(str(user_id))


def user_id_of(token: str) -> int | None:
    try:
        return int(signing.Signer(salt=SALT, sep=".").unsign(token))
    except signing.BadSignature:
        return None


def compose(recipient: Recipient, notice: Notice) -> EmailMessage:
    origin, words = settings.PUBLIC_URL or recipient.origin, words_of(notice)
    stop = origin + reverse("stop_mail", args=[stop_token(recipient.user_id)])
    context = {"user": recipient.user, "words": words, "link": origin + notice.path, "stop": stop}
    return EmailMessage(
        " ".join(f"Nimmt: {words.title}".split()),
        render_to_string("notifications/mail.txt", context),
        to=[recipient.user.email],
        headers={
            "List-Unsubscribe": f"<{stop}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            "Auto-Submitted": "auto-generated",
        },
    )


def send(message: EmailMessage) -> None:
    try:
        message.send()
    except SMTPRecipientsRefused as error:
        code = max(code for code, _reply in error.recipients.values())
        raise NotSent(f"status {code}", is_final=code >= 500) from None
    except SMTPResponseException as error:
        raise NotSent(f"status {error.smtp_code}", is_final=error.smtp_code >= 500) from None
    except (OSError, ValueError) as error:
        raise NotSent(type(error).__name__, is_final=not isinstance(error, OSError)) from None
