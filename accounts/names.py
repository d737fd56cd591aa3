"""Which names a person may take."""

import re
import secrets
import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import groupby, product

import precis_i18n
from confusable_homoglyphs import categories
from django.conf import settings
from django.db.models import F, QuerySet, Value
from django.db.models.expressions import Combinable
from django.db.models.functions import Replace
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.errors import Refusal
from accounts.folding import fold, skeleton, tidy
from accounts.models import AuditEntry, User
from accounts.models.users import NAME_LENGTH
from accounts.words import readings, require_clean

_PUNCTUATION = " -_.'\N{RIGHT SINGLE QUOTATION MARK}\N{TIBETAN MARK INTERSYLLABIC TSHEG}"
# Letters and marks that Unicode draws as nothing: fillers, joiners and variation selectors.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)
# Right in some words only: the joiners of Persian and Sinhala, the dots of Catalan and Japanese,
# Hebrew's geresh and gershayim. RFC 8266 says in which. It does not judge other names, because it
# would refuse some that people have.
_JOINERS = "\u200c\u200d"
_IN_CONTEXT = f"{_JOINERS}\u00b7\u30fb\u05f3\u05f4"
_NICKNAME = precis_i18n.get_profile("NicknameCasePreserved")
# Marks that take no room of their own pile up over the lines around them.
_MOST_STACKED_MARKS = 4
_LOOK_ALIKE_SCRIPTS = {"LATIN", "CYRILLIC", "GREEK", "ARMENIAN", "CHEROKEE", "COPTIC", "LISU"}

# In both of the site's languages: words that no name may hold, and whole names that are taken.
_TITLES = (
    "bot admin admins administrator administrators administratorin moderator moderators "
    "moderatorin moderatoren staff operator"
)
_ROLES = (
    "mod system nimmt nimmtteam support buffalo thebuffalo büffel derbüffel bueffel "
    "renamedplayer deletedplayer gelöschterspieler geloeschterspieler "
    "randombot easybot mediumbot hardbot "
    "expertbot zufälligerbot zufaelligerbot leichterbot mittlererbot starkerbot genialerbot"
)
# Digits that stand in for letters, and the strokes that few fonts tell apart.
_BLUR = str.maketrans("013457l", "oieasti")


def clean_name(typed: str, owner: User | None = None, *, for_program: bool = False) -> str:
    """Return the name as it will be shown, or refuse it. `owner` may keep their own."""
    name = well_formed_name(typed)
    others = User.objects.exclude(pk=owner.pk) if owner else User.objects.all()
    if _is_held(name, others):
        raise Refusal(_("That name belongs to an account. Log in, or choose another name."))
    staff_names = others.filter(is_staff=True).values_list("name", flat=True)
    _require_unofficial(name, staff_names, may_say_bot=for_program)
    if owner and _was_taken_away(name, owner):
        raise Refusal(_("A moderator has reset that name. Choose another."))
    require_clean(name)
    return name


def given_name(typed: str) -> str:
    """A name on an organiser's list. A class has its Anna, whoever holds that account."""
    name = well_formed_name(typed)
    _require_unofficial(name, ())
    require_clean(name)
    return name


def well_formed_name(typed: str) -> str:
    """The checks that hold even for a name that the operator gives out."""
    name = tidy(typed)
    if not name:
        raise Refusal(_("Enter a name."))
    if len(name) > NAME_LENGTH:
        raise Refusal(_("A name can have at most %(most)d characters.") % {"most": NAME_LENGTH})
    rest = _without_what_belongs(name)
    kinds = "".join(unicodedata.category(character)[0] for character in rest)
    if "C" in kinds or _BLANK.search(name) or _most_stacked_marks(rest) > _MOST_STACKED_MARKS:
        raise Refusal(_("That name holds an invisible character. Type it instead of pasting it."))
    if any(k not in "LMN" and c not in _PUNCTUATION for c, k in zip(rest, kinds, strict=True)):
        raise Refusal(_("A name can hold letters, digits, spaces and - _ . ' only."))
    if unicodedata.category(name[0])[0] not in "LN":
        raise Refusal(_("A name must begin with a letter or a digit."))
    if len(set(map(categories.alias, name)) & _LOOK_ALIKE_SCRIPTS) > 1:
        raise Refusal(_("That name mixes alphabets whose letters look alike. Use one of them."))
    return name


def _name_parts() -> tuple[list[str], list[str]]:
    # Translators: any number of single words. Each must go with every animal.
    moods = _(
        "Brave Calm Clever Eager Gentle Happy Jolly Keen Lucky Merry Nimble Plucky Quick Sunny"
    )
    animals = _(
        "Badger Crane Finch Fox Gecko Hare Heron Koala Lynx Otter Owl Panda Puffin Robin Wren"
    )
    return moods.split(), animals.split()


def made_up_name() -> str:
    """A friendly name that is no account's."""
    name = " ".join(map(secrets.choice, _name_parts()))
    while User.objects.filter(username=fold(name)).exists():
        name = f"{name.rstrip('0123456789 ')} {secrets.randbelow(1_000_000)}"
    return name


def has_made_up_name(user: User) -> bool:
    """Whether this is a guest whom the site named, in whichever language."""
    return user.is_guest and user.name.rstrip("0123456789 ") in _made_up_names()


@cache
def _made_up_names() -> frozenset[str]:
    names: set[str] = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            names.update(map(" ".join, product(*_name_parts())))
    return frozenset(names)


def _without_what_belongs(name: str) -> str:
    """`name` less its joiners and dots, if each stands where its script has a use for it."""
    try:
        _NICKNAME.enforce(name)
    except UnicodeEncodeError:
        return name
    return "".join(character for character in name if character not in _IN_CONTEXT)


def _most_stacked_marks(name: str) -> int:
    runs = groupby(name, key=lambda character: unicodedata.category(character) in {"Mn", "Me"})
    return max((len(list(run)) for are_marks, run in runs if are_marks), default=0)


def _is_held(name: str, accounts: QuerySet[User]) -> bool:
    """A joiner may not show, so it makes no name a different one."""
    wanted = fold(name)
    if wanted.isascii():
        return accounts.filter(username=wanted).exists()
    held: Combinable = F("username")
    for joiner in _JOINERS:
        wanted, held = wanted.replace(joiner, ""), Replace(held, Value(joiner))
    return accounts.alias(held=held).filter(held=wanted).exists()


def _outline(name: str) -> str:
    return "".join(filter(str.isalnum, skeleton(name))).translate(_BLUR)


def _require_unofficial(name: str, staff_names: Iterable[str], may_say_bot: bool = False) -> None:
    if _passes_as_official(name, staff_names, may_say_bot):
        raise Refusal(_("That name could be taken for a bot's or for staff's. Choose another."))


def _passes_as_official(name: str, staff_names: Iterable[str], may_say_bot: bool) -> bool:
    titles = {_outline(title) for title in _TITLES.split() if title != "bot" or not may_say_bot}
    roles = titles | set(map(_outline, _ROLES.split()))
    return (
        _outline(name) in roles | set(map(_outline, staff_names))
        or _outline(name.rstrip("0123456789")) in roles
        or any(_outline(word) in titles for words in readings(name) for word in words)
    )


def _was_taken_away(name: str, owner: User) -> bool:
    resets = AuditEntry.objects.filter(
        subject=owner, action=AuditEntry.Action.RESET_NAME, lifted_by=None
    )
    return any(_outline(reset.detail.get("name", "")) == _outline(name) for reset in resets)
