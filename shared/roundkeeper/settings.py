"""What a host tells the handlers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, Self

SITE_NAME_LENGTH = 60
MessengerName = Literal["telegram", "vk"]
MESSENGERS: tuple[MessengerName, ...] = ("telegram", "vk")


@dataclass(frozen=True, repr=False)
class BotSettings:
    """The personal bot. The first five are secrets, each set by `ROUNDKEEPER_` and its name in capitals."""

    telegram_token: str = ""
    vk_token: str = ""
    telegram_api: str = ""
    """Like the proxy, it also serves a match's Telegram chats."""
    telegram_proxy: str = ""
    vk_api: str = ""
    polls: bool = False
    """Whether Telegram is asked for its updates, in place of a webhook."""
    is_held: bool = False
    """A restored copy runs no bot, since that would take the real site's updates."""
    is_elsewhere: bool = False
    """For a function that has to wake the bot, and is given no token."""

    @classmethod
    def read(cls, variables: Mapping[str, str], *, polls: bool) -> Self:
        def given(name: str) -> str:
            return variables.get(f"ROUNDKEEPER_{name}", "").strip().rstrip("/")

        return cls(
            telegram_token=given("TELEGRAM_TOKEN"),
            vk_token=given("VK_TOKEN"),
            telegram_api=given("TELEGRAM_API"),
            telegram_proxy=given("TELEGRAM_PROXY"),
            vk_api=given("VK_API"),
            polls=polls,
            is_elsewhere=not polls and bool(variables.get("HAS_BOT")),
        )

    def token(self, messenger: MessengerName) -> str:
        return self.telegram_token if messenger == "telegram" else self.vk_token

    @property
    def messengers(self) -> list[MessengerName]:
        """The messengers in which the bot runs."""
        return [name for name in MESSENGERS if self.token(name) and not self.is_held]

    @property
    def is_on(self) -> bool:
        return self.is_elsewhere or bool(self.messengers)


@dataclass(frozen=True)
class Settings:
    site_url: str
    """Scheme and host, with no slash at the end."""
    operator_token_sha256: str = ""
    practice_matches: int = 0
    """How many practice matches may start in a day; 0 switches practice off."""
    loopback_webhooks: bool = False
    """Only a server with no public address sets this, in code: no variable can switch it on."""
    site_name: str = ""
    """What the operator calls the site, in titles, headers and feeds. Empty if they have given no name."""
    bot: BotSettings = field(default_factory=BotSettings)

    @property
    def imprint(self) -> str:
        """The site's address and name, as pages show them. A page written with another is out of date."""
        return f"{self.site_url} {self.site_name}".strip()
