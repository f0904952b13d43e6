"""Which addresses may be called: public HTTPS ones, and for a server with no public address loopback too."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import quote, urlsplit

from roundkeeper.matches.channels import ChannelRefused
from roundkeeper.matches.model import Channel

_HOST_NAME = re.compile(r"([a-z0-9_-]{1,63}\.)*[a-z][a-z0-9-]{0,62}")
"""The last label starts with a letter, which rules out 127.1, 0x7f000001 and other spellings of a number."""
_PRIVATE_ZONES = ("localhost", "local", "internal", "localdomain", "lan", "home", "arpa")
_IPV6_UNICAST = ip_network("2000::/3")
# Relays that lead to an IPv4 address of the sender's choice, and ranges that older Pythons call global.
_NOT_PUBLIC = ("2002::/16", "2001::/23", "3fff::/20", "192.0.0.0/24", "192.88.99.0/24")
_DISCORD_HOST = re.compile(r"((ptb|canary)\.)?discord(app)?\.com")
_DISCORD_PATH = re.compile(r"/api(/v[0-9]+)?/webhooks/[0-9]+/[\w-]+/?(\?.*)?")


@dataclass(frozen=True, repr=False)
class Target:
    """A URL taken apart, in ASCII."""

    secure: bool
    host: str
    port: int
    path: str

    @classmethod
    def read(cls, url: str) -> "Target":
        try:
            parts = urlsplit(url)
            host = (parts.hostname or "").encode("idna").decode().lower().removesuffix(".")
            port = parts.port
            path = quote(parts.path or "/", safe="/%:@!$&'()*+,;=")
            query = quote(parts.query, safe="/%:@!$&'()*+,;=?[]")
        except ValueError:
            raise ChannelRefused("bad_url") from None
        readable = _HOST_NAME.fullmatch(host) or _literal(host)
        if parts.scheme not in ("http", "https") or not readable or port == 0 or re.search(r"[\s\\]", url):
            raise ChannelRefused("bad_url")
        if parts.username is not None:
            raise ChannelRefused("url_password")
        secure = parts.scheme == "https"
        return cls(secure, host, port or (443 if secure else 80), f"{path}?{query}" if query else path)

    @property
    def on_loopback(self) -> bool:
        address = _literal(self.host)
        return address.is_loopback if address else self.host == "localhost"


def _literal(host: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(host)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def may_connect(host: str, *, secure: bool, loopback: bool) -> bool:
    """Whether a call may go to this IP address."""
    address = _literal(host)
    if address is None:
        return False
    if address.is_loopback:
        return loopback
    if address.version == 6 and address not in _IPV6_UNICAST:
        return False
    special = address.is_multicast or any(address in ip_network(block) for block in _NOT_PUBLIC)
    return secure and address.is_global and not special


def check_channel(channel: Channel, *, loopback: bool) -> None:
    """Refuse an address that is plainly not allowed. Where a name leads is checked at every call."""
    if not channel.url:
        return
    target = Target.read(channel.url)
    if loopback and target.on_loopback:
        return
    if channel.kind in ("telegram", "vk"):
        raise ChannelRefused("own_address")
    if not looks_public(target.host):
        raise ChannelRefused("not_public")
    if not target.secure:
        raise ChannelRefused("not_https")
    if channel.kind == "discord" and not (
        _DISCORD_HOST.fullmatch(target.host) and _DISCORD_PATH.fullmatch(target.path)
    ):
        raise ChannelRefused("discord_url")


def looks_public(host: str) -> bool:
    if _literal(host):
        return may_connect(host, secure=True, loopback=False)
    return "." in host and host.rpartition(".")[2] not in _PRIVATE_ZONES
