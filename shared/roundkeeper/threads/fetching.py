"""A topic by its address: mybb.ru through its API, phpBB through its pages or its feed.

A topic is read from its end, and only as far back as the round that is asked about.
"""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from urllib.parse import parse_qs, urlencode, urljoin, urlsplit

from lxml import etree

from roundkeeper.text import one_line
from roundkeeper.threads import engines, markup
from roundkeeper.threads.dates import Calendar
from roundkeeper.threads.download import Downloads, Page
from roundkeeper.threads.posts import MOST_POSTS, Post, Thread, ThreadRefused
from roundkeeper.threads.topics import TopicAddress

API_PAGE = 100
API_SPARE = 10
FEED_POSTS = 15
_ATOM = "{http://www.w3.org/2005/Atom}"
_FEED_PATH = re.compile(r"/feed(/topic/\d+/?|\.php)$")
_ZONE = re.compile(r"UTC([+-][01][0-9]:[0-5][0-9])?")
_STATISTICS = re.compile(r"<p>(?:Статистика|Statistics):(?:(?!<p>).)*$", re.DOTALL)
Links = dict[int, str]
"""The addresses of a topic's pages, by a number that grows from page to page."""


def fetch(url: str, downloads: Downloads, calendar: Calendar, since: float) -> Thread:
    """The posts from `since` on, and whatever older ones came with them."""
    parts = urlsplit(url)
    query = {name: values[0] for name, values in parse_qs(parts.query).items()}
    topic = TopicReader(downloads, calendar, since)
    if _FEED_PATH.search(parts.path):
        thread = topic.feed(downloads.get(url))
    elif mybb_id := query.get("id") or query.get("topic_id"):
        thread = topic.through_api(url, mybb_id)
    else:
        thread = topic.through_pages(url, query.get("t"))
    if not thread.posts:
        raise ThreadRefused("closed")
    return thread


class TopicReader:
    def __init__(self, downloads: Downloads, calendar: Calendar, since: float) -> None:
        self.downloads, self.calendar, self.since = downloads, calendar, since
        self.bookmark = 0
        """For the next reading: the page on which the round begins, or on mybb.ru its count of posts."""
        self.section = 0
        """The number of the topic's section, without which phpBB 3.2 shows no form for a reply."""

    def resume(self, address: TopicAddress, bookmark: int) -> Thread:
        """Read a topic that was read before, at a cost that its earlier rounds do not raise."""
        number, self.bookmark = str(address.number), bookmark
        if address.engine == "mybb":
            thread = self.through_api(address.url, number, min(API_PAGE, bookmark + API_SPARE))
            self.bookmark = sum(not self._is_old(post) for post in thread.posts)
        else:
            thread = self._through_pages_from(address.url, bookmark) or self.through_pages(
                address.url, number
            )
        if not thread.posts:
            raise ThreadRefused("closed")
        return thread

    def _through_pages_from(self, url: str, start: int) -> Thread | None:
        """Read the topic from the post `start` on.

        None if that page is empty, as it may be after deletions.
        """
        thread = self.through_pages(f"{url}&start={start}", None) if start else Thread([])
        return thread if thread.posts else None

    def _is_old(self, post: Post) -> bool:
        return post.posted is not None and post.posted < self.since

    def through_api(self, url: str, topic: str, first_page: int = API_PAGE) -> Thread:
        posts: dict[int, Post] = {}
        fixed = {"method": "post.get", "topic_id": topic, "fields": engines.MYBB_FIELDS}
        fixed |= {"sort_by": "id", "sort_dir": "desc"}
        while len(posts) < MOST_POSTS:
            try:
                window = {"limit": API_PAGE if posts else first_page, "skip": len(posts)}
                address = urljoin(url, "api.php?" + urlencode(fixed | window))
                page = self._api_posts(self.downloads.get(address))
            except ThreadRefused:
                if not posts:
                    raise
                break
            is_last = page.keys() <= posts.keys() or self._ends_in_the_past(page)
            posts |= page
            if is_last:
                return Thread([posts[number] for number in sorted(posts)])
        return Thread([posts[number] for number in sorted(posts)], ["earlier"])

    def _ends_in_the_past(self, page: dict[int, Post]) -> bool:
        *_, last = page
        return last < max(page) and self._is_old(page[last])

    def _api_posts(self, page: Page) -> dict[int, Post]:
        try:
            return {
                int(one["id"]): engines.mybb_post(one, self.calendar)
                for one in json.loads(page.body)["response"][:MOST_POSTS]
            }
        except (ValueError, TypeError, KeyError, RecursionError, OverflowError):
            raise ThreadRefused("closed") from None

    def through_pages(self, url: str, topic: str | None) -> Thread:
        page = self.downloads.get(url)
        root = markup.parse(page.text)
        links = _page_links(root, page.url)
        thread = self._read_page(root)
        if not thread.posts:
            is_closed = markup.select(root, "form#login")
            return self._find_feed(page.url, topic) if topic and not is_closed else thread
        if not links:
            if _query(url, "t") and (numbered := _numbered_links(root, page.url)):
                thread = self._follow({}, numbered, _numbered_links)
            self.bookmark = 0
            return thread
        # An address that names a post does not tell which page it leads to.
        pages = {} if _query(page.url, "p") else {_start(page.url): thread.posts}
        return self._follow(pages, links, _page_links)

    def _read_page(self, root: markup.Element) -> Thread:
        """Read a page's posts, in the zone that phpBB's footer names, which is the reading account's own."""
        if (reply := markup.first(root, 'a[href*="mode=reply"]')) is not None:
            self.section = _number(reply.get("href", ""), "f")
        for label in markup.select(root, "#nav-footer span[title]"):
            if _ZONE.fullmatch(zone := label.text or ""):
                offset = datetime.strptime(zone.removeprefix("UTC") or "Z", "%z").tzinfo
                return engines.read_page(root, Calendar(self.calendar.copied.astimezone(offset)))
        return engines.read_page(root, self.calendar)

    def _follow(
        self, pages: dict[int, list[Post]], links: Links, links_of: Callable[[markup.Element, str], Links]
    ) -> Thread:
        """Read the last page that is known of, until the unread ones are all older than `since`."""
        thread = Thread([])
        while True:
            old = max(
                (start for start, posts in pages.items() if any(map(self._is_old, posts[1:]))), default=-1
            )
            unread = [start for start in links if start not in pages and start > old]
            if not unread:
                break
            try:
                page = self.downloads.get(links[max(unread)])
            except ThreadRefused:
                thread.gaps.append("later" if max(unread) > max(pages, default=0) else "earlier")
                break
            root = markup.parse(page.text)
            links = links_of(root, page.url) | links
            pages[max(unread)] = self._read_page(root).posts
        if not all(pages.values()):
            thread.gaps.append("between")
        self.bookmark = max(0, old)
        # A forum may repeat the first post on every page, and shows its last page for any past the end.
        posts = {post.id or id(post): post for start in sorted(pages) for post in pages[start]}
        thread.posts = list(posts.values())[-MOST_POSTS:]
        return thread

    def _find_feed(self, url: str, topic: str) -> Thread:
        for path in ("feed/topic/", "app.php/feed/topic/"):
            with suppress(ThreadRefused):
                return self.feed(self.downloads.get(urljoin(url, path + topic)))
        return Thread([])

    def feed(self, page: Page) -> Thread:
        try:
            root = etree.fromstring(page.body, etree.XMLParser(resolve_entities=False))
        except etree.XMLSyntaxError:
            raise ThreadRefused("closed") from None
        posts = [self._feed_post(entry) for entry in root.findall(_ATOM + "entry")[:MOST_POSTS]][::-1]
        is_whole = len(posts) < FEED_POSTS or any(map(self._is_old, posts))
        return Thread(posts, [] if is_whole else ["feed"])

    def _feed_post(self, entry: etree._Element) -> Post:
        published, updated = (entry.findtext(_ATOM + name, "") for name in ("published", "updated"))
        author = one_line(entry.findtext(f"{_ATOM}author/{_ATOM}name", "")[: engines.LONGEST_NAME])
        post = self.calendar.post(author, "", published or updated)
        if published and updated and updated != published:
            post.is_edited, post.edited = True, self.calendar.read(updated)
        content = markup.parse(_STATISTICS.sub("", entry.findtext(_ATOM + "content", "")))
        engines.read_content(post, engines.PHPBB, content, content, self.calendar)
        return post


def _query(url: str, name: str) -> str:
    return parse_qs(urlsplit(url).query).get(name, [""])[0]


def _number(url: str, name: str) -> int:
    found = re.search(rf"[?&]{name}=([0-9]{{1,7}})(?:[&#]|$)", url)
    return int(found[1]) if found else 0


def _start(url: str) -> int:
    return _number(url, "start")


def _page_links(root: markup.Element, url: str) -> Links:
    """The topic's other pages, by the number of their first post."""
    links = {}
    for link in markup.select(root, ".pagination a[href], a[href*=start]"):
        with suppress(ValueError):
            address = urljoin(url, link.get("href", ""))
            is_same_topic = _query(address, "t") and _query(url, "t") in ("", _query(address, "t"))
            is_same_place = urlsplit(address)[1:3] == urlsplit(url)[1:3]
            if is_same_topic and is_same_place and not _query(address, "view"):
                links[_start(address)] = address
    return links


def _numbered_links(root: markup.Element, url: str) -> Links:
    """The topic's other pages by their own numbers, for a board that rewrites its addresses."""
    links = {}
    for link in markup.select(root, ".pagination a[href]"):
        with suppress(ValueError):
            address = urljoin(url, link.get("href", ""))
            if urlsplit(address)[:2] == urlsplit(url)[:2]:
                links[int(link.text_content())] = address
    return links
