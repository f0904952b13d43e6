"""Topics on a stand-in, and the guard against a resolver and a connector that send nothing."""

import socket
from datetime import timedelta

import pytest

from roundkeeper.threads import download, fetching
from roundkeeper.threads.dates import Calendar
from roundkeeper.threads.download import Downloads, checked_address
from roundkeeper.threads.posts import ThreadRefused
from roundkeeper.webhooks.transport import Transport
from roundkeeper.words import Words
from tests.support.forum import Forum, Said, moscow, phpbb_html

START = moscow("2027-01-10 12:00")
POSTS = [
    Said("Ёжик", START + timedelta(minutes=n), f"Бросок {n} ❄", ("Аня", "чужое"), "подпись")
    for n in range(250)
]


@pytest.fixture
def forum():
    with Forum(POSTS) as forum:
        yield forum


def fetch(url, since=0, loopback=True):
    """Every name leads to a private address, and only the stand-in's can be dialled."""

    def connect(address, timeout):
        assert address[0] == "127.0.0.1"
        return socket.create_connection(address, timeout)

    transport = Transport(loopback, lambda host, port: [host if host[0].isdigit() else "10.1.2.3"], connect)
    return fetching.fetch(url, Downloads(transport), Calendar(START), POSTS[since].at.timestamp())


def refusal(url, **options):
    with pytest.raises(ThreadRefused) as caught:
        fetch(url, **options)
    assert Words("en").refusal(caught.value)
    return caught.value.key.removeprefix("thread.")


def texts(posts):
    return [post.text for post in posts]


def test_mybb_is_read_through_all_pages_of_its_api(forum):
    thread = fetch(forum.mybb + "&p=3")
    assert (texts(thread.posts), thread.gaps) == (texts(POSTS), [])
    assert (thread.posts[0].author, thread.posts[0].posted) == ("Ёжик", START.timestamp())


def test_mybb_is_read_only_as_far_back_as_the_round(forum):
    assert texts(fetch(forum.mybb, since=200).posts) == texts(POSTS[150:])
    assert len(forum.asked) == 1


def test_phpbb_is_read_from_its_last_page_back_to_the_round(forum):
    thread = fetch(forum.phpbb, since=225)
    assert (texts(thread.posts), thread.gaps) == (texts(POSTS[:10] + POSTS[220:]), [])
    assert len(forum.asked) == 4


def test_a_page_of_mybb_is_read_in_its_own_encoding(forum):
    assert texts(fetch(f"{forum.origin}/viewtopic.php?pid=5").posts) == texts(POSTS[-10:])


@pytest.mark.parametrize("headers", [{}, {"Content-Type": "text/html; charset=windows-1251"}])
def test_a_byte_that_windows_1251_lacks_does_not_end_the_page(forum, headers):
    first, second = (phpbb_html([post]).encode("cp1251", "xmlcharrefreplace") for post in POSTS[:2])
    forum.special["viewtopic"] = 200, headers, b'<meta charset="windows-1251">' + first + b"\x98" + second
    assert texts(fetch(forum.phpbb).posts) == texts(POSTS[:2])


@pytest.mark.parametrize(("since", "gaps"), [(240, []), (100, ["feed"])])
def test_a_feed_says_if_it_does_not_reach_back_to_the_round(forum, since, gaps):
    thread = fetch(forum.feed, since)
    assert (texts(thread.posts), thread.gaps) == (texts(POSTS[-15:]), gaps)


def test_the_feed_stands_in_for_pages_in_an_unknown_style(forum):
    forum.special["viewtopic"] = 200, {}, b"<table></table>"
    assert len(fetch(forum.phpbb).posts) == 15


@pytest.mark.parametrize(
    ("engine", "failing", "gap"),
    [("mybb", "skip=100", "earlier"), ("phpbb", "start=240", "later"), ("phpbb", "never", "earlier")],
)
def test_what_a_failure_or_a_limit_left_unread_is_told(forum, engine, failing, gap):
    forum.special[failing] = 500, {}, b""
    assert fetch(getattr(forum, engine)).gaps == [gap]


@pytest.mark.parametrize(
    ("answer", "key"),
    [
        ((200, {}, b'{"error": {"code": 403}}'), "closed"),
        ((200, {}, b'{"response": []}'), "closed"),
        ((200, {}, b'{"response": [7]}'), "closed"),
        ((403, {}, b""), "closed"),
        ((500, {}, b""), "no_answer_status"),
        ((200, {"Content-Length": 99}, b"{"), "no_answer_unreachable"),
        ((200, {}, b" " * 1001), "no_answer_size"),
        ((302, {"Location": "/api.php"}, b""), "no_answer_redirects"),
        ((302, {"Location": "https://10.1.2.3/"}, b""), "not_public"),
        ((302, {"Location": "https://inner.example/"}, b""), "not_public"),
        ((302, {"Location": "ftp://forum.example/"}, b""), "bad_url"),
    ],
)
def test_a_bad_answer_is_refused_with_its_cause(forum, monkeypatch, answer, key):
    monkeypatch.setattr(download, "PAGE_BYTES", 1000)
    forum.special["api.php"] = answer
    assert refusal(forum.mybb) == key


def test_time_runs_out(forum, monkeypatch):
    monkeypatch.setattr(download, "TOTAL_SECONDS", 0)
    assert refusal(forum.mybb) == "no_answer_timeout"


def test_a_redirect_is_followed(forum):
    forum.special["/short"] = 301, {"Location": "/viewtopic.php?t=7"}, b""
    assert fetch(f"{forum.origin}/short", since=245).posts[-1].text == POSTS[-1].text


def test_a_public_server_does_not_fetch_from_itself(forum):
    assert (refusal(forum.mybb, loopback=False), forum.asked) == ("not_public", [])


@pytest.mark.parametrize("typed", [" forum.example/t?id=7#p3", "HTTP://forum.example/t?id=7"])
def test_an_address_is_taken_as_people_copy_it(typed):
    assert checked_address(typed, loopback=False) == "https://forum.example/t?id=7"


def test_a_pages_times_are_in_the_zone_that_its_footer_names(forum):
    footer = '<ul id="nav-footer"><li>Часовой пояс: <span title="Asia/Omsk">UTC+06:00</span></li></ul>'
    forum.special["viewtopic"] = 200, {}, f'<meta charset="utf-8">{phpbb_html(POSTS[:1])}{footer}'.encode()
    assert fetch(forum.phpbb).posts[0].posted == START.timestamp() - 3 * 3600
