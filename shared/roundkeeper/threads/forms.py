"""The forms of a forum that the referee fills in: signing in, and on phpBB replying."""

import re
import time
from dataclasses import dataclass

from roundkeeper.text import one_line
from roundkeeper.threads import markup
from roundkeeper.threads.download import Downloads, Page, Visitor
from roundkeeper.threads.posts import ThreadRefused
from roundkeeper.threads.topics import TopicAddress

FORM_AGE_SECONDS = 1.05
"""phpBB refuses a form that is sent within the second in which it was made."""
QUOTED_LENGTH = 200
MYBB_COOKIE = "mybb_ru"
_SAYS_WRONG = re.compile("(?i)(неверн|wrong|incorrect).{0,40}(парол|password)")
_PASSWORD = "input[name=password], input[type=password]"
_MESSAGE = "textarea[name=message]"


class ForumRefused(ThreadRefused):
    """The forum has answered, and said no."""

    section = "following"


def _tree(page: Page) -> markup.Element:
    return markup.parse(page.text)


def _said(root: markup.Element) -> str:
    """The forum's own words on what went wrong."""
    return one_line(markup.text_of(markup.first(root, ".error, #message p")))[:QUOTED_LENGTH]


def _fields_beside(root: markup.Element, selector: str) -> dict[str, str] | None:
    """The hidden fields and the subject of the form that has this control, or None if there is none."""
    control = markup.first(root, selector)
    if control is None:
        return None
    inputs = markup.select(
        next(control.iterancestors("form"), root), "input[type=hidden], input[name=subject]"
    )
    return {name: one.get("value", "") for one in inputs if (name := one.get("name"))}


def sign_in(downloads: Downloads, address: TopicAddress, login: str, password: str) -> None:
    """Sign in, sending the password once and only to the forum itself. A failure leaves the cookies alone."""
    known, downloads.visitor = downloads.visitor, Visitor(address.forum)
    try:
        send = _sign_in_to_mybb if address.engine == "mybb" else _sign_in_to_phpbb
        if not send(downloads, address.forum, login, password):
            raise ForumRefused("wrong_password", login=login)
        known.cookies.clear()
        known.cookies |= downloads.visitor.cookies
    finally:
        downloads.visitor = known


def _sign_in_to_mybb(downloads: Downloads, forum: str, login: str, password: str) -> bool:
    fields = {"form_sent": "1", "req_username": login, "req_password": password}
    page = downloads.send(f"{forum}login.php?action=in", fields, "cp1251")
    if page and _SAYS_WRONG.search(markup.text_of(_tree(page))):
        return False
    if not downloads.visitor.cookies.get(MYBB_COOKIE):
        raise ForumRefused("no_session")
    return True


def _sign_in_to_phpbb(downloads: Downloads, forum: str, login: str, password: str) -> bool:
    url = f"{forum}ucp.php?mode=login"
    form = downloads.get(url)
    if not form.url.startswith(forum):
        raise ForumRefused("moved", url=form.url.partition("ucp.php")[0][:QUOTED_LENGTH])
    if (fields := _fields_beside(_tree(form), _PASSWORD)) is None:
        raise ForumRefused("no_login_form")
    time.sleep(FORM_AGE_SECONDS)
    page = downloads.send(url, fields | {"username": login, "password": password, "login": "Login"})
    return page is None or not markup.select(_tree(page), f".error, {_PASSWORD}")


@dataclass
class ReplyForm:
    """phpBB's form for a new post in a topic."""

    downloads: Downloads
    url: str
    fields: dict[str, str]

    @classmethod
    def open(cls, downloads: Downloads, address: TopicAddress, section: int) -> "ReplyForm | None":
        """Fetch the form. None if the forum takes us for a guest, even one who may write."""
        url = f"{address.forum}posting.php?mode=reply&t={address.number}" + (
            f"&f={section}" if section else ""
        )
        root = _tree(downloads.get(url))
        if markup.select(root, f"{_PASSWORD}, input[name=username]"):
            return None
        if (fields := _fields_beside(root, _MESSAGE)) is None:
            raise ForumRefused("post_refused", said=_said(root))
        return cls(downloads, url, fields)

    def send(self, message: str) -> bool:
        """Post a reply. False if the forum took it but does not show it, as when it awaits a moderator."""
        # If someone has written meanwhile, the form comes back once, for review.
        for _ in range(2):
            time.sleep(FORM_AGE_SECONDS)
            typed = {"message": message, "disable_smilies": "on", "post": "Submit"}
            if (page := self.downloads.send(self.url, self.fields | typed)) is None:
                return True
            root = _tree(page)
            if markup.select(root, f".error, {_PASSWORD}"):
                break
            if (fields := _fields_beside(root, _MESSAGE)) is None:
                return False
            self.fields = fields
        raise ForumRefused("post_refused", said=_said(root))
