import pytest
from django.test import Client

from accounts.errors import Refusal
from accounts.models import User
from accounts.names import clean_name, made_up_name
from accounts.words import require_clean
from tests.support.people import log_in, set_policy, sign_up, who


@pytest.mark.parametrize(
    "name",
    ["Zoë", "Jean-Luc", "O’Neil", "李小龍", "Наташа", "अर्जुन", "محمد", "Abbot", "Talbot 7", "x"],
)
def test_ordinary_names_from_anywhere_are_welcome(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    "name", ["ကျော်", "علی\u200cرضا", "ジョン・スミス", "Gal·la", "ශ්\u200dරී", "ג׳ורג׳", "བཀྲ་ཤིས"]
)
def test_a_name_with_its_scripts_own_marks_signs_up_and_logs_in(name):
    sign_up(Client(), name)
    client = Client()
    log_in(client, name)
    assert who(client).name == name


def test_a_name_that_release_1_0_took_and_the_nickname_profile_refuses_stays_valid():
    assert clean_name("مح\u0640مد") == "مح\u0640مد"


@pytest.mark.parametrize("order", [1, -1])
def test_a_joiner_makes_no_new_name(order):
    held, wanted = ["علی\u200cرضا", "علیرضا"][::order]
    User.objects.create_user(held)
    with pytest.raises(Refusal, match="belongs to an account"):
        clean_name(wanted)


def test_stray_spaces_and_unicode_form_are_tidied():
    assert clean_name("  Zoe\u0308 \u00a0 Ｂ\n") == "Zoë B"


@pytest.mark.parametrize(
    "name", ["ZOË STRASSE", "zoe\u0308 straße", " Zoë   Straße ", "Ｚoë Straße"]
)
def test_an_accounts_name_is_taken_in_every_case_and_form(name):
    User.objects.create_user("Zoë Straße")
    with pytest.raises(Refusal, match="belongs to an account"):
        clean_name(name)


def test_guests_may_share_a_name():
    User.objects.create_guest("Kim")
    User.objects.create_guest(clean_name("Kim"))
    assert User.objects.filter(name="Kim").count() == 2


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("   ", "Enter a name"),
        ("x" * 25, "at most 24"),
        ("A\u200bda", "invisible"),
        ("A\u200cda", "invisible"),
        ("A\u200dda", "invisible"),
        ("A·da", "letters, digits"),
        ("・ジョン", "must begin"),
        ("\u202eadA", "invisible"),
        ("\u3164", "invisible"),
        ("Ada\ufe0f", "invisible"),
        ("A\x00da", "invisible"),
        ("A\ud800", "invisible"),
        ("Z" + "\u0334" * 6, "invisible"),
        ("<b>Ada</b>", "letters, digits"),
        ("guest:1", "letters, digits"),
        ("-1", "must begin"),
        ("\u0410da", "mixes alphabets"),
    ],
)
def test_a_malformed_name_is_refused_with_its_cause(name, cause):
    with pytest.raises(Refusal, match=cause):
        clean_name(name)


@pytest.mark.parametrize(
    "name",
    [
        "Easy bot",
        "Expert bot 2",
        "easybot",
        "GenialerBot",
        "EasyB0t",
        "hard_bot",
        "Buffalo",
        "BuffaIo 2",
        "Büffel",
        "Deleted player",
        "ADMIN",
        "Adm1n",
        "a.d.m.i.n",
        "Site Moderator",
        "Site operator",
        "The Admins",
        "ВОТ",
        "Renamed player 7",
        "WiIma",
        "Wílma",
    ],
)
def test_no_name_passes_as_a_bots_or_as_staffs(name, root):
    with pytest.raises(Refusal, match="could be taken for"):
        clean_name(name)


def test_a_made_up_name_is_one_that_could_be_typed():
    for name in {made_up_name() for _ in range(40)}:
        assert clean_name(name) == name


@pytest.fixture
def forbidden_words():
    set_policy(
        forbidden_words="\ufeffDarn\r\n\r\n  gosh* \r\nbad apple\r\n*\r\nass\r\nдурак\r\nheil"
    )


@pytest.mark.parametrize(
    "words",
    ["oh DARN!", "d4rn", "da\u200brn", "d a r n", "dárn", "Goshdarn", "a bad  apple", "Вы ДУРАК"],
)
def test_forbidden_words_are_found_in_disguise(words, forbidden_words):
    with pytest.raises(Refusal, match="not allowed"):
        require_clean(words)


def test_forbidden_words_hold_for_names(forbidden_words):
    with pytest.raises(Refusal, match="not allowed"):
        clean_name("BigDarn99")


@pytest.mark.parametrize("words", ["I pass", "4 55", "bad luck apple", "hell", "darning", ""])
def test_innocent_words_pass(words, forbidden_words):
    assert require_clean(words) is None
