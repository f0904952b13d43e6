"""A stored match whose notices are handed straight to the courier, with no API and no referee."""

import os

from roundkeeper.matches import creation
from roundkeeper.matches.tokens import Caller
from roundkeeper.matches.turn import Turn
from roundkeeper.models import parse
from roundkeeper.store.deliveries import CHANNEL, Deliveries
from roundkeeper.store.ports import Hint
from roundkeeper.workers import courier
from tests.aws.queues import Message

OPERATOR = Caller("operator")


class Outbox:
    def __init__(self, stack, *specs, match_id="snow"):
        self.stack, self.clock = stack, stack.clock
        self.deliveries = Deliveries(stack.operator.table)
        teams = [{"players": [{"nick": nick}]} for nick in ("Аня", "Глеб")]
        wanted = parse(creation.NewMatch, {"game": "snowball", "teams": teams, "webhooks": list(specs)})
        setup = creation.read_setup(wanted, {"title": "Снежки", "a": "А", "b": "Б"})
        self.match = creation.create(match_id, wanted, setup, OPERATOR, "", self.clock.now(), os.urandom(32))
        self.channel = self.match.channels[0]
        stack.operator.matches.save(self.match, None, self.clock.now())

    def change(self, command):
        turn = Turn(self.match.model_copy(deep=True), OPERATOR, self.clock.now(), os.urandom(32))
        command(turn)
        replaced, self.match = self.match.last, turn.finish(0)
        assert self.stack.operator.matches.save(self.match, replaced, self.clock.now())

    def store(self, *notices):
        return self.deliveries.post(self.match, notices, self.clock.now())

    def post(self, *notices):
        self.serve(*self.store(*notices))

    def serve(self, *hints):
        """One invocation of the courier, by default for the first channel. Gives the failed messages."""
        hints = hints or [Hint(self.match.id, CHANNEL + self.channel.id)]
        if not hasattr(self.stack, "queues"):
            return [hint for hint in hints if courier.serve(self.stack.operator, hint)]
        return self.stack.queues["courier"].deliver([Message(hint.body) for hint in hints])

    @property
    def progress(self):
        return self.deliveries.channel_state(self.match.id, self.channel.id).progress

    @property
    def due(self):
        """When the sweep would find the first channel, or None."""
        return (self.stack.operator.table.get(self.match.id, CHANNEL + self.channel.id) or {}).get("due")

    def wait(self):
        """Let the time pass until the first channel is due, and serve it. Gives the seconds."""
        seconds = self.due - self.clock.now()
        self.clock.move(self.due)
        self.serve()
        return seconds
