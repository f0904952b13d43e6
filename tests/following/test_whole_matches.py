"""A match of each game is played from a forum to its end, with no request by a master after set-up."""

from random import Random

import pytest

from roundkeeper.audit.replay import verify
from tests.support.followed import HOUR, MINUTE, Followed
from tests.support.live_forum import ACCOUNT, CLOSED, OPEN, LiveForum

RULES = {"snowball": {"hp": 4, "wounded_at": 0}, "zlar": {"rounds": 3}}


@pytest.mark.parametrize(("game", "engine"), [("snowball", "phpbb"), ("zlar", "mybb")])
def test_a_match_referees_itself_and_verifies(each_stack, game, engine):
    stack, random = each_stack, Random(1)
    with LiveForum(stack.clock, engine) as forum:
        replies = {"account": ACCOUNT, "reply": True} if engine == "phpbb" else {}
        match = Followed(stack, forum, game, replies, rules=RULES[game])
        for _ in range(30):
            match.wait(HOUR)
            written = []
            for person in match.stored.seats:
                if order := match.order_of(person.nick, random):
                    topic = CLOSED[person.team] if game == "zlar" else OPEN
                    written.append(forum.write(person.nick, order, topic).author)
            match.wait(5 * MINUTE)
            assert match.stored.over or match.moved == sorted(written)
            if match.stored.over:
                break
            match.until_deadline()
            if match.stored.over:
                break
        for _ in range(3):
            match.wait(MINUTE)
    stored = match.stored
    assert stored.result and match.record.next_visit is None
    assert verify(stack.request("GET", f"{match.api}/export").json()).faults == []
    by_masters = [entry.kind for entry in stack.operator.matches.log(stored) if entry.by == "master"]
    assert by_masters == ["forum_noted"]
    if replies:
        assert sum("/rounds/" in text for text in forum.by_referee()) == len(stored.resolved)
