"""A match at every limit at once fits DynamoDB's item size and Lambda's response size.

moto enforces the first and tests/aws/ the second. Posting it all would take an hour, so moves are
decided by the real code and stored at once, and copied until they pass both limits on an answer.
"""

import secrets
from random import Random

import pytest

from roundkeeper import limits
from roundkeeper.games.protocol import MAX_TEAM, MAX_TEXT
from roundkeeper.matches import posting
from roundkeeper.matches.model import NewNick, Person, Timed, UsedKey
from roundkeeper.matches.tokens import Caller
from roundkeeper.matches.turn import Turn
from roundkeeper.store.matches import Matches
from roundkeeper.store.packing import pack
from tests.promises.onlooker import addresses
from tests.support.matches import Played, ok

ITEM_BYTES = 400 * 1024
random = Random(1)


def noise(length):
    """Four bytes a sign, which compress badly."""
    return "".join(chr(random.randrange(0x20000, 0x2A000)) for _ in range(length))


@pytest.fixture
def largest(stack):
    nicks = [noise(limits.NICK_BYTES // 4) for _ in range(limits.PEOPLE)]
    teams = [
        {"name": noise(limits.NAME_LENGTH), "players": [{"nick": nick} for nick in nicks[start:][:MAX_TEAM]]}
        for start in (0, MAX_TEAM)
    ]
    hooks = [
        {"url": f"http://127.0.0.1:9/{secrets.token_urlsafe(730)}", "label": noise(limits.NAME_LENGTH)}
        for _ in range(limits.CHANNELS)
    ]
    played = Played(stack, teams=teams, title=noise(200), webhooks=hooks, pace="chat")
    match, posts = played.stored, []
    for seat in range(2 * MAX_TEAM):
        opponent, ally = nicks[(seat + MAX_TEAM) % (2 * MAX_TEAM)], nicks[seat ^ 1]
        text = "".join(f"{sign}\ufe0f" for sign in noise(MAX_TEXT if ally == nicks[2 * MAX_TEAM - 2] else 1))
        turn = Turn(match, Caller("master"), stack.clock.now(), bytes(32))
        post = {"attack": opponent, "cover": ally, "cover_from": opponent, "text": text}
        key = noise(limits.ROW_KEY_LENGTH)
        posting.post_for(turn, "1", posting.ProxyPost(player=nicks[seat], post=post, key=key))
        posts.append(turn.finish(published=match.version).last)
    for people, count in ((match.reserve, limits.PEOPLE - 2 * MAX_TEAM), (match.masters, limits.MASTERS - 1)):
        people += [Person(nick=noise(25), tokens=[secrets.token_urlsafe(16)]) for _ in range(count)]
    for actor in [*map(str, range(2 * MAX_TEAM)), "master", "operator", "guest", "reserve"]:
        match.keys[actor] = [
            UsedKey(secrets.token_urlsafe(6), "1", random.randrange(10**5)) for _ in range(limits.KEYS_KEPT)
        ]
    match.rows = [secrets.token_urlsafe(6) for _ in range(limits.ROWS_KEPT)]
    match.new_nicks = [NewNick(seq=1, seat=0, old=noise(25), new=noise(25)) for _ in range(limits.NEW_NICKS)]
    waiting = {"at": stack.clock.now() + 10**6, "random": False, "ruling": "announce", "body": {}}
    match.timed = [Timed(**waiting, reason=noise(limits.REASON_LENGTH)) for _ in range(limits.TIMED_RULINGS)]
    stack.operator.table.update(
        match.id, "match", {"version": match.version, "body": pack(match.model_dump(mode="json"))}
    )
    return played, posts


def item_size(match):
    return len(match.stack.operator.table.get(match.id, "match")["body"])


def test_its_item_fits_with_the_longest_post_and_with_its_result(largest):
    match, _ = largest
    with_post = item_size(match)
    ok(match.rule("end-round"))
    assert len(match.stored.last.events) >= 2 * MAX_TEAM
    assert max(with_post, item_size(match)) < ITEM_BYTES / 2


def test_its_pages_and_views_fit_after_a_flood(largest, monkeypatch):
    match, posts = largest
    ok(match.rule("end-round"))
    closing, text, reason = match.stored.last, '"' * 2500, '"' * limits.REASON_LENGTH
    flood = [post.model_copy(update={"text": text, "by": "master", "reason": reason}) for post in posts] * 7
    assert len(flood) > limits.ENTRIES_PER_ANSWER
    floods = {
        phase: [post.model_copy(update={"seq": 1000 + n, "phase": phase}) for n, post in enumerate(flood)]
        for phase in "12"
    }
    floods["1"].append(closing)
    monkeypatch.setattr(Matches, "log", lambda _, match, phase: floods[phase])
    player = next(iter(match.tokens.values()))
    asked = [
        *((match.api, player), (f"/m/{match.id}/index.html", None), (f"/p/{match.id}/{player}", None)),
        *(
            (address, None)
            for address in addresses(match, match.master)
            if address.startswith("/c/") and not address.endswith("/bot")
        ),
    ]
    for address, token in asked:
        answer = match.stack.request("GET", address, token=token)
        assert answer.status == 200, address
