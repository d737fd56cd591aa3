"""A bare WebKit window for WebKitWebDriver, run by the system's Python, which has GTK.

WebKit's own MiniBrowser cannot be as narrow as a phone, and keeps its console to itself.
"""

import gi

gi.require_versions({"Gtk": "3.0", "WebKit2": "4.1"})
from gi.repository import Gtk, WebKit2  # noqa: E402


def open_window(_session):
    view = WebKit2.WebView(is_controlled_by_automation=True)
    settings = view.get_settings()
    settings.set_enable_write_console_messages_to_stdout(True)
    # A page that is kept for the Back button reports its closed socket as an error.
    settings.set_enable_page_cache(False)
    view.connect("close", Gtk.main_quit)
    window = Gtk.Window(child=view)
    window.show_all()
    return view


def introduce(_context, session):
    application = WebKit2.ApplicationInfo()
    application.set_name("Nimmt")
    application.set_version(1, 0, 0)
    session.set_application_info(application)
    session.connect("create-web-view", open_window)


context = WebKit2.WebContext.get_default()
context.set_preferred_languages(["en"])
context.set_automation_allowed(True)
context.connect("automation-started", introduce)
Gtk.main()
