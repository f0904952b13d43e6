"""Where the template's CloudFront behaviours and API routes send each request, and with what."""

import json
import re

import pytest

from roundkeeper.reports import assets, site
from roundkeeper.web.http import HEADERS
from tests.aws.edge import Edge, site_index
from tests.support.http import Request, Response
from tests.support.matches import Played
from tests.support.routes import ROUTES
from tests.support.stack import manual_stack

CACHING_DISABLED = "4135ea2d-6df8-44a3-9df3-4b5a84be39ad"
SENT = {
    "accept-encoding": "gzip, br",
    "authorization": "Bearer token",
    "content-type": "application/json",
    "cookie": "a=1",
    "idempotency-key": "key",
}
CACHED = ("/m/", "/static/")


@pytest.fixture(scope="module")
def stack():
    with manual_stack() as stack:
        yield stack


def journey(stack, method, target):
    """The origins that are asked, each with the request as it gets it. The bucket holds nothing."""
    asked = []

    def origin(name, status):
        return lambda request: asked.append((name, request)) or Response(status)

    edge = Edge(stack.template, {"bucket": origin("bucket", 403), "api": origin("api", 200)})
    edge(Request.make(method, target, headers=SENT | {"host": "games.example.org"}))
    return asked


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: f"{route.method} {route.path}")
def test_a_route_reaches_the_api_with_what_it_needs(stack, route):
    path = re.sub(r"\{\w+\}", "x1", route.path)
    *before, (origin, request) = journey(stack, route.method, f"{path}?lang=en&v=1")
    assert (origin, request.path, request.method) == ("api", path, route.method)
    assert [name for name, _ in before] == (["bucket"] if path.startswith("/m/") else [])
    assert "host" not in request.headers, "API Gateway refuses a Host that is not its own"
    if path.startswith(CACHED):
        assert route.who == ("anyone",) and not {"authorization", "cookie"} & request.headers.keys()
        assert request.query == ("v=1" if path.startswith("/static/") else "")
    else:
        assert (request.headers, request.query) == (SENT, "lang=en&v=1")
        assert stack.edge.behaviour(path)["CachePolicyId"] == CACHING_DISABLED
    assert (stack.gateway.route(request) != "$default") == path.startswith("/practice")


def test_each_throttle_names_a_route(stack):
    (stage,) = stack.template.resources("AWS::ApiGatewayV2::Stage").values()
    keys = {route["RouteKey"] for route in stack.template.resources("AWS::ApiGatewayV2::Route").values()}
    assert stage["RouteSettings"].keys() == keys - {"$default"}


def test_every_page_of_a_match_comes_from_the_bucket_with_the_apis_security_headers(stack):
    match = Played(stack)
    match.play_round()
    match.rule("forfeit", team="a")
    stack.drain()
    names = site.names(match.stored)
    assert {"rounds/1.html", "summary.html"} <= set(names)
    for name in ["", *names]:
        page = stack.request("GET", f"/m/{match.id}/{name}?from=forum", headers=SENT)
        assert (page.body if name.endswith(".png") else page.text) == match.published(name or "index.html")
        assert page.headers["cache-control"] == "public, max-age=0, s-maxage=5"
        assert not [header for header in page.headers if header.startswith("x-amz-meta")]
        for header in ("content-security-policy", "referrer-policy", "x-content-type-options"):
            assert page.headers[header] == HEADERS[header]
    assert stack.request("GET", f"/m/{match.id}").headers["location"] == f"/m/{match.id}/"
    missing = stack.request("GET", f"/m/{match.id}/rounds/99.html")
    assert missing.status == 404 and missing.headers["content-type"].startswith("text/html")


def test_a_static_files_version_reaches_the_api(stack):
    assert "immutable" in stack.request("GET", assets.address("site.css")).headers["cache-control"]


def test_the_cloudfront_function_does_what_its_local_copy_does(stack, page):
    (function,) = stack.template.resources("AWS::CloudFront::Function").values()
    for path in ("/m/abc", "/m/abc/", "/m/abc/rounds/", "/m/abc/rounds/1.html", "/m/a.b", "/m/", "/m/%D1%8F"):
        event = json.dumps({"request": {"uri": path}})
        there = page.evaluate(f"() => {{ {function['FunctionCode']} return handler({event}); }}")
        here = site_index(Request("GET", path))
        if isinstance(here, Response):
            assert (there["statusCode"], there["headers"]["location"]["value"]) == (
                302,
                here.headers["location"],
            )
        else:
            assert there == {"uri": here.path}
