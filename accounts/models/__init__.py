from accounts.models.audit import AuditEntry
from accounts.models.counters import Counter
from accounts.models.policy import Invitation, SitePolicy, site_policy
from accounts.models.receipts import Receipt
from accounts.models.sanctions import Appeal, Note, Sanction
from accounts.models.users import Block, User

__all__ = [
    "Appeal",
    "AuditEntry",
    "Block",
    "Counter",
    "Invitation",
    "Note",
    "Receipt",
    "Sanction",
    "SitePolicy",
    "User",
    "site_policy",
]
