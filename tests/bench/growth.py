"""One server with many matches, against the same with ten: at rest, and when they all close at once."""

import time
from contextlib import ExitStack
from random import Random
from statistics import fmean, median

from roundkeeper.server.clock import ManualClock
from tests.bench.figures import Figure
from tests.bench.serving import PUBLIC, Client, copy_match, megabytes, processor_seconds, public_server
from tests.bench.setting import GAMES, five_a_side, post_all
from tests.support.http import Request
from tests.support.matches import Played
from tests.support.stack import EVENING, OPERATOR, START, manual_stack, serve_command

FEW, FINISHED, DUE = 10, 1000, 100
STARTS, PAGES, IDLE_SECONDS, EVENINGS = 5, 300, 30, 2


def finished_matches(data, count):
    with manual_stack(data=data, url=PUBLIC, clock=ManualClock(time.time() - 400 * 24 * 3600)) as stack:
        match = Played(stack, size=5, rules={"hp": 6, "wounded_at": 2}, listed=True)
        match.play_out(text="Бросаю снежок и прячусь за сугробом.")
        copy_match(stack, match, count - 1)
    return data


def _start_up(data):
    began = time.perf_counter()
    with public_server(data) as process:
        Client(process.url).get("/")
        return time.perf_counter() - began


def _at_rest(folder):
    folders = [finished_matches(folder / f"finished-{count}", count) for count in (FEW, FINISHED)]
    start_up = [
        min(times) for times in zip(*(list(map(_start_up, folders)) for _ in range(STARTS)), strict=True)
    ]
    with ExitStack() as held:
        servers = [held.enter_context(public_server(data)) for data in folders]
        clients = [Client(server.url) for server in servers]
        fronts = ([client.get("/") for client in clients] for _ in range(PAGES))
        front = list(map(median, zip(*fronts, strict=True)))
        asking = Request.make("POST", "/new", form={"token": OPERATOR, "do": "hosts"})
        overviews = ([client.timed(asking, 200) for client in clients] for _ in range(PAGES // 10))
        overview = list(map(median, zip(*overviews, strict=True)))
        time.sleep(1)
        before = list(map(processor_seconds, servers))
        time.sleep(IDLE_SECONDS)
        idle = [processor_seconds(server) - spent for server, spent in zip(servers, before, strict=True)]
        memory = list(map(megabytes, servers))
    for what, (few, many), shown in [
        ("start-up", start_up, f"{start_up[1]:.2f} s"),
        ("idle memory", memory, f"{memory[1]:.0f} MB"),
        ("idle processor time", idle, f"{idle[1] / IDLE_SECONDS:.3%} of a core"),
        ("the front page", front, f"{front[1] * 1000:.1f} ms"),
        ("the operator's overview", overview, f"{overview[1] * 1000:.1f} ms"),
    ]:
        yield Figure(
            f"One server: {what} with {FINISHED:,} finished matches, against {FEW}",
            f"{many / few:.2f}× ({shown})",
            "at most 1.2×" + ", and under 120 MB" * (what == "idle memory"),
            many / few <= 1.2 and memory[1] < 120,
        )


def _evening(data, count):
    """The clock stands, so there is no wait for posts in flight. One more match of each game warms it up."""
    with manual_stack(data=data) as stack:
        matches = [five_a_side(stack, game, listed=True) for game in GAMES]
        for match in matches:
            post_all(match, Random(0))
            deadline = match.rule("deadline", "PUT", deadline=EVENING)
            assert deadline.status == 200
        stack.drain()
        ids = [name for match in matches for name in copy_match(stack, match, count // len(GAMES))]
    with serve_command(data, "--clock", START) as process:
        client = Client(process.url)
        for match in matches:
            client.timed(Request.make("POST", f"{match.api}/end-round", json={}, token=match.master), 200)
        client.timed(Request.make("POST", "/_local/clock", json={"now": START}), 200)
        seconds = client.timed(Request.make("POST", "/_local/clock", json={"now": EVENING}), 200)
        for name in ids:
            client.timed(Request.make("GET", f"/m/{name}/rounds/1.html", headers={"if-none-match": "*"}), 304)
    return seconds


def measure(setting):
    yield from _at_rest(setting.folder)
    # Means of runs that take turns. The fastest would favour a short run, which can miss a slow spell.
    runs = [FEW, FEW, DUE, FEW, FEW] * EVENINGS
    seconds = [(count, _evening(setting.folder / f"due-{run}", count)) for run, count in enumerate(runs)]
    few, many = (fmean(took for count, took in seconds if count == size) for size in (FEW, DUE))
    yield Figure(
        f"One server: {DUE} matches due at once, until all are published, against {FEW}",
        f"{many / few:.1f}× ({many:.1f} s)",
        "at most 11×",
        many / few <= 11,
    )
