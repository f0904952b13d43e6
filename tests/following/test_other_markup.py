"""Forums that write their pages and answers otherwise than the usual stand-in."""

import json
import re

import pytest

from tests.support.followed import DAY, Followed
from tests.support.http import Response
from tests.support.live_forum import LiveForum

PROFILE = '<a href="./memberlist.php?mode=viewprofile&amp;u={id}">{name}</a>'


@pytest.mark.parametrize(
    "heading",
    ["Сообщение {name}", "Post by {name}", f"by {PROFILE}", 'by <span class="username">{name}</span>'],
)
def test_a_phpbb_style_may_mark_the_authors_name_less(stack, forum, heading):
    def restyle(_, answer):
        page = answer()
        body = re.sub(
            r'by <strong><a [^>]*u=(?P<id>\d+)"[^>]*>(?P<name>[^<]*)</a></strong>',
            lambda found: heading.format(**found.groupdict()),
            page.text.replace('<dl class="postprofile"></dl>', ""),
        )
        assert "<strong>" not in body
        return Response(200, page.headers, body.encode())

    forum.interfere = restyle
    match = Followed(stack, forum)
    match.say(("Аня", "Атака: Глеб"), ("Глеб", "Уворот"))
    assert (match.moved, match.problems) == (["Аня", "Глеб"], [None])


@pytest.mark.parametrize("earlier", [0, 8, 300])
def test_a_board_that_rewrites_its_addresses_is_read_to_its_last_page(stack, forum, earlier):
    forum.rewrites_addresses = True
    for number in range(earlier):
        forum.write("Зритель", f"Давнее {number}", at=stack.clock.now() - 2 * DAY)
    match = Followed(stack, forum)
    cheers = [("Зритель", f"Болею {number}") for number in range(12)]
    match.say(("Аня", "Атака: Глеб"), *cheers, ("Глеб", "Уворот"))
    assert (match.moved, match.problems) == (["Аня", "Глеб"], [None])
    forum.requests.clear()
    match.wait(300)
    assert len(forum.requests) <= 5


def test_an_api_may_give_numbers_and_the_whole_topic_at_once(stack):
    def whole(*_):
        rows = [
            {"id": one.id, "username": one.author, "message": one.html, "posted": one.at + 0.5, "edited": 0}
            | {"user_id": 0 if one.is_guest else 100 + one.id}
            for one in reversed(forum.of(7))
        ]
        return Response(200, {}, json.dumps({"response": rows}).encode())

    with LiveForum(stack.clock, "mybb") as forum:
        forum.interfere = whole
        match = Followed(stack, forum)
        forum.write("Аня", "Атака: Глеб")
        forum.write("Боря", "Атака: Глеб", is_guest=True)
        for number in range(110):
            forum.write("Зритель", f"Болею {number}")
        match.wait(300)
        assert (match.moved, match.problems) == (["Аня"], [None])
