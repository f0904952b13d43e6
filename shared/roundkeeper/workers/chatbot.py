"""The bot's worker: sends a chat its replies and a binding its letters, and clears away what has ended.

A message is marked as sent before it is, and unmarked if it surely did not arrive. So a crash or a lost
answer may cost a message, and never doubles one.
"""

import secrets
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from roundkeeper.changes import change_record
from roundkeeper.chatbot import clients, records
from roundkeeper.chatbot.messenger import CallFailed, Message
from roundkeeper.chatbot.records import Binding, Chat, Code, Reply, Sender
from roundkeeper.logs import log_failure, logger
from roundkeeper.services import Services
from roundkeeper.store.ports import Hint, StoreError
from roundkeeper.store.versioned import RecordKey
from roundkeeper.usecases.chatbot import letters
from roundkeeper.usecases.chatbot.binding import holder_of
from roundkeeper.usecases.chatbot.letters import PASSING, Letter
from roundkeeper.usecases.chatbot.seat import seats_of

WORK_SECONDS = 10
"""No message is begun later than this, so that the last one ends within the function's timeout."""
REPLY_SECONDS = 600
"""A reply that could not be sent for so long is out of date."""
FIRST_RETRY, LAST_RETRY = 10, 1800
TOLD_KEPT = 200
HOPS = 6
S = TypeVar("S", bound=Sender)


def serve(services: Services, hint: Hint) -> None:
    if hint.sk.startswith(records.CODE):
        code = RecordKey(Code, hint.pk, hint.sk).read(services.table)
        if code and code.expires <= services.clock.now() + 0.001:
            services.table.delete(hint.pk, hint.sk)
        return
    visit = _Visit(services)
    left = (
        visit.reply(RecordKey(Chat, hint.pk, hint.sk))
        if hint.sk == records.CHAT
        else visit.tell(RecordKey(Binding, hint.pk, hint.sk))
    )
    due, clock = left.due() if left else None, services.clock
    # The sweep may not see in time what is due so soon.
    if due is not None and due - clock.now() <= clock.look_ahead and hint.hops < HOPS:
        services.hints.send(replace(hint, delay=max(0, due - clock.now()), hops=hint.hops + 1))


class _Visit:
    """One worker's sending to a chat or for a binding.

    Its two methods give the record as they leave it, or None if they had nothing to do or removed it.
    """

    def __init__(self, services: Services) -> None:
        self._services, self._clock = services, services.clock
        self._end = self._clock.wall() + WORK_SECONDS

    def _due(self, key: RecordKey[S]) -> S | None:
        record = key.read(self._services.table)
        due = record.due() if record else None
        return record if due is not None and due <= self._clock.now() + 0.001 else None

    def reply(self, key: RecordKey[Chat]) -> Chat | None:
        chat = None
        while self._clock.wall() < self._end and (due := self._due(key)):
            if not due.replies:
                self._services.table.delete(key.pk, key.sk)
                return None
            chat = self._send_reply(key, due.replies[0])
        return chat

    def _send_reply(self, key: RecordKey[Chat], reply: Reply) -> Chat | None:
        services, claim = self._services, secrets.token_hex(8)

        def take(chat: Chat | None) -> Chat | None:
            if chat and reply in chat.replies:
                chat.replies.remove(reply)
                chat.claim, chat.failures = claim, 0
            return chat

        def put_back(chat: Chat | None) -> Chat | None:
            if chat and wait is not None and not any(one.id == reply.id for one in chat.replies):
                chat.replies.insert(0, reply.model_copy(update={"press": ""}))
                chat.retry_at = self._clock.now() + max(wait, FIRST_RETRY, self._clock.now() - reply.at)
            return chat

        chat = change_record(services, key, take)
        if chat is None or chat.claim != claim or chat.messenger not in services.settings.bot.messengers:
            return chat
        if reply.press:
            with suppress(CallFailed):
                clients.client(services, chat.messenger).answer_press(chat.chat, reply.press, reply.toast)
        if reply.message is None or self._clock.now() > reply.at + REPLY_SECONDS:
            return chat
        wait = self._send(chat, reply.message, reply.id)
        return chat if wait is None else change_record(services, key, put_back)

    def tell(self, key: RecordKey[Binding]) -> Binding | None:
        services, left = self._services, None
        while self._clock.wall() < self._end and (binding := self._due(key)):
            if binding.messenger not in services.settings.bot.messengers:
                return self._leave(binding, None, binding.matches, None)
            seats, now = seats_of(services, binding), self._clock.now()
            found = [(seat.match.id, letter) for seat in seats for letter in letters.owed(seat, now)]
            found += [("", letter) for letter in letters.to_director(services, binding, now)]
            owed = [(match, letter) for match, letter in found if not set(letter.keys) <= set(binding.told)]
            if ready := next((letter for _, letter in owed if letter.at <= now + 0.001), None):
                left = self._send_letter(binding, ready)
                continue
            open_ids = [seat.match.id for seat in seats if not seat.match.over or seat.match.phase]
            matches = list(dict.fromkeys([*open_ids, *(match for match, _ in owed if match)]))
            holder = None if matches else holder_of(services, binding.owner, binding.link)
            if not matches and (holder is None or holder.is_over):
                records.end(services, binding)
                return None
            next_visit = min((letter.at for _, letter in owed), default=None)
            current = {key for _, letter in found for key in letter.keys}
            left = self._leave(binding, next_visit, matches, current)
        return left

    def _leave(
        self, seen: Binding, next_visit: float | None, matches: list[str], current: set[str] | None
    ) -> Binding | None:
        """Set the binding's next visit, unless it was woken meanwhile and so stays due."""

        def put_off(binding: Binding | None) -> Binding | None:
            if binding and (binding.wakings, binding.claim, binding.salt) == (
                seen.wakings,
                seen.claim,
                seen.salt,
            ):
                binding.next_visit, binding.matches = next_visit, matches
                if current is not None:
                    binding.told = [key for key in binding.told if key in current or key[0] != PASSING]
            return binding

        return change_record(self._services, seen.key, put_off)

    def _send_letter(self, seen: Binding, letter: Letter) -> Binding | None:
        services, claim = self._services, secrets.token_hex(8)
        new = [key for key in letter.keys if key not in seen.told]
        message = picture = None
        try:
            message = letter.write()
            picture = letter.draw() if message else None
        except StoreError:
            raise
        except Exception as error:  # It is given up, so that the letters behind it still go.
            log_failure("a letter was not written", error, match=seen.owner)

        def take(binding: Binding | None) -> Binding | None:
            if binding and binding.salt == seen.salt and not set(new) & set(binding.told):
                binding.told = [*binding.told, *new][-TOLD_KEPT:]
                binding.claim, binding.failures = claim, 0
            return binding

        def put_back(binding: Binding | None) -> Binding | None:
            if binding and wait is not None:
                binding.told = [key for key in binding.told if key not in new]
                pause = min(LAST_RETRY, FIRST_RETRY * 2 ** min(seen.failures, 10))
                binding.failures, binding.retry_at = seen.failures + 1, now + max(wait, pause)
                binding.next_visit, binding.claim = now, claim + "back"
            return binding

        binding = change_record(services, seen.key, take)
        if binding is None or binding.claim != claim or message is None:
            return binding
        # A passing need that comes back must not look like a repeat to VK.
        episode = str(binding.wakings) if new[0][0] == PASSING else ""
        wait = self._send(binding, message, f"{binding.salt} {new[0]} {episode}", picture)
        now = self._clock.now()
        return binding if wait is None else change_record(services, seen.key, put_back)

    def _send(self, sender: Sender, message: Message, key: str, picture: bytes | None = None) -> float | None:
        """Send a message. Gives the pause before another attempt, or None if none is needed."""
        services = self._services
        messenger = clients.client(services, sender.messenger)
        with suppress(CallFailed, StoreError):  # After a move to another host its buttons must lead here.
            clients.set_up(services, messenger)
        clients.pace(self._clock, f"{sender.messenger} {sender.chat}", clients.CHAT_SECONDS)
        try:
            messenger.send(sender.chat, message, key, picture)
        except CallFailed as failure:
            outcome = failure.outcome
            logger.warning(
                "the bot could not send", kind=messenger.name, cause=outcome.cause, code=outcome.code
            )
            if messenger.is_gone(outcome):
                records.end_all(services, sender.messenger, sender.chat)
            elif (outcome.verdict == "retry" or outcome.cause == "token") and not failure.may_have_arrived:
                return outcome.wait
        return None
