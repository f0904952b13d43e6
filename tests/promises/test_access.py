"""Every route, with every kind of token."""

import re

import pytest

from tests.promises.logs import captured_logs
from tests.support.matches import Played, ok
from tests.support.routes import ROUTES
from tests.support.seasons import Run
from tests.support.stack import fetch, manual_stack

MATCH, CONSOLE = "/api/matches/{match}", "/c/{match}/{token}"
SEASON, DESK = "/api/seasons/{season}", "/d/{season}/{token}"
WEBHOOK = MATCH + "/webhooks/{webhook}"


def routes(method, base, paths):
    """`paths` are separated by spaces, and a dot stands for the base itself."""
    return [(method, base + path.removeprefix(".")) for path in paths.split()]


def pages(base, paths):
    return routes("GET", base, paths) + routes("POST", base, paths)


WHO_MAY = {
    "anyone": [
        *routes(
            "GET", "", "/ /rules/{game} /static/{file} /static/{game}/{file} /api/matches /api/openapi.json"
        ),
        *routes(
            "GET", "/m/{match}", "/{file} /rounds/{report} /{language}/{file} /{language}/rounds/{report}"
        ),
        *routes("GET", MATCH, ". /forum /export"),
        *routes("POST", "", "/practice"),
        *routes("GET", "/m/season-{season}", "/{file} /{language}/{file}"),
        ("GET", SEASON),
        # The operator's token comes in the form.
        *pages("", "/new"),
        # A messenger's secret comes with its call.
        *routes("POST", "/bot", "/telegram /vk"),
    ],
    "player": [
        *routes("POST", MATCH, "/rounds/{round}/posts /notes /leave"),
        *routes("POST", "/p/{match}/{token}", ". /notes /leave"),
    ],
    "player reserve": [
        *routes("GET", "/p/{match}/{token}", ". /notes /bot"),
        *routes("POST", "/p/{match}/{token}", "/seen"),
    ],
    "player reserve master": [("POST", f"{MATCH}/bot")],
    "season's-player season's-master director": [("POST", f"{SEASON}/bot")],
    "practising": [
        *routes("GET", "/practice/{match}/{token}/{language}", "/{file} /rounds/{report}"),
        *pages("/practice/{match}/{token}", ". /notes"),
        *routes("POST", "/practice/{match}/{token}", "/seen"),
    ],
    "guest": [*routes("POST", MATCH, "/signups"), *pages("/j/{match}/{token}", ".")],
    "master": [
        *routes("POST", MATCH, "/players /substitute /masters /dismiss /start /pause /resume /end-round"),
        *routes(
            "POST", MATCH, "/withdraw /cancel-timed /forfeit /abandon /{ruling} /rounds/{round}/post-for"
        ),
        *routes("PUT", MATCH, "/line-up /names /start /deadline /days-off /wait /spoilers"),
        *routes("PUT", MATCH, "/rounds/{round}/narration /rounds/{round}/description"),
        *routes("POST", MATCH, "/rounds/{round}/thread /take-back"),
        *pages(MATCH, "/rounds/{round}/inbox"),
        *routes("PUT", MATCH, "/rounds/{round}/inbox/{key}"),
        *pages(CONSOLE, "/thread /inbox /inbox/{key}"),
        *routes("POST", MATCH, "/cancel-start /rename /remove-master /next"),
        *pages(CONSOLE, "/next /following"),
        *((method, f"{MATCH}/following") for method in ("GET", "PUT", "DELETE")),
        *pages(MATCH, "/webhooks"),
        *((method, WEBHOOK) for method in ("GET", "PUT", "DELETE")),
        *routes("POST", WEBHOOK, "/test /switch-on /rotate-secret /deliveries/{delivery}/resend"),
        *pages(CONSOLE, ". /channels /time /people /links /move /move/{seat} /game /end"),
        *pages(CONSOLE, "/words/{round} /words/{round}/{author}"),
        *pages(CONSOLE, "/forum/{round}"),
        *routes("GET", CONSOLE, "/bot"),
    ],
    "season's-player": routes("GET", "/s/{season}/{token}", ". /bot"),
    "director season's-master": routes("GET", DESK, ". /bot"),
    "director": [
        ("POST", DESK),
        *pages(DESK, "/fixtures/{number} /teams/{number} /settings /next"),
        *routes(
            "POST",
            SEASON,
            "/move /award /replay /withdraw /crown /add-master /remove-master /add-webhook /remove-webhook",
        ),
        *routes("PUT", SEASON, "/roster /days-off /forum"),
    ],
    "director operator": [("POST", f"{SEASON}/reissue"), ("DELETE", SEASON)],
    "host": pages("/new/{token}", ". /season"),
    "host operator": routes("POST", "", "/api/matches /api/seasons"),
    "operator": [*pages("", "/api/hosts"), ("DELETE", "/api/hosts/{host}"), ("POST", "/api/bot")],
    "master operator": [("POST", f"{MATCH}/reissue"), ("DELETE", MATCH)],
}
TABLE = {route: who.split() for who, listed in WHO_MAY.items() for route in listed}
PARTS = {
    **{
        "key": "none",
        "round": 1,
        "number": 1,
        "seat": 0,
        "author": 0,
        "webhook": "1-1",
        "delivery": "none",
        "host": "none",
    },
    **{"ruling": "announce", "game": "snowball", "file": "index.html", "report": "1.html", "language": "en"},
}
UNKNOWN = {"no_such_field": 1}


@pytest.fixture(scope="module")
def tried():
    """Each route's answers by kind of token, and the logs. With these bodies nothing is carried out."""
    with manual_stack() as stack, captured_logs() as logs:
        match, other = Played(stack, webhooks=[{"url": "http://127.0.0.1:9/never-called"}]), Played(stack)
        _, _, practice, practising = (
            stack.request("POST", "/practice", form={"game": "snowball"}).headers["location"].split("/")
        )
        hosts = [ok(stack.request("POST", "/api/hosts", token=stack.operator_token)) for _ in range(2)]
        season, other_season = Run(stack, co_masters=["Мира"]), Run(stack)
        tokens = {
            "nobody": None,
            "season's-player": season.tokens["Аня"],
            "season's-master": season.created["co_masters"]["Мира"]["token"],
            "director": season.director,
            "other season's director": other_season.director,
            "guesser": "a" * 26,
            "former player": match.tokens["Боря"],
            "former host": hosts[1]["token"],
            "other match's player": other.tokens["Аня"],
            "other match's master": other.master,
            "practising": practising,
            "player": match.tokens["Аня"],
            "reserve": ok(match.rule("players", nick="Запас"))["token"],
            "guest": ok(match.rule("reissue", invitation=True))["token"],
            "host": hosts[0]["token"],
            "master": match.master,
            "operator": stack.operator_token,
        }
        ok(match.rule("substitute", **{"out": "Боря", "in": "Вика"}))
        ok(stack.request("DELETE", f"/api/hosts/{hosts[1]['id']}", token=stack.operator_token))

        def ask(method, path, token):
            name = practice if path.startswith("/practice/") else match.id
            address = path.format(**PARTS, match=name, season=season.id, token=token or "none")
            body = {} if method == "GET" else {"json" if path.startswith("/api/") else "form": UNKNOWN}
            return stack.request(method, address, token=None if "{token}" in path else token, **body)

        last = [("POST", "/p/{match}/{token}/seen"), ("DELETE", MATCH), ("DELETE", SEASON)]
        version = match.stored.version
        answers = {
            route: {kind: ask(*route, one) for kind, one in tokens.items()}
            for route in TABLE
            if route not in last
        }
        assert match.stored.version == version
        for route in last:
            in_turn = sorted(tokens, key=lambda kind: kind in TABLE[route])
            answers[route] = {kind: ask(*route, tokens[kind]) for kind in in_turn}
        yield answers, [token for token in tokens.values() if token], logs


def test_every_route_is_in_the_table():
    assert {(route.method, route.path) for route in ROUTES} == TABLE.keys()


def test_a_route_lets_in_those_whom_the_table_names_and_nobody_else(tried):
    for route, answers in tried[0].items():
        assert all(answer.status < 500 for answer in answers.values()), route
        admitted = {kind for kind, answer in answers.items() if answer.status not in (401, 403)}
        if route == ("POST", "/new"):
            assert not admitted
        elif TABLE[route] == ["anyone"]:
            assert "nobody" in admitted, route
        else:
            assert admitted == set(TABLE[route]), route


def test_every_route_of_the_api_names_a_field_that_it_does_not_know(tried):
    for (method, path), answers in tried[0].items():
        if path.startswith("/api/") and method in ("POST", "PUT"):
            answer = answers[TABLE[method, path][0]]
            assert answer.status == 422 and "no_such_field" in answer.json()["detail"], path


def test_every_answer_has_a_strict_policy_and_sends_no_referrer(tried):
    for route, answers in tried[0].items():
        for answer in answers.values():
            policy = dict(
                part.strip().split(" ", 1) for part in answer.headers["content-security-policy"].split(";")
            )
            assert {policy[name] for name in ("default-src", "base-uri", "frame-ancestors")} == {"'none'"}, (
                route
            )
            assert set(" ".join(policy.values()).split()) <= {"'none'", "'self'", "data:"}, route
            assert policy["script-src"] == policy["form-action"] == "'self'", route
            assert answer.headers["referrer-policy"] == "no-referrer", route
            assert answer.headers["x-content-type-options"] == "nosniff", route


def test_no_page_needs_more_than_the_policy_allows(tried):
    inline = re.compile(
        r"<script(?![^>]* src=)|<style|<[^>]* (style|on[a-z]+)=|<[^>]* (src|action)=\"(https?:)?//"
    )
    for route, answers in tried[0].items():
        for answer in answers.values():
            if answer.headers.get("content-type", "").startswith("text/html"):
                assert not inline.search(answer.text), route


def test_what_a_token_opens_is_neither_cached_nor_indexed(tried, stack):
    for (_, path), answers in tried[0].items():
        if "{token}" in path or path.startswith(("/api/", "/new")):
            assert stack.edge.behaviour(path)["CachePolicyId"] == "4135ea2d-6df8-44a3-9df3-4b5a84be39ad"
            for answer in answers.values():
                assert (answer.headers["cache-control"], answer.headers["x-robots-tag"]) == (
                    "no-store",
                    "noindex",
                )


def test_no_log_holds_a_token_and_the_template_keeps_no_access_log(tried, stack):
    _, tokens, logs = tried
    assert logs.lines and not [token for token in tokens if token in str(logs.lines)]
    assert not re.search(r"'(AccessLogSettings|Logging|RealtimeLogConfigArn)'", str(stack.template.document))


def test_the_local_server_prints_no_private_link(server, capfd):
    match = Played(server)
    assert fetch("GET", match.links["Аня"]).status == 200
    assert match.tokens["Аня"] not in "".join(capfd.readouterr())
