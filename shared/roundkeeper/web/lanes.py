"""The queues in which requests wait on one server. Each route belongs to one, and AWS needs none."""

from enum import Enum, auto


class Lane(Enum):
    POSTS = auto()
    """Players' moves and notes."""
    RULINGS = auto()
    """Other writes. The referee waits for these as for posts, so they must be quick."""
    FETCHES = auto()
    """Requests that may wait for another server, such as a forum."""
    PRIVATE_PAGES = auto()
    PUBLIC_PAGES = auto()
    FILES = auto()
    PRACTICE = auto()
    SIGN_UP = auto()
