"""What the bot needs of a messenger, in terms that fit both."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from pydantic import Field

from roundkeeper.matches import tokens
from roundkeeper.models import Json, Model
from roundkeeper.settings import MessengerName, Settings
from roundkeeper.store.versioned import Record
from roundkeeper.webhooks.calls import Outcome
from roundkeeper.words import Language

BUTTONS = 10
"""VK's limit under one message."""
LABEL_LENGTH = 40


class Button(Model):
    label: str
    data: str = ""
    """What a press sends back, in at most 64 bytes."""
    url: str = Field("", repr=False)


class Message(Model):
    text: str
    """Plain text, which may hold players' words."""
    commands: str = ""
    """A last line of the bot's own words, in which a /command stays one."""
    buttons: list[Button] = Field(default_factory=list)
    source: str = Field("", repr=False)
    """That of the update whose words it may repeat."""


@dataclass(frozen=True, repr=False)
class Update:
    """What a person has done in a chat."""

    messenger: MessengerName
    id: str
    chat: str
    is_private: bool = True
    text: str = ""
    code: str = ""
    """What the link that opened the chat carried, if that is not in the text."""
    source: str = ""
    """The person's message as VK wants it named by any message that repeats its words."""
    press: str = ""
    """The id by which a press is answered."""
    data: str = ""
    has_blocked: bool = False
    language: Language | None = None


class Profile(Record):
    """What a messenger has told of the bot."""

    fingerprint: str = ""
    """Of the token and the site for which it was set up. Empty until that is complete."""
    name: str = ""
    group: int = 0
    confirmation: str = ""


class CallFailed(Exception):
    def __init__(self, outcome: Outcome, *, may_have_arrived: bool = False) -> None:
        super().__init__(outcome.cause)
        self.outcome = outcome
        self.may_have_arrived = may_have_arrived
        """Whether a repeat could double the message. VK drops a repeat by its key, so there it cannot."""


class Messenger(ABC):
    """Every method that calls the service may raise `CallFailed`."""

    name: ClassVar[MessengerName]
    calls_per_second: ClassVar[float]

    def __init__(self, settings: Settings, pace: Callable[[], None]) -> None:
        """`pace` is called before each call, and returns when the rate limit allows it."""
        self._settings, self._pace = settings, pace
        self._token = settings.bot.token(self.name)
        self.address = f"{settings.site_url}/bot/{self.name}"
        self.secret = tokens.derive(self._token, "calls", settings.site_url, length=40)
        """By which the service's calls to `address` are known."""
        self.fingerprint = tokens.digest(self.secret, str(settings.bot.polls))

    @abstractmethod
    def set_up(self, keep: Callable[[Profile], None]) -> Profile:
        """Have updates come to this site. `keep` stores what the service will ask for meanwhile."""

    @abstractmethod
    def reaches_us(self, profile: Profile) -> bool:
        """Whether the service can reach this site: False if it reports that its calls fail."""

    @abstractmethod
    def link(self, profile: Profile, code: str) -> str:
        """The address that opens the chat and passes the code on."""

    @abstractmethod
    def read(self, update: Json) -> Update | None:
        """The service's update in our terms, or None if it does not concern the bot."""

    @abstractmethod
    def send(self, chat: str, message: Message, key: str, picture: bytes | None = None) -> None:
        """Send a message to a chat. A picture that the service does not take is left out."""

    @abstractmethod
    def answer_press(self, chat: str, press: str, text: str) -> None:
        """Stop the button's spinner, and show the text, if any, for a moment."""

    @abstractmethod
    def is_gone(self, outcome: Outcome) -> bool:
        """Whether a failure to send says that the person has blocked the bot, or left."""


def rows(buttons: Sequence[Button]) -> list[list[Button]]:
    """Lay buttons out in rows: the first alone, and the rest in pairs."""
    cut = [one.model_copy(update={"label": shortened(one.label, LABEL_LENGTH)}) for one in buttons[:BUTTONS]]
    return [row for row in (cut[:1], *(cut[at : at + 2] for at in range(1, len(cut), 2))) if row]


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"
