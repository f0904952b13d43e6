"""Bad input gets a 4xx that names the cause, and changes nothing."""

from urllib.parse import quote, urlencode

import pytest

from roundkeeper import limits
from tests.support.forms import Shown, visit
from tests.support.matches import Played, ok, refusal
from tests.support.stack import manual_stack


@pytest.fixture(scope="module")
def match():
    """Shared, since nothing here may change it."""
    with manual_stack() as stack:
        match = Played(stack, language="en")
        match.invitation = ok(match.rule("reissue", invitation=True))["link"]
        match.host = ok(stack.request("POST", "/api/hosts", token=stack.operator_token))["link"]
        before = list(stack.operator.table.scan())
        yield match
        assert list(stack.operator.table.scan()) == before


UNREADABLE = [
    (b'{"text": "x"', "bad_json", "line 1, column 13"),
    (b"{'text': 'x'}", "bad_json", "line 1, column 2"),
    (b"text=x", "bad_json", "not JSON"),
    (b"[]", "bad_json", "object"),
    (b"null", "bad_json", "object"),
    (b'{"text": "a", "text": "b"}', "bad_json", "twice"),
    (b'{"text": NaN}', "bad_json", "NaN"),
    (b'{"text": 1e999}', "bad_json", "infinity"),
    (b'{"text": %s}' % (b"9" * 5000), "bad_json", "too long"),
    (b'{"text": %s%s}' % (b"[" * limits.NESTING, b"]" * limits.NESTING), "bad_json", "nested"),
    (b"[" * 100_000, "bad_json", "nested"),
    ('{"text": "Снежок"}'.encode("cp1251"), "bad_encoding", "windows-1251"),
    (rb'{"text": "\ud83d"}', "bad_encoding", "surrogate"),
    (rb'{"\udc00": 1}', "bad_encoding", "surrogate"),
    (b'{"text": "\xed\xa0\xbd"}', "bad_encoding", "surrogate"),
]


@pytest.mark.parametrize(("body", "code", "cause"), UNREADABLE, ids=range(len(UNREADABLE)))
def test_a_body_that_cannot_be_read(match, body, code, cause):
    for path, token in (
        (f"{match.api}/rounds/1/posts", match.tokens["Аня"]),
        (f"{match.api}/pause", match.master),
        (f"{match.api}/announce", match.master),
        ("/api/matches?lang=en", match.stack.operator_token),
    ):
        answer = match.stack.request(
            "POST", path, body=body, token=token, headers={"content-type": "application/json"}
        )
        assert refusal(answer) == code and cause in answer.json()["detail"], path


@pytest.mark.parametrize(
    ("post", "cause"),
    [
        ({"atack": "Глеб"}, "“atack”: there is no such field"),
        ({"by": "Боря"}, "“by”: there is no such field"),
        ({"attack": 5}, "“attack”: text is expected"),
        ({"attack": ["Глеб"]}, "“attack”: text is expected"),
        ({"dodge": "false"}, "“dodge”: true or false"),
        ({"dodge": 0}, "“dodge”: true or false"),
        ({"final": "yes"}, "“final”: true or false"),
        ({"text": {"a": 1}}, "“text”: text is expected"),
    ],
)
def test_a_post_with_an_unknown_field_or_a_wrong_type(match, post, cause):
    answer = match.post("Аня", **post)
    assert refusal(answer) == "invalid_move" and cause in answer.json()["detail"]


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"rules": {"hp": "20"}}, "rules.hp"),
        ({"rules": {"hp": True}}, "rules.hp"),
        ({"rules": {"health": 20}}, "rules.health"),
        ({"round_minutes": 1.5}, "round_minutes"),
        ({"teams": [{"players": [{"nick": 7}]}, {}]}, "teams.0.players.0.nick"),
        ({"webhooks": [{"address": "x"}]}, "webhooks.0.address"),
    ],
)
def test_a_new_match_with_an_unknown_field_or_a_wrong_type(match, options, field):
    wanted = {"game": "snowball", "teams": [{"players": [{"nick": nick}]} for nick in "АБ"], **options}
    answer = match.stack.request("POST", "/api/matches", json=wanted, token=match.stack.operator_token)
    assert refusal(answer) and [error["field"] for error in answer.json()["errors"]] == [field]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("text=" + quote("Снежок", encoding="cp1251"), "windows-1251"),
        ("text=%ED%A0%BD", "UTF-8"),
        ("text=a&text=b", "twice"),
        ("&".join(f"f{number}=1" for number in range(1001)), "too many fields"),
    ],
    ids=range(4),
)
def test_a_form_that_cannot_be_read(match, body, cause):
    player, console = match.links["Аня"], match.console
    pages = (
        player,
        f"{player}/notes",
        console,
        f"{console}/channels",
        match.invitation,
        match.host,
        "/new",
        "/practice",
    )
    for link in pages:
        page = Shown(match.stack, match.stack.request("POST", f"{link}?lang=en", body=body.encode()))
        assert page.status == 422 and cause in page.text(), link


@pytest.mark.parametrize(
    ("fields", "cause"),
    [({"dodgee": "on"}, "dodgee"), ({"first": "attack:Никто"}, "Никто"), ({"first": "jump"}, "Choose")],
)
def test_a_move_form_with_an_unknown_field_or_value_keeps_its_text(match, fields, cause):
    form = visit(match.stack, match.links["Аня"]).form("move")
    sent = form["fields"] | {"first": "none", "text": "My long story"} | fields
    page = Shown(match.stack, match.stack.request("POST", form["action"], body=urlencode(sent).encode()))
    assert page.status == 422 and cause in page.text("error") and "My long story" in page.text()


def test_every_form_names_a_field_that_it_does_not_have(match):
    sections = ("", "/time", "/people", "/links", "/game", "/words/1", "/end", "/channels", "/move/0")
    links = [match.links["Аня"], match.invitation, match.host, *(match.console + one for one in sections)]
    tried = 0
    for link in [*links, "/rules/snowball"]:
        for form in visit(match.stack, f"{link}?lang=en").forms:
            if not form["action"].partition("?")[0].endswith("/seen"):
                sent = dict(form["buttons"][:1]) | form["fields"] | {"no_such_field": "1"}
                page = Shown(match.stack, match.stack.request("POST", form["action"], form=sent))
                assert page.status == 422 and "“no_such_field”" in page.text(), (link, form["ids"])
                tried += 1
    assert tried > len(links)


@pytest.mark.parametrize("part", ["%00", "%FF", "..", "%2F", "0" * 101, "-1", "1e3", "١", "1-x-", "lobby"])
def test_an_odd_path(match, part):
    for method, path, token in (
        ("GET", f"/api/matches/{part}", None),
        ("GET", f"/m/{match.id}/rounds/{part}.json", None),
        ("GET", f"/static/{part}/site.css", None),
        ("GET", f"/p/{match.id}/{part}", None),
        ("GET", f"{match.console}/words/{part}", None),
        ("POST", f"{match.api}/rounds/{part}/posts", match.tokens["Аня"]),
        ("POST", f"{match.api}/{part}", match.master),
    ):
        assert 400 <= match.stack.request(method, path, token=token).status < 500, path
