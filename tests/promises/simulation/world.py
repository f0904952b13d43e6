"""One seeded run: a match of each game, one whose rules crash and one that is erased, side by side."""

from collections import Counter
from concurrent.futures import Executor, Future
from contextlib import ExitStack, contextmanager, suppress
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from roundkeeper.games import registry
from roundkeeper.jobs import job_of
from roundkeeper.matches import tokens
from roundkeeper.store.ports import Hint
from tests.aws.queues import Message
from tests.promises.logs import captured_logs
from tests.promises.simulation.people import People
from tests.promises.simulation.witness import Witness
from tests.promises.wire import FAILURES, LAG, OVERTAKEN, Killed, wired_stack
from tests.support.chance import chance_from
from tests.support.matches import Played
from tests.support.receiver import Receiver, Reply

RULES = {"snowball": {"hp": 4, "wounded_at": 0}, "zlar": {"rounds": 3}}
BROKEN = {"hp": 13}
"""The house rules under which a snowball fight crashes here."""
FAULTS = (*FAILURES, *OVERTAKEN, *OVERTAKEN)
RATE = 0.35
STEPS = 3000
DAY = 24 * 3600


class OneByOne(Executor):
    def __init__(self, _):
        pass

    def submit(self, work, *arguments):
        run = Future()
        try:
            run.set_result(work(*arguments))
        except Exception as error:
            run.set_exception(error)
        return run


@contextmanager
def world(seed, games=tuple(RULES), store="dynamodb"):
    random = Random(seed)
    with parts_of_a_run(random, store) as parts:
        yield World(*parts, random, games)


@contextmanager
def parts_of_a_run(random, store, **options):
    """The stack, its logs and a receiver, with all chance drawn from `random`."""
    fight = registry.game("snowball")
    resolve = fight.resolve
    stand_ins = {
        # A match's id follows from its request, which holds the receiver's port.
        "usecases.creating.tokens": SimpleNamespace(
            derive=lambda *_, length: random.randbytes(length // 2).hex(), identify=tokens.identify
        ),
        "changes.random": random,
        "workers.courier.random": random,
        # Threads would make a run unrepeatable. Being overtaken at a call stands for them.
        "aws.batch.ThreadPoolExecutor": OneByOne,
    }
    with chance_from(random, random, random), ExitStack() as held:
        for name, stand_in in stand_ins.items():
            held.enter_context(patch(f"roundkeeper.{name}", stand_in))
        held.enter_context(
            patch.object(
                fight, "resolve", lambda play: 1 / 0 if play.rules.hp == BROKEN["hp"] else resolve(play)
            )
        )
        yield [
            held.enter_context(part) for part in (wired_stack(store, **options), captured_logs(), Receiver())
        ]


class World:
    rate = RATE
    """The share of the calls to the store that a fault strikes."""

    def __init__(self, stack, logs, receiver, random, games):
        self.stack, self.logs, self.receiver, self.random = stack, logs, receiver, random
        self.clock, self.wire, self.witness = stack.clock, stack.wire, Witness()
        self.people = People(stack, self.witness, random)
        self._mishaps = Counter()
        self._stormy = self._overtaking = False
        self._lasting = []
        self.wire.landed, self.wire.overtake, receiver.usual_reply = (
            self.witness.landed,
            self._overtake,
            self._reply,
        )
        self._start_matches(games)

    def _start_matches(self, games):
        stack, receiver, random = self.stack, self.receiver, self.random
        hooks = [{"url": f"{receiver.url}/live"}, {"url": f"{receiver.url}/dead"}]
        pace = random.choice(["daily", "chat"])
        self.healthy = [Played(stack, game, rules=RULES[game], pace=pace, webhooks=hooks) for game in games]
        self.broken = Played(stack, size=1, rules=BROKEN, pace=pace)
        self.doomed = Played(stack, size=1, pace=pace, listed=True, webhooks=hooks[1:])
        self._focus = self.healthy[0]
        self.witness.lasting_secrets += [stack.operator_token, receiver.url]
        for played in self.healthy:
            signing = [hook["secret"] for hook in played.created["webhooks"]]
            self.witness.lasting_secrets += [played.master, *played.tokens.values(), *signing]

    @property
    def injected(self):
        """By the part that was struck, and the fault."""
        return self.wire.injected + self._mishaps

    def play(self, steps=STEPS):
        """Until the healthy matches are over; then let the stack recover."""
        people = self.people
        for played in self.healthy:
            if "penalty" in registry.game(played.game).rulings and self.random.random() < 0.6:
                people.stage_collision(played)
        actions = {people.post: 16, people.note: 1, people.rule: 2, people.look: 1}
        actions |= {
            self._deliver: 16,
            self._sweep: 1,
            self._wait: 3,
            self._near_deadline: 1.5,
            self.lull: 0.7,
        }
        actions |= {self._outage: 0.15, self._meddle: 0.7}
        for _ in range(steps):
            running = [one for one in self.healthy if not self.witness.latest[one.id].over]
            if not running:
                break
            self._storm(True)
            self._focus = self.random.choice(running)
            self.random.choices([*actions], [*actions.values()])[0](self._focus)
        self.recover()

    def _storm(self, on):
        self._stormy, self._lasting = on, []
        self.wire.choose = self._choose
        if not on:
            self.wire.calm()

    def _strikes(self, part, fault):
        strikes = self._stormy and self.random.random() < RATE
        self._mishaps[part, fault] += strikes
        return strikes

    def _choose(self, call):
        if self._lasting:
            return self._lasting.pop()
        if self.random.random() >= self.rate:
            return None
        fault = self.random.choice([*FAULTS, *[LAG] * 8 * call.may_lag])
        if (fault in OVERTAKEN and self._overtaking) or (fault == "lands late" and not call.writes):
            return None
        if fault in ("throttled", "unreachable", "answer lost"):
            self._lasting = [fault] * self.random.choice([0, 0, 2])  # Two more outlast boto3's retries.
        return fault

    def _reply(self, call):
        self.witness.shown("a webhook", call.body.decode())
        page = call.json["data"]["url"].removeprefix(f"{self.stack.url}/")
        self.witness.hold(3, page in self.witness.pages, f"a webhook came before {page}")
        return Reply(500 if call.path.endswith("dead") or self._strikes("receiver", "fails") else 200)

    def _overtake(self):
        self._overtaking, played = True, self._focus
        self.clock.sleep(self.random.choice([0, 0, 0.5, 4]))
        for _ in range(self.random.randint(1, 2)):
            rival = self.random.choice(["post", "post", "rule", "referee", "referee", "courier"])
            if rival in self.stack.queues:
                self.hint(rival, played)
            else:
                getattr(self.people, rival)(played)
        self._overtaking = False

    def hint(self, worker, played):
        self._run(worker, [Message(Hint(played.id, "channel#1-1" if worker == "courier" else "match").body)])

    def _run(self, worker, batch):
        self.witness.kinds |= {job_of(message.hint).worker for message in batch}
        with suppress(Killed):
            self.stack.queues[worker].deliver(batch)

    def _deliver(self, _):
        worker = self.random.choice(
            [name for name, queue in self.stack.queues.items() if queue.ready()] or [None]
        )
        if worker is None:
            return
        queue = self.stack.queues[worker]
        if len(queue.ready()) > 1 and self._strikes("queue", "reordered"):
            self.random.shuffle(queue.messages)
        batch = [message for message in queue.take() if not self._strikes("queue", "dropped")]
        if batch:
            if self._strikes("queue", "repeated"):
                queue.put(batch[0].body, self.random.choice([0, 5]))
            self._focus = next((one for one in self.healthy if one.id == batch[0].hint.pk), self._focus)
            self._run(worker, batch)

    def _sweep(self, _=None):
        with suppress(Killed):
            self.stack.schedules[0].fire()

    def _wait(self, _):
        self.clock.sleep(self.random.uniform(0, 3))

    def _near_deadline(self, played):
        left = (self.witness.latest[played.id].deadline or 0) - self.clock.now()
        self.wire.land_late_writes()
        self.clock.sleep(left - self.random.uniform(0, 1) if left > 1 else 60)
        self.people.post(played)
        self._sweep()

    def _outage(self, _):
        self._mishaps["clock", "jumps"] += 1
        self.wire.land_late_writes()
        self.clock.sleep(self.random.uniform(60, 3 * DAY))

    def _meddle(self, _):
        self._focus = self.random.choice([self.broken, self.doomed])
        erases = self._focus is self.doomed and self.random.random() < 0.3
        (self.people.erase if erases else self.people.post)(self._focus)

    def waiting(self, until):
        """What is due by then, but for the broken match and the dead webhooks."""
        ours = {(one.id, sk) for one in self.healthy for sk in ("match", "channel#1-1")} | {
            (self.doomed.id, "match")
        }
        return [item for item in self.stack.operator.table.due(until) if (item["pk"], item["sk"]) in ours]

    def lull(self, _=None):
        """With no fault but the broken match and the dead webhooks, one sweep must do all that is due."""
        self._storm(False)
        self.clock.sleep(60)
        swept = self.clock.now()
        self._sweep()
        for queue in self.stack.queues.values():
            queue.messages.sort(key=lambda one: not self._is_hopeless(one.hint))
        self.stack.drain()
        left = self.waiting(swept)
        self.witness.hold(4, not left, f"a sweep left {left} undone")

    def _is_hopeless(self, hint):
        return hint.pk == self.broken.id or hint.sk == "channel#1-2"

    def recover(self):
        self._storm(False)
        self.people.erase(self.doomed)
        self.broken.rule("resume")  # A ruling that overtook a post may have paused it.
        self.clock.time = max(self.clock.time, self.broken.stored.deadline)
        self._catch_up()

    def _catch_up(self):
        self.lull()
        for _ in range(30):
            if not (left := self.waiting(1e12)):
                break
            self.clock.sleep(max(0, min(item["due"] for item in left) - self.clock.now()))
            self.lull()
