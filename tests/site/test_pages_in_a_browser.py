from accounts.models import User
from tests.support.access import assert_accessible


def test_the_site_logs_in_a_user_made_by_the_test(site, visitor):
    User.objects.create_user("Ada", password="a long password")
    page = visitor()
    page.goto(f"{site.url}/accounts/login/?next=/accounts/settings/")
    assert_accessible(page)
    page.fill("[name=username]", "Ada")
    page.fill("[name=password]", "a long password")
    page.press("[name=password]", "Enter")
    page.wait_for_url("**/accounts/settings/")
    assert User.objects.get().last_login
