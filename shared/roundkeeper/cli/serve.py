"""`roundkeeper serve`: the whole service on one machine."""

import gc
import hashlib
import os
import re
import secrets
import signal
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from roundkeeper.cli.remote import is_loopback, read_origin
from roundkeeper.settings import SITE_NAME_LENGTH, BotSettings, Settings
from roundkeeper.text import one_line
from roundkeeper.times import read_time, stamp
from roundkeeper.words import Words

if TYPE_CHECKING:
    from roundkeeper.server.folder import Folder

TOKEN_VARIABLE = "ROUNDKEEPER_OPERATOR_TOKEN"
TURN_SECONDS = 0.0002
"""How long a thread that draws a page may keep a post waiting, each time that it needs the interpreter."""
WORDS = Words("en")
BOT_VARIABLES = {
    "telegram_token": (r"[\w:-]+", "123456:AbC-dEf"),
    "vk_token": (r"[\w.-]+", "vk1.a.AbC-dEf"),
    "telegram_api": (r"https?://[\w\[][!-~]*", "https://telegram.example.org"),
    "telegram_proxy": (r"(https?|socks5h?)://[!-~]+", "socks5h://name:password@proxy.example.org:1080"),
    "vk_api": (r"https?://[\w\[][!-~]*", "https://api.vk.com"),
}
"""The pattern of each, and an example."""


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
    data: Annotated[Path, typer.Option(help="The folder that keeps the matches.")] = Path(".data"),
    url: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="The public address, such as https://igry.example.org."),
    ] = None,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="Where to listen.")] = "127.0.0.1",
    name: Annotated[
        str,
        typer.Option(envvar="ROUNDKEEPER_NAME", help="The site's name, in titles, headers and feeds."),
    ] = "",
    practice: Annotated[int, typer.Option(min=0, help="Practice matches a day; 0 for none.")] = 200,
    chats: Annotated[
        bool, typer.Option("--chats", help="From now on, let restored matches write to their chats.")
    ] = False,
    clock: Annotated[
        str | None, typer.Option(metavar="TIME", help="Let time stand at TIME until POST /_local/clock.")
    ] = None,
    demo: Annotated[
        bool, typer.Option("--demo", help="Start matches to look at, and print their links.")
    ] = False,
) -> None:
    """Serve the API, the forms and the results site, with no AWS account."""
    # The other commands should not pay for these imports.
    from roundkeeper.server import demo as demonstration
    from roundkeeper.server.clock import ManualClock
    from roundkeeper.server.folder import LOG, Folder
    from roundkeeper.server.host import Host
    from roundkeeper.server.journal import journal
    from roundkeeper.server.listener import Listener
    from roundkeeper.server.refusal import ServerRefused
    from roundkeeper.server.wiring import HELD

    address, host = None if url is None else read_origin(url), host.strip()
    if address and clock is not None:
        raise ServerRefused("public_clock")
    if not (address or is_loopback(host)):
        raise ServerRefused("host_needs_url", host=host)
    if len(name := one_line(name)) > SITE_NAME_LENGTH:
        raise ServerRefused("long_name", limit=SITE_NAME_LENGTH)
    bot = _bot_settings()
    manual_clock = None if clock is None else ManualClock(read_time(clock))
    # A script's background job starts with SIGINT ignored, so that one has to be asked for too.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    sys.setswitchinterval(TURN_SECONDS)
    with suppress(KeyboardInterrupt), ExitStack() as held:
        listener = held.enter_context(Listener(host, port))
        folder = held.enter_context(Folder(data))
        journal(data / LOG)
        for match in folder.settings(HELD) if chats else ():
            folder.keep(HELD + match, None)
        token, about_token = _operator_token(folder, lasting=bool(address))
        digest = hashlib.sha256(token.encode(errors="surrogateescape")).hexdigest()
        settings = Settings(
            address or listener.url, digest, practice, loopback_webhooks=not address, site_name=name, bot=bot
        )
        service = held.enter_context(Host(folder, settings, manual_clock))
        gc.set_threshold(20_000)  # A post makes thousands of objects, and hardly a cycle.
        service.start(listener)
        listener.start(service.answer)
        gc.freeze()  # What has been imported is no garbage, and looking through it would hold up posts.
        held.callback(listener.close)
        lines = [
            WORDS(
                "local.serving_public" if address else "local.serving",
                url=settings.site_url,
                here=listener.url,
            ),
            about_token,
            WORDS("local.data", path=data, log=data / LOG),
            WORDS("local.clock_stands", now=stamp(manual_clock.now())) if manual_clock else "",
            WORDS("local.held", n=len(service.held)) if service.held else "",
            WORDS("bot.check_held") if bot.messengers and service.services.settings.bot.is_held else "",
        ]
        typer.echo("\n".join(filter(None, lines)))
        if demo and not address:
            from roundkeeper.server import demo_forum

            typer.echo(held.enter_context(demo_forum.running(service.services)))
        for text in demonstration.start(service) if demo else ():
            typer.echo(text)
        typer.echo(WORDS("local.stop"))
        while True:
            time.sleep(3600)


def _bot_settings() -> BotSettings:
    """The bot's settings from the environment. A refusal names the variable, never its secret value."""
    from roundkeeper.server.refusal import ServerRefused

    bot = BotSettings.read(os.environ, polls=True)
    for name, (pattern, example) in BOT_VARIABLES.items():
        if (value := getattr(bot, name)) and not re.fullmatch(pattern, value, re.ASCII):
            raise ServerRefused("bad_variable", name=f"ROUNDKEEPER_{name.upper()}", example=example)
    return bot


def _operator_token(folder: "Folder", *, lasting: bool) -> tuple[str, str]:
    """The token, and what is said of it."""
    from roundkeeper.server.folder import TOKEN

    if given := os.environ.get(TOKEN_VARIABLE, "").strip():
        return given, ""
    token, is_new = folder.operator_token() if lasting else (secrets.token_urlsafe(24), True)
    return token, WORDS("local.token", token=token) if is_new else WORDS(
        "local.kept", path=folder.path / TOKEN
    )
