"""How much of each page, style sheet and script goes over the wire."""

import gzip
import re
import zlib
from random import Random

from roundkeeper.games import registry
from roundkeeper.reports import assets, site
from roundkeeper.words import LANGUAGES
from tests.bench.figures import Figure
from tests.bench.setting import GAMES, LONG, five_a_side, moves, post_all
from tests.support.bots import with_bot
from tests.support.matches import ok
from tests.support.routes import ROUTES

LIMIT = 14_000
ROUNDS = 20


def _packed(stack, link):
    answer = stack.request("GET", link)
    assert answer.status == 200, f"{answer.status} for {link}"
    return gzip.compress(answer.body, compresslevel=6)


def _private_links(match):
    """A player's pages and the master's: each route that needs nothing but a match and a token."""
    holders = {"player": match.tokens["Аня"], "master": match.master}
    for route in ROUTES:
        if route.method == "GET" and route.parts == ["match", "token"] and "practice" not in route.path:
            for role in holders.keys() & route.who:
                yield route.path, route.path.format(match=match.id, token=holders[role])


def _pages(stack, game, language):
    """Sizes by kind of page, each taken when a round is at its fullest."""
    match, random = five_a_side(stack, game, rules={}, language=language, listed=True), Random(0)
    for _ in range(ROUNDS):
        post_all(match, random)
        stack.drain()
        for name, link in [*_private_links(match), ("index.html", f"/m/{match.id}/")]:
            yield len(_packed(stack, link)), f"{game}, {name}"
        if not match.stored.over:
            match.close_round()
        if match.stored.over:
            break
    else:
        ok(match.rule("forfeit", team="a"))
    stack.drain()
    links = {name: f"/m/{match.id}/{name}" for name in site.names(match.stored) if name.endswith(".html")}
    links |= {link: link for link in (f"/?lang={language}", f"/rules/{game}?lang={language}")}
    for name, link in links.items():
        yield len(_packed(stack, link)), f"{game}, {name}"


def _files(stack):
    for game in ("", *GAMES):
        for file in (registry.folder(game) / "static" if game else assets.OWN).iterdir():
            if file.suffix in (".css", ".js"):
                yield len(_packed(stack, assets.address(file.name, game))), file.name


def _reads_from_the_top(stack, game):
    """Of a round of long posts: the page's size, and how many whole posts the first packets hold. None count
    if a script would hold the page back."""
    match, texts = five_a_side(stack, game), []
    for nick, move in moves(match, Random(0), LONG):
        ok(match.post(nick, **move))
        texts.append(move["text"])
    match.close_round()
    packed = _packed(stack, f"/m/{match.id}/rounds/1.html")
    top = zlib.decompressobj(wbits=31).decompress(packed[:LIMIT]).decode(errors="ignore")
    blocked = re.search(r"<script(?![^>]*(defer|module|application/json))", top) or "</h1>" not in top
    return len(packed), 0 if blocked else sum(text in top for text in texts), len(texts)


def measure(setting):
    with with_bot("telegram", host="aws") as service:
        stack = service.stack
        pages = [page for game in GAMES for language in LANGUAGES for page in _pages(stack, game, language)]
        for what, sizes in (("page of a five-a-side match", pages), ("style sheet or script", _files(stack))):
            size, name = max(sizes)
            yield Figure(
                f"The largest {what}, gzipped",
                f"{size / 1000:.1f} KB ({name})",
                "at most 14 KB",
                size <= LIMIT,
            )
        for game in GAMES:
            size, whole, posts = _reads_from_the_top(stack, game)
            yield Figure(
                f"A {game} round of {LONG:,}-character posts",
                f"{size / 1000:.1f} KB; the first 14 KB show the heading and {whole} of {posts} posts",
                "reads from the top",
                whole > 0,
            )
