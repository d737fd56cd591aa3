"""From the settings page to the push service, on a real server."""

import json

import pytest
from playwright.sync_api import expect

from accounts.models import User
from games.engine import Pick
from games.models import Device
from games.notifications.here import who_is_here
from games.notifications.push import public_key
from tests.notifications.steps import tell
from tests.support.access import assert_accessible
from tests.support.people import PASSWORD
from tests.support.server import Server, shared_with_test, wait_until
from tests.support.sockets import TableSocket
from tests.support.tables import match, now, person, session_cookie

pytestmark = pytest.mark.notifications_shown

# Chromium would ask its maker's service for a subscription, so it is handed the mock's.
SUBSCRIPTIONS = """given => {
  if (!window.PushManager) return;
  const keys = { p256dh: given.public_key, auth: given.secret };
  const subscription = {
    toJSON: () => ({ endpoint: given.endpoint, keys }),
    unsubscribe: async () => localStorage.removeItem("subscribed"),
  };
  PushManager.prototype.getSubscription = async () => localStorage.subscribed && subscription;
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.subscribed = applicationServerKey;
    return subscription;
  };
}"""

# Chromium loses a notification if it is asked for them while it shows one.
NOTE_WHAT_IS_SHOWN = """() => {
  const show = registration.showNotification.bind(registration);
  registration.showNotification = async (title, options) => {
    await show(title, options);
    self.shown = [title, options.tag];
  };
}"""
SHOWN = """async () => {
  const worker = await navigator.serviceWorker.ready;
  return (await worker.getNotifications()).map(each => each.title);
}"""


def hand_to_service_worker(page, site, message):
    tools, workers = page.context.new_cdp_session(page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: workers.extend(e["registrations"])
    )
    wait_until(lambda: tools.send("ServiceWorker.enable") == {} and workers, "the worker")
    address = {"origin": site.url, "registrationId": workers[0]["registrationId"]}
    tools.send("ServiceWorker.deliverPushMessage", address | {"data": json.dumps(message)})


def open_settings(page, site, user):
    name, value = session_cookie(user)
    page.context.add_cookies([{"name": name, "value": value, "url": site.url}])
    page.goto(f"{site.url}/notices/settings/")


@pytest.fixture
def pushing_site(transactional_db, service, tmp_path):
    with Server(tmp_path, **shared_with_test(), NIMMT_PUSH_SERVICES=service.url) as server:
        yield server
    assert "Traceback" not in server.log, server.log


def test_a_push_comes_when_i_am_away_delays_no_move_and_ends_with_my_log_in(
    pushing_site, service, visitor
):
    site, ada = pushing_site, User.objects.create_user("Ada", password=PASSWORD)
    page = visitor(phone=True, permissions=["notifications"])
    page.add_init_script(f"({SUBSCRIPTIONS})({json.dumps(service.subscription())})")
    open_settings(page, site, ada)
    page.get_by_role("button", name="Turn on pushes").click()
    expect(page.get_by_role("button", name="Turn off pushes")).to_be_focused()
    assert page.evaluate("() => localStorage.subscribed") == public_key()
    assert_accessible(page)

    first = Device.objects.get().session_id
    open_settings(page, site, ada)  # the same person, with a new log-in
    expect(page.get_by_role("button", name="Turn off pushes")).to_be_visible()
    assert Device.objects.get().session_id != first

    page.goto("about:blank")
    wait_until(lambda: ada.pk not in who_is_here().users, "her to be away")
    service.answering.clear()
    tell(ada)
    wait_until(lambda: service.messages, "the push")
    ben = person("Ben")
    code = match(ben, person("Cleo"), hands=[[11, 12], [31, 32]])
    with TableSocket(site, code, ben) as socket:
        assert socket.move(now(code).decision, Pick.kind, card=11)["type"] == "stored"
    service.answering.set()
    assert [message["title"] for message in service.messages] == ["Your table is ready"]

    page.goto(f"{site.url}/accounts/settings/")
    worker = page.context.service_workers[0]
    worker.evaluate(NOTE_WHAT_IS_SHOWN)
    hand_to_service_worker(page, site, service.messages[0])
    wait_until(lambda: worker.evaluate("() => self.shown"), "it to be shown", seconds=20)
    assert worker.evaluate("() => self.shown") == ["Your table is ready", "/rules/"]
    page.get_by_role("button", name="Log out").click()
    page.wait_for_function("() => !localStorage.subscribed && !localStorage.push")
    assert page.evaluate(SHOWN) == []
    assert not Device.objects.exists()


@pytest.mark.parametrize("is_same_person", [True, False])
def test_a_guests_pushes_go_with_them_when_they_log_in(
    pushing_site, service, visitor, is_same_person
):
    site, ada = pushing_site, User.objects.create_user("Ada", password=PASSWORD)
    page = visitor(permissions=["notifications"])
    page.add_init_script(f"({SUBSCRIPTIONS})({json.dumps(service.subscription())})")
    open_settings(page, site, User.objects.create_guest("Kim"))
    page.get_by_role("button", name="Turn on pushes").click()
    expect(page.get_by_role("button", name="Turn off pushes")).to_be_visible()
    page.goto(f"{site.url}/accounts/login/?next=/notices/settings/")
    page.get_by_label("Name", exact=True).fill("Ada")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("checkbox").set_checked(not is_same_person)
    page.get_by_role("button", name="Log in").click()
    button = "Turn off pushes" if is_same_person else "Turn on pushes"
    expect(page.get_by_role("button", name=button)).to_be_visible()
    assert [device.user for device in Device.objects.all()] == [ada] * is_same_person


def test_the_settings_say_why_there_are_no_pushes(site, visitor):
    ada, page = person("Ada"), visitor()
    for script, cause in [
        ("Object.defineProperty(Notification, 'permission', { value: 'denied' })", "blocks"),
        ("delete window.PushManager", "This browser has no pushes"),
        ("navigator.standalone = false", "Add to Home Screen"),
        ("Object.defineProperty(window, 'isSecureContext', { value: false })", "HTTPS"),
    ]:
        page.add_init_script(script)
        open_settings(page, site, ada)
        expect(page.locator("#push [data-state]:visible")).to_contain_text(cause)
