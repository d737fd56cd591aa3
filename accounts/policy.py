"""Reading the operator's choices."""

from accounts.models import SitePolicy


def site_policy() -> SitePolicy:
    """Read afresh each time, so that a change holds at once in every process."""
    return SitePolicy.objects.first() or SitePolicy()
