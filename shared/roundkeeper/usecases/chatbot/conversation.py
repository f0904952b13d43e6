"""What the bot makes of an update. The reply is left in the chat's record, so nothing here waits to send."""

import re

from roundkeeper import changes
from roundkeeper.chatbot import records
from roundkeeper.chatbot.messenger import Button, Message, Update
from roundkeeper.chatbot.records import Chat, Draft, Reply
from roundkeeper.games import registry
from roundkeeper.matches import tokens
from roundkeeper.services import Services
from roundkeeper.text import tidy
from roundkeeper.usecases.chatbot import binding as binding_use
from roundkeeper.usecases.chatbot import moves
from roundkeeper.usecases.chatbot.moves import Answer
from roundkeeper.usecases.chatbot.seat import Seat, example, seats_of
from roundkeeper.words import Words

SEEN_KEPT, REPLIES_KEPT = 100, 10
_COMMAND = re.compile(r"/(\w+)(?:@\w+)?\s*(.*)", re.DOTALL)


def hear(services: Services, update: Update, arrival: float) -> None:
    """Act on an update, and queue the reply.

    Harmless to repeat; if it raises, the update should come again.
    """
    key = records.chat_key(update.messenger, update.chat)
    if update.has_blocked:
        return records.end_all(services, update.messenger, update.chat)
    talk = _Talk(services, update, key.read(services.table), arrival)
    is_repeat = talk.chat is not None and update.id in talk.chat.seen
    answer = Answer(None) if is_repeat else talk.answer()
    if answer.message and answer.draft and (answer.draft.text or (answer.draft.post or {}).get("text")):
        earlier = talk.chat.draft if talk.chat and update.press else None
        answer.message.source = answer.draft.source = earlier.source if earlier else update.source
    press = update.press if update.is_private else ""
    if not (answer.message or press):
        return None
    toast = talk.w("bot.repeated") if is_repeat else ""
    now = services.clock.now()
    reply = Reply(id=talk.id + "again" * is_repeat, at=now, message=answer.message, press=press, toast=toast)

    def note(found: Chat | None) -> Chat | None:
        chat = found or Chat(messenger=update.messenger, chat=update.chat)
        if (update.id in chat.seen and not is_repeat) or reply in chat.replies:
            return None
        chat.seen = list(dict.fromkeys([*chat.seen, update.id]))[-SEEN_KEPT:]
        chat.replies = [*chat.replies, reply][-REPLIES_KEPT:]
        chat.draft = answer.draft or chat.draft
        chat.idle_until = now + records.IDLE_SECONDS
        return chat

    changes.change_record(services, key, note)
    return services.hints.send(key.hint, *(one.key.hint for one in talk.new_bindings))


class _Talk:
    def __init__(self, services: Services, update: Update, chat: Chat | None, arrival: float) -> None:
        self._services, self._update, self._arrival = services, update, arrival
        self.chat = chat
        self.id = tokens.digest(update.messenger, update.chat, update.id, str(arrival), size=9)
        self.new_bindings: list[records.Binding] = []
        self._bindings = [one for one in records.of_chat(services, chat) if one.owner not in services.held]
        self._draft = chat.draft if chat else None
        self.w = Words(self._bindings[-1].language if self._bindings else update.language or "ru")

    def answer(self) -> Answer:
        update, text = self._update, tidy(self._update.text)
        found = _COMMAND.fullmatch(text)
        command, rest = (found[1].lower(), found[2]) if found else ("", text)
        typed = binding_use.code_in(rest) if command in ("", "start") else None
        if not update.is_private:
            return self._in_group(typed)
        if update.press:
            return self._pressed()
        if command == "stop" or text.lower().strip(".!") in ("stop", "стоп"):
            records.end_all(self._services, update.messenger, update.chat)
            return Answer(Message(text=self.w("bot.stopped")), Draft(id=self.id))
        # VK may go on attaching the link's code to later messages, so a spent one is passed over there.
        if (code := typed or binding_use.code_in(update.code)) and (bound := self._bind(code)):
            return bound
        if typed or (command == "start" and rest) or (update.code and not self._bindings):
            return self._line("bot.bad_code")
        return self._help(self._seats()) if command else self._written(text)

    def _line(self, key: str) -> Answer:
        return Answer(Message(text=self.w(key)))

    def _in_group(self, code: str | None) -> Answer:
        """The answer in a group chat: silence, unless a code was posted there, which is then made void."""
        if code and binding_use.spend(self._services, code, self._update):
            return self._line("bot.in_group")
        return Answer(None)

    def _bind(self, code: str) -> Answer | None:
        services = self._services
        spent = binding_use.spend(services, code, self._update)
        holder = spent and binding_use.holder_of(services, spent.owner, spent.link)
        if not (spent and holder):
            return None
        if holder.is_over:
            return self._line("bot.over")
        binding, seats = binding_use.bind(services, spent, holder, self._update)
        self.new_bindings.append(binding)
        w = Words(binding.language, registry.folder(holder.setup.game))
        kind = "master" if holder.is_master else "player" if holder.setup.remind_minutes else "unreminded"
        lines = [w(f"bot.bound_{kind}", nick=holder.nick, title=holder.setup.title)]
        if not holder.is_master and w.has("bot.example"):
            lines.append(w("bot.how_to_move", example=seats[0].example if seats else example(w)))
        return Answer(Message(text="\n".join(lines), commands=w("bot.how_to_stop")))

    def _seats(self) -> list[Seat]:
        return [seat for binding in self._bindings for seat in seats_of(self._services, binding)]

    def _help(self, seats: list[Seat]) -> Answer:
        playing = [seat for seat in seats if seat.can_post]
        if not playing:
            if coming := next(filter(None, (seat.start_ahead for seat in seats)), ""):
                return Answer(Message(text=coming))
            is_bound = any(
                binding_use.holder_of(self._services, one.owner, one.link) for one in self._bindings
            )
            return self._line("bot.nothing_to_do" if is_bound else "bot.not_bound")
        for seat in playing:
            is_late = seat.match.deadline is not None and seat.match.deadline <= self._arrival
            if not is_late and (waiting := moves.pending(seat, self._draft)):
                return Answer(waiting)
        seat = playing[-1]
        if not seat.w.has("bot.example"):
            return Answer(Message(text=seat.w("bot.help_form"), buttons=[seat.way_to_move]))
        buttons = seat.quick_buttons(seat.described) if len(playing) == 1 else []
        text = seat.w("bot.help", example=seat.example)
        return Answer(Message(text=text, buttons=buttons))

    def _written(self, text: str) -> Answer:
        seats = self._seats()
        playing = [seat for seat in seats if seat.can_post]
        readings = [moves.read(seat, text) for seat in playing]
        if all(reading.verdict == "nothing" for reading in readings):
            return self._help(seats)
        if len(playing) == 1:
            return moves.propose(playing[0], readings[0], self.id, self._arrival)
        buttons = [
            Button(label=f"{seat.person.nick}: {seat.match.setup.title}", data=seat.data("in", self.id))
            for seat in playing
        ]
        return Answer(Message(text=self.w("bot.which_match"), buttons=buttons), Draft(id=self.id, text=text))

    def _pressed(self) -> Answer:
        data, draft, arrival = self._update.data, self._draft, self._arrival
        action, _, rest = data.partition(":")
        seat = next((one for one in self._seats() if rest.startswith(one.key())), None)
        if seat is None or seat.caller.role != "player":
            return self._line("bot.stale")
        if action in ("post", "final"):
            return moves.confirm(seat, data, draft, self.id, arrival)
        if action == "pick":
            return moves.pick(seat, data, draft, self.id, arrival)
        if action == "settle":
            return moves.settle(seat, data, arrival)
        if draft and not draft.match and data == seat.data("in", draft.id):
            return moves.propose(seat, moves.read(seat, draft.text), self.id, arrival)
        return moves.stale(seat, data)
