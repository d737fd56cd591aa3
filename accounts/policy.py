from accounts.models import site_policy

__all__ = ["site_policy"]
