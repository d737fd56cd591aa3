from django.db import connection
from playwright.sync_api import expect

from accounts.models import User
from tests.site.test_database_errors import fail_as_if_full
from tests.support.access import assert_accessible
from tests.support.browser import Visitors, find_chromium
from tests.support.tables import session_cookie


def test_the_admin_works_under_the_content_security_policy(site, visitor):
    name, value = session_cookie(User.objects.create_superuser("Grace", password="a long one"))
    page = visitor()
    page.context.add_cookies([{"name": name, "value": value, "url": site.url}])
    page.goto(f"{site.url}/admin/auth/group/add/")
    expect(page.locator(".selector-available")).to_be_visible()


def test_a_breach_of_the_policy_is_noticed_by_the_tests(site, chromium):
    visitors = Visitors(chromium(find_chromium()))
    page = visitors()
    page.goto(f"{site.url}/rules/")
    with page.context.expect_console_message():
        page.evaluate("() => document.body.setAttribute('style', 'color: red')")
    visitors.close()
    assert "Content Security Policy" in visitors.problems[0]


def test_the_page_for_a_database_that_is_down_is_accessible(site, visitor, admin_client):
    admin_client.raise_request_exception = False
    with connection.execute_wrapper(fail_as_if_full):
        html = admin_client.get("/rules/").text
    page = visitor(phone=True)
    page.route(f"{site.url}/", lambda route: route.fulfill(body=html, content_type="text/html"))
    page.goto(site.url)
    expect(page.get_by_role("heading", name="Back in a moment")).to_be_visible()
    assert_accessible(page)
