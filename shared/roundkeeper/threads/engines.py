"""Posts in a forum's HTML. An engine is a few CSS selectors, whose alternatives are tried in order."""

import re
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, replace

from roundkeeper.text import one_line
from roundkeeper.threads.dates import Calendar
from roundkeeper.threads.finishing import finish
from roundkeeper.threads.markup import Element, drop, first, parse, select, text_of
from roundkeeper.threads.posts import GUEST_RANKS, Gap, Post, Thread, check_count


@dataclass(frozen=True)
class Engine:
    post: str
    """The other selectors look inside this element, and at the element itself."""
    content: str
    author: str
    time: str
    edit_note: str
    foreign: str
    """What the content holds beside the author's own words."""
    guest: str
    """The number that the engine gives every guest."""
    account: str
    """What holds the author's number, as `data-user-id` or in the address of their profile."""
    is_numbered: bool = False
    """Whether an element counts as a post only if its `id` is a post's."""


MYBB = Engine(
    post="div.post",
    content=".post-content",
    author=".pa-author a, .pa-author",
    time="[data-posted], .permalink",
    edit_note=".lastedit",
    # A spoiler is drawn as a quote, but holds the author's own words under its title.
    foreign=".quote-box:not(.spoiler-box):not(.hide-box), .spoiler-box > div:first-child, .post-sig",
    guest="1",
    account=".post[data-user-id], .pa-author a, .post-links .profile a",
)
_PHPBB_NAME = ".author .username, .author .username-coloured, .author strong, .postprofile .username"
_PHPBB_HEADING = ".author a[href*=memberlist], .author"
"""Where a style that marks no name has it."""
PHPBB = Engine(
    post="div.post",
    content="div.content",
    author=f"{_PHPBB_NAME}, {_PHPBB_HEADING}",
    time=".author time, .author",
    edit_note=".notice",
    foreign="blockquote, .signature, .inline-attachment, .codebox > p, .codebox > dt",
    guest="1",
    account=".author a, .postprofile dt a",
)
PHPBB_RESTYLED = replace(
    PHPBB,
    post="[id^=p]",
    is_numbered=True,
    author=f"{_PHPBB_NAME}, .username, .username-coloured, {_PHPBB_HEADING}",
    time=f"{PHPBB.time}, .timepost time, .timepost",
    account=f"{PHPBB.account}, .timepost a",
)
XENFORO = Engine(
    post="article.message--post",
    content=".message-body .bbWrapper, .bbWrapper",
    author="[data-author]",
    time=".message-attribution time, time",
    edit_note=".message-lastEdit",
    foreign="blockquote, .bbCodeBlock--quote, .bbCodeBlock--unfurl, .bbCodeSpoiler-button",
    guest="0",
    account=".message-name [data-user-id]",
)
ENGINES = (MYBB, PHPBB, XENFORO, PHPBB_RESTYLED)
MYBB_FIELDS = "id,user_id,username,message,posted,edited"
"""What `mybb_post` reads of an answer to `post.get`."""
LONGEST_NAME = 100
_POST_ID = re.compile(r"(?:p|js-post-)(\d+)")
_HEADING = re.compile(r"(?:Сообщение |Post )?(?:by )?(.+?) »")
_PROFILE_LINK = re.compile(r"(?:profile\.php\?id|memberlist\.php\?.*\bu)=(\d{1,12})")
_MEMBER_SIGNS = ".postprofile, .author a[href*=memberlist]"
"""Among several posts with none of these, a name that is no link is no sign of a guest."""
_MASKED = ".post[class*=mask], .post-author[class*=mask], .pa-author[class*=mask]"
_ITALIC = "i, em:not(.bbuline), [style*=italic]"
_QUOTED = re.compile(r"писал|wrote|сказал|said", re.IGNORECASE)
_ROLL_TITLE = re.compile(
    r".{0,80}(?:\d гран|\b\d[dд]\d|(?:бросок|количество) куб|результат\w* броск)", re.IGNORECASE
)
_ROLL_INSIDE = re.compile(r"\d гран|\b\d?[dд][46]\b|результат\w* броск|выпало:? \d", re.IGNORECASE)
_STRUCK = "del, s, strike, [style*=line-through]"
_OTHER_PAGES: dict[Gap, str] = {
    "earlier": "a[rel=prev], .pagelink a.prev, .pageNav-jump--prev",
    "later": "a[rel=next], .pagelink a.next, .pageNav-jump--next",
}


def read_page(page: Element, calendar: Calendar) -> Thread:
    calendar = calendar.in_zone_of_footer(text_of(first(page, "#nav-footer, #page-footer")))
    for engine in ENGINES:
        found = select(page, engine.post)
        boxes = _outermost([box for box in found if _number(box) or not engine.is_numbered])
        check_count(len(boxes))
        shows_members = len(boxes) == 1 or bool(select(page, _MEMBER_SIGNS))
        posts = [post for box in boxes if (post := _read_post(engine, box, calendar, shows_members))]
        if posts:
            thread = Thread(posts)
            # A selection that starts or ends inside a post parts its words from their author.
            if len(posts) < sum(bool(_number(box)) for box in boxes):
                thread.gaps.append("cut")
            thread.gaps += [gap for gap, links in _OTHER_PAGES.items() if select(page, links)]
            return thread
    return Thread([])


def mybb_post(fields: Mapping[str, object], calendar: Calendar) -> Post:
    """A post as the API of mybb.ru gives it."""
    author = text_of(parse(str(fields["username"])[: 10 * LONGEST_NAME].replace("<", "&lt;")))
    post = Post(author=author, text="", id=str(fields["id"]), posted=unix_time(fields["posted"]))
    if (account := fields.get("user_id")) is not None:
        _set_account(post, MYBB, str(account))
    content = parse(str(fields["message"]))
    read_content(post, MYBB, content, content, calendar)
    if edited := unix_time(fields.get("edited")):
        # The note in the message is in a zone that is not known, and this time is exact.
        post.is_edited, post.edited = True, max([edited, *(part.at or 0 for part in post.added)])
    return post


def _number(box: Element) -> str:
    found = _POST_ID.fullmatch(box.get("id", ""))
    return found[1] if found else ""


def _outermost(boxes: list[Element]) -> list[Element]:
    """The boxes that are inside no other. Where HTML is allowed, a post could hold a forged one."""
    known = set(boxes)
    return [box for box in boxes if known.isdisjoint(box.iterancestors())]


def _author(engine: Engine, box: Element) -> str:
    found = first(box, engine.author)
    name = "" if found is None else found.get("data-author") or text_of(found)
    if found is not None and "author" in found.get("class", "").split():
        name = heading[1] if (heading := _HEADING.match(one_line(name[: 2 * LONGEST_NAME]))) else ""
    return one_line(name[:LONGEST_NAME]).removeprefix("Автор:").strip()


def _read_post(engine: Engine, box: Element, calendar: Calendar, shows_members: bool) -> Post | None:
    content, author = first(box, engine.content), _author(engine, box)
    if content is None or not author:
        return None
    clock = first(box, engine.time)
    post = calendar.post(author, "", _shown_time(clock, author))
    if clock is not None and (exact := unix_time(clock.get("data-posted"))):
        post.posted, post.days_ago = exact, None
        calendar = calendar.in_zone_of_heading(exact, text_of(first(box, ".permalink")))
    elif clock is not None and post.posted and clock.get("datetime"):
        calendar = calendar.in_zone_of_heading(post.posted, text_of(clock))
    post.id = _number(box)
    read_content(post, engine, box, content, calendar)
    # What the author wrote must not pass for their profile.
    content.clear()
    _read_account(post, engine, box, shows_members)
    return post


def _read_account(post: Post, engine: Engine, box: Element, shows_members: bool) -> None:
    for element in select(box, engine.account):
        link = _PROFILE_LINK.search(element.get("href", "")[:500])
        if number := element.get("data-user-id") or (link and link[1]):
            _set_account(post, engine, number)
            break
    else:
        # phpBB gives a guest no link and no count of posts.
        is_unlinked = select(box, ".author span.username") and not select(
            box, ".profile-posts, .profile-joined"
        )
        post.is_guest = bool(is_unlinked and shows_members) or text_of(first(box, ".pa-title")) in GUEST_RANKS
    post.is_masked = bool(select(box, _MASKED))


def _set_account(post: Post, engine: Engine, number: str) -> None:
    post.is_guest = number in (engine.guest, "0")
    post.user_id = "" if post.is_guest else number[:20]


def unix_time(value: object) -> float | None:
    return float(str(value)) if re.fullmatch(r"[0-9]{1,11}(?:\.[0-9]+)?", str(value)) else None


def _shown_time(element: Element | None, author: str) -> str:
    if element is None or "data-posted" in element.attrib:
        return ""
    words = one_line(text_of(element))
    return element.get("datetime") or words.rpartition("»" if "»" in words else f" {author} ")[2]


def read_content(post: Post, engine: Engine, box: Element, content: Element, calendar: Calendar) -> None:
    """Give the post its words, and what the note of an edit says."""
    rolls = _take_rolls(post, engine, content)
    drop(content, engine.foreign)
    for note in select(box, engine.edit_note)[:2]:
        words, clock = one_line(text_of(note)), first(note, "time[datetime]")
        if re.search("редакт|edit", words, re.IGNORECASE) or clock is not None:
            calendar.note_edit(post, words)
        if clock is not None:
            post.edited = calendar.read(clock.get("datetime", ""))
    drop(content, f"{engine.edit_note}, script, style")
    struck = _outermost(select(content, _STRUCK))
    if cut := " ".join(map(text_of, struck)).strip():
        post.cut = f"{post.cut}\n{cut}".strip()
        post.flaws.append("struck")
    for element in struck:
        element.clear(keep_tail=True)
    post.italics = [text_of(element) for element in _outermost(select(content, _ITALIC))]
    post.former_text = text_of(content)
    for place, roll in rolls:
        place.append(roll)
    post.text = text_of(content) if rolls else post.former_text
    finish(post, calendar)


def _take_rolls(post: Post, engine: Engine, content: Element) -> list[tuple[Element, Element]]:
    """Each quote with no author that is the forum's drawing of a roll, and a copy of it."""
    rolls = []
    for box in _outermost(select(content, engine.foreign)):
        is_quote = box.tag == "blockquote" or "quote-box" in box.get("class", "")
        if not is_quote or _QUOTED.search(text_of(first(box, "cite"))):
            continue
        words = text_of(box)
        if _ROLL_TITLE.match(words) and len(select(box, "blockquote")) < 2:
            rolls.append((box, deepcopy(box)))
            rolls[-1][1].tail = None
        elif _ROLL_INSIDE.search(words):
            post.cut = f"{post.cut}\n{words}".strip()
            post.flaws = list(dict.fromkeys([*post.flaws, "quote"]))
    return rolls
