"""Chromium for tests: finding it, and pages that are watched for errors."""

import asyncio
import os
import shutil
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
# Chromium's own address bar and its software GPU cost more than the pages do. This list of
# features replaces Playwright's, so it repeats those that matter here.
LEAN = [
    "--disable-gpu",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "PreloadTopChromeWebUI,InitialWebUI,WebUIReloadButton,HttpsUpgrades,PaintHolding,"
    "DestroyProfileOnBrowserClose,AvoidUnnecessaryBeforeUnloadCheckSync,MediaRouter,"
    "OptimizationHints,NetworkTimeServiceQuerying,PreconnectToSearch,AimEnabled",
]
PROGRAMS = ["chromium", "chromium-browser", "google-chrome"]
OWN_HOSTS = {"127.0.0.1", "localhost", None}
TIMEOUT_MS = 20_000
CLOSING_SECONDS = 10
# Chromium reports these by itself, for a refusal or a dropped connection that a test provoked.
PROVOKED = ("status of 4", "status of 503", "Error Code 4", "Error Code 503", "net::ERR_")
HTMX_EVENTS = ("htmx:afterRequest", "htmx:sendError", "htmx:sendAbort", "WebSocket connection to")


@cache
def find_chromium():
    """The path of a Chromium, or None."""
    named = os.environ.get("NIMMT_TEST_CHROMIUM")
    for name in [named] if named else PROGRAMS:
        if path := shutil.which(name):
            return path
    if named:
        return None
    with sync_playwright() as playwright:
        path = playwright.chromium.executable_path
    return path if Path(path).exists() else None


def find_headless_shell():
    """A Chromium that needs a third less of the processor, but has no notifications."""
    return None if "NIMMT_TEST_CHROMIUM" in os.environ else shutil.which("chromium-headless-shell")


class Visitors:
    """Call it for a page in a fresh browser context. `problems` gathers what went wrong."""

    def __init__(self, browser):
        self.browser = browser
        self.contexts = []
        self.problems = []

    def __call__(self, *, phone=False, locale="en", dark=False, **context_options):
        options = {"locale": locale, "color_scheme": "dark" if dark else "light"}
        context = self.browser.new_context(
            **(options | (PHONE if phone else DESKTOP) | context_options)
        )
        context.set_default_timeout(TIMEOUT_MS)
        context.on("console", self._check_message)
        context.on("weberror", lambda error: self.problems.append(f"Script error: {error.error}"))
        context.on("request", self._check_request)
        context.on("response", self._check_response)
        self.contexts.append(context)
        return context.new_page()

    def _check_message(self, message):
        provoked = any(text in message.text for text in PROVOKED + HTMX_EVENTS)
        if message.type == "error" and not provoked:
            self.problems.append(f"Console: {message.text}")

    def _check_request(self, request):
        address = urlsplit(request.url)
        if address.hostname not in OWN_HOSTS:
            self.problems.append(f"Request to another host: {request.url}")

    def _check_response(self, response):
        if response.status >= 400 and urlsplit(response.url).path.startswith("/static/"):
            self.problems.append(f"Missing static file: {response.url}")

    def close(self):
        for context in self.contexts:
            context._sync(_close_or_give_up(context))


async def _close_or_give_up(context):
    """Chromium may never confirm the closing of a page in mid-navigation.

    Playwright has no time limit for that, so this reaches for its coroutine.
    """
    closing = asyncio.ensure_future(context._impl_obj.close(reason=None))
    await asyncio.wait([closing], timeout=CLOSING_SECONDS)
    if closing.done():
        closing.result()
