"""The personal bot: many reminders that are due at once, on one server with its worker in threads."""

import time
from statistics import median

from roundkeeper.chatbot.messenger import Update
from roundkeeper.usecases.chatbot.conversation import hear
from tests.bench.figures import Figure
from tests.support.bots import with_bot
from tests.support.matches import Played, ok
from tests.support.receiver import Reply

FEW, MANY, ROUNDS = 100, 1000, 3


def _reminding(count):
    """Processor seconds, the stand-in's among them. The clock stands, so no rate limit is waited for."""
    with with_bot("telegram") as bot:
        stack = bot.stack
        matches = [Played(stack, size=5) for _ in range(count // 10)]
        bot.usual_reply = lambda call: Reply(200, {"ok": True, "result": []})
        links = ((match, token) for match in matches for token in match.tokens.values())
        for chat, (match, token) in enumerate(links, 1):
            code = ok(stack.request("POST", f"{match.api}/bot", token=token))["code"]
            hear(stack.operator, Update("telegram", "1", str(chat), text=code), stack.clock.now())
        stack.drain()
        stack.move_clock(stack.clock.now() + 3600)  # The codes run out.
        stack.start()
        stack.move_clock(matches[0].stored.deadline - 3600, run=False)
        sent, began = len(bot.calls), time.process_time()
        stack.move_clock(stack.clock.now())
        spent = time.process_time() - began
        assert sum(call.path.endswith("sendMessage") for call in bot.calls[sent:]) == count
    return spent


def measure(setting):
    few, many = median(_reminding(FEW) for _ in range(ROUNDS)), _reminding(MANY)
    yield Figure(
        f"{MANY:,} reminders due at once, against {FEW}",
        f"{many / few:.1f}× ({many:.1f} s of processor time)",
        "at most 11×",
        many / few <= 11,
    )
