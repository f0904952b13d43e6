"""What a host tells the handlers."""

from dataclasses import dataclass

SITE_NAME_LENGTH = 60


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

    @property
    def imprint(self) -> str:
        """What a published page says of its site. A page that was written with another is out of date."""
        return f"{self.site_url} {self.site_name}".strip()
