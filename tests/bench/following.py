"""Following a forum: an idle reading of a long topic, and deadlines beside a forum that hangs."""

import time
from contextlib import ExitStack
from random import Random
from statistics import median
from threading import Event
from unittest.mock import patch

from roundkeeper.following import record
from roundkeeper.threads import download
from tests.bench.figures import Figure
from tests.bench.setting import SHORT, prose
from tests.support.followed import DAY, MINUTE, Followed
from tests.support.live_forum import LiveForum
from tests.support.stack import manual_stack, served

FEW, MANY, READINGS = 20, 1000, 60
MATCHES, SOUND_FORUMS, ON_EACH = 100, 10, 3
ENGINES = {"mybb": "mybb.ru", "phpbb": "phpBB"}
PAUSE_SECONDS = download.PAUSE_SECONDS


def followed_topic(stack, forum, posts, **options):
    """A match whose topic has so many posts, of which the last four are the open round's."""
    random = Random(0)
    for _ in range(posts - 5):
        forum.write("Зритель", prose(random, SHORT), at=stack.clock.now() - 2 * DAY)
    match = Followed(stack, forum, **options)
    match.say(*((nick, f"Уворот\n{prose(random, SHORT)}") for nick in list(match.tokens)[:4]))
    return match


def _idle_reading(match):
    """The follower runs in this thread and the forum in others, so the forum's own work is not counted."""
    version, began = match.stored.version, time.thread_time()
    match.wait(5 * MINUTE)
    spent = time.thread_time() - began
    assert match.stored.version == version and match.record.tried_at == match.stack.clock.now()
    return spent


def _idle(engine):
    with ExitStack() as held:
        stacks = [held.enter_context(manual_stack(host="server")) for _ in range(2)]
        matches = [
            followed_topic(stack, held.enter_context(LiveForum(stack.clock, engine)), posts)
            for stack, posts in zip(stacks, (FEW, MANY), strict=True)
        ]
        few, many = map(median, zip(*([*map(_idle_reading, matches)] for _ in range(READINGS)), strict=True))
    return Figure(
        f"An idle reading of a topic of {MANY:,} posts on {ENGINES[engine]}, against {FEW}",
        f"{many / few:.2f}× ({many * 1000:.0f} ms of processor time)",
        "at most 1.2×",
        many / few <= 1.2,
    )


def _deadline(hangs):
    """Seconds until the matches on the sound forums have closed their rounds. The rest share one forum."""
    released = Event()
    with served() as stack, ExitStack() as held:
        shared, *forums = (held.enter_context(LiveForum(stack.clock)) for _ in range(1 + SOUND_FORUMS))
        others = [Followed(stack, shared) for _ in range(MATCHES - SOUND_FORUMS * ON_EACH)]
        matches = [Followed(stack, forum) for forum in forums for _ in range(ON_EACH)]
        stack.clock.move(stack.clock.now() + MINUTE)
        for forum in (shared, *forums):
            forum.write("Аня", "Атака: Глеб")
        shared.interfere = lambda _, answer: (hangs and released.wait(60), answer())[1]
        with patch.object(download, "PAUSE_SECONDS", PAUSE_SECONDS):
            began = time.perf_counter()
            stack.clock.move(matches[0].stored.deadline)
            stack.operator.hints.send(*(record.key(match.id).hint for match in (*others, *matches)))
            for match in matches:
                while match.stored.current == "1":
                    assert time.perf_counter() < began + 120
                    time.sleep(0.05)
            seconds = time.perf_counter() - began
        released.set()
        stack.drain()
    return seconds


def measure(setting):
    yield from map(_idle, ENGINES)
    sound, hanging = _deadline(hangs=False), _deadline(hangs=True)
    yield Figure(
        f"One server, {MATCHES} followed matches due at once: the others' rounds with one forum hanging",
        f"{hanging / sound:.2f}× ({hanging:.1f} s)",
        "at most 1.2×",
        hanging / sound <= 1.2,
    )
