"""Mailing a password link, so that a failure shows and an address's account does not."""

import logging
from smtplib import SMTPRecipientsRefused, SMTPSenderRefused

from django.conf import settings
from django.contrib.auth.forms import PasswordResetForm
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.smtp import EmailBackend
from django.core.mail.message import sanitize_address
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from accounts import recovery, throttle
from accounts.errors import Refusal
from accounts.folding import fold
from accounts.models import User
from accounts.redirects import mailed_address

logger = logging.getLogger(__name__)


def send_password_link(request: HttpRequest, address: str) -> None:
    throttle.MAIL_FAILURE.require_room(request)
    throttle.MAIL.spend(request, fold(address))
    mails = [_mail(request, user) for user in PasswordResetForm().get_users(address)]
    try:
        with get_connection() as server:
            # First, and for every address alike: how it ends must not depend on an account.
            if isinstance(server, EmailBackend):
                _ask_whether_it_would_send(server, address)
            server.send_messages(mails)
    except (OSError, ValueError) as error:
        # An error's text may hold the address.
        logger.error("A password link could not be mailed: %s", _without(address, error))
        throttle.MAIL.refund(request, fold(address))
        throttle.MAIL_FAILURE.spend(request)
        message = _("The mail could not be sent. Try again later, or get back in without email.")
        raise Refusal(message, status=503) from None


def _mail(request: HttpRequest, user: User) -> EmailMessage:
    context = {
        "user": user,
        "origin": mailed_address(request, "/").rstrip("/"),
        "path": recovery.password_link(user),
    }
    subject = render_to_string("accounts/mail/reset_subject.txt").strip()
    body = render_to_string("accounts/mail/reset_body.txt", context)
    return EmailMessage(subject, body, to=[user.email])


def _ask_whether_it_would_send(server: EmailBackend, address: str) -> None:
    smtp = server.connection
    assert smtp is not None
    sender = sanitize_address(settings.DEFAULT_FROM_EMAIL, "utf-8")
    smtp.ehlo_or_helo_if_needed()
    code, reply = smtp.mail(sender)
    if code >= 400:
        raise SMTPSenderRefused(code, reply, sender)
    code, reply = smtp.rcpt(sanitize_address(address, "utf-8"))
    if code >= 400:
        raise SMTPRecipientsRefused({address: (code, reply)})
    smtp.rset()


def _without(address: str, error: Exception) -> str:
    return repr(error).replace(address, "the address")
