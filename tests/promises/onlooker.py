"""All that can be read of a match with one token, or with none."""

from itertools import product

from roundkeeper.matches import tokens
from roundkeeper.reports import site
from tests.support.routes import ROUTES


def addresses(match, token):
    stored = match.stored
    role = tokens.identify(stored, token).role if token else "anyone"
    names = site.names(stored)
    parts = {
        "match": [match.id],
        "token": [token],
        "round": [*stored.resolved[-1:], *stored.unresolved],
        "seat": [0, len(stored.seats) - 1],
        "author": [0],
        "key": ["none"],
        "language": ["en"],
        "webhook": [channel.id for channel in stored.channels],
        "file": [name for name in names if "/" not in name] + ["board.png"],
        "report": [name.removeprefix("rounds/") for name in names if "/" in name],
    }
    for route in ROUTES:
        is_about_matches = "match" in route.parts or route.path in ("/", "/api/matches")
        is_open = role in route.who or (
            "anyone" in route.who and (not token or route.path.startswith("/api/"))
        )
        if route.method == "GET" and is_about_matches and is_open and not route.path.startswith("/practice"):
            for values in product(*(parts[name] for name in route.parts)):
                yield route.path.format(**dict(zip(route.parts, values, strict=True)))


def read_all(match, token=None):
    """Texts by address, headers included. Without a token that is also every file of the site."""
    texts = {}
    for address in addresses(match, token):
        answer = match.stack.request("GET", address, token=token if address.startswith("/api/") else None)
        assert answer.status < 500, address
        headers = {name: value for name, value in answer.headers.items() if name != "last-modified"}
        texts[address] = f"{headers}\n{answer.body if address.endswith('.png') else answer.text}"
    if not token:
        texts |= {name: str(match.published(name)) for name in match.stack.page_names(match.id)}
    return texts
