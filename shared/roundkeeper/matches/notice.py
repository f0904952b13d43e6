"""What a channel is told: one event, both as data and as chat text."""

from roundkeeper.models import Json, Model

PER_ENTRY = 10


class Notice(Model):
    number: int
    """Orders a match's notices: the number of their log entry times `PER_ENTRY`, plus their place in it."""
    id: str
    """The `webhook-id`."""
    type: str
    timestamp: str
    data: Json
    title: str
    """One line of plain text in the match's language."""
    paragraphs: list[str]
    """Plain text for messengers, players' words included. A paragraph may have several lines."""
    url: str
    has_image: bool = False
    """Whether the page at `url` names an image, which a messenger should show with the link."""
    digest: list[str] | None = None
    """What a channel with `digest` gets in place of the paragraphs, in one message. None: the paragraphs.
    Empty: nothing, since a later notice tells of this one."""
    only: str | None = None
    """The one channel that it is for, if it is a test or was sent again."""
