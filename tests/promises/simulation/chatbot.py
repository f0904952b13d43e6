"""A seeded run whose players move through the bot, while its messengers fail, repeat and lose answers."""

import re
from collections import Counter
from contextlib import contextmanager, suppress
from random import Random

from roundkeeper.chatbot import records
from roundkeeper.games import registry
from roundkeeper.matches import tokens
from roundkeeper.matches.visibility import match_sight
from roundkeeper.settings import BotSettings
from tests.aws.queues import Message
from tests.promises.simulation import checks
from tests.promises.simulation.witness import Post
from tests.promises.simulation.world import RULES, World, parts_of_a_run
from tests.promises.wire import Killed
from tests.support.bots import TelegramBot, VkBot
from tests.support.followed import in_words
from tests.support.receiver import NO_REPLY, Reply

MESSENGER_FAULTS = ("fails", "loses its answer", "repeats an update")


@contextmanager
def bot_world(seed, store="dynamodb"):
    random = Random(seed)
    with TelegramBot() as telegram, VkBot() as vk:
        bot = BotSettings(**telegram.settings, **vk.settings)
        with parts_of_a_run(random, store, bot=bot) as parts:
            yield BotWorld(*parts, random, [telegram, vk])


class BotWorld(World):
    rate = 0.15
    """A move takes two updates and a reply, and at the usual rate few would get to their end."""

    def _start_matches(self, services):
        super()._start_matches(tuple(RULES))
        self.services, self.phones, self._numbers = services, {}, self.people._numbers
        self._post_by_link, self.people.post = self.people.post, self._move
        for service in services:
            service.stack = self.stack
            self.witness.lasting_secrets.append(service.token)
        for played in self.healthy:
            for place, (nick, token) in enumerate(played.tokens.items()):
                phone = self.phones[played.id, nick] = services[place % 2].person().bind(played, token)
                self.witness.lasting_secrets.append(str(phone.id))
        for service in services:
            self._make_unreliable(service)

    def _make_unreliable(self, service):
        def next_reply(_):
            service.script(next_reply)
            if self._strikes("messenger", "fails"):
                return Reply(502)
            if self._strikes("messenger", "loses its answer"):
                service.usual_reply(service.calls[-1])
                return NO_REPLY
            return None

        service.script(next_reply)

    def _send(self, phone, update):
        """A messenger repeats an update that was not taken, and at times one that was."""
        for _ in range(3):
            with suppress(Killed):
                if phone.service.deliver(update) == 200 and not self._strikes(
                    "messenger", "repeats an update"
                ):
                    return

    def _move(self, played):
        """Someone writes a move, or confirms the last reading that they were shown, however old."""
        if played not in self.healthy:
            return self._post_by_link(played)
        match = self.witness.latest[played.id]
        if nicks := [nick for nick in match_sight(match).expected if nick in played.tokens]:
            phone = self.phones[played.id, nick := self.random.choice(nicks)]
            if not self._confirm_latest(phone):
                self._write(phone, played, nick)
        return None

    def _write(self, phone, played, nick):
        match = self.witness.latest[played.id]
        sight = match_sight(match, tokens.identify(match, played.tokens[nick]))
        move = registry.bot(played.game).play(sight, self.random) or sight.moves.get(nick, {})
        post = Post(played.id, match.current, nick, f"said{next(self._numbers)}x", 0, "refused")
        self.witness.posts[post.words] = post
        self._send(
            phone, phone.service.written(phone, f"{in_words(played.game, move)}\nОписание: {post.words}")
        )
        if self.random.random() < 0.7:
            self._run("courier", [Message(records.chat_key(phone.service.name, str(phone.id)).hint.body)])
            self._confirm_latest(phone)

    def _confirm_latest(self, phone):
        readings = [one for one in phone.news() if "Подтвердить" in "".join(one.labels[:1])]
        if readings:
            self._confirm(phone, readings[-1])
        return bool(readings)

    def _confirm(self, phone, reading):
        """It is acknowledged if the reply that the site has stored for the press says so."""
        post = self.witness.posts[re.search(r"said\d+x", reading.text)[0]]
        if post.outcome == "refused":
            match = self.witness.latest[post.match]
            # A message that was slow on its way is read for the phase in which it arrives.
            post.sent, post.outcome, post.phase = self.clock.now(), "unknown", match.current
        service = phone.service
        update, press = service.pressed(phone, reading.buttons[0][1]), list(service.presses)[-1]
        self._send(phone, update)
        chat = records.chat_key(service.name, str(phone.id)).read(self.stack.operator.table)
        if any(
            one.press == press and one.message and "✅ Принято" in one.message.text for one in chat.replies
        ):
            post.outcome = "acknowledged"

    def waiting(self, until):
        """A chat that has no binding left waits a day to be forgotten."""
        due = self.stack.operator.table.due(min(until, self.clock.now() + 3600))
        ours = {one.id for one in self.healthy}
        bots = [
            one
            for one in due
            if one["pk"].startswith("bot ") or (one["pk"] in ours and "binding#" in one["sk"])
        ]
        return [*super().waiting(until), *bots]


def _chats(world, played):
    return {
        nick: phone.service.chats[phone.id]
        for (match, nick), phone in world.phones.items()
        if match == played.id
    }


def nothing_is_said_twice(world, played, hold):
    checks.all_is_published(world, played, hold)
    hold(not any(service.broken for service in world.services), "a request broke its schema")
    for nick, shown in _chats(world, played).items():
        kinds = Counter(
            (one.text.partition("\n")[0], kind)
            for one in shown
            for kind in ("⏰", "Отчёт о раунде")
            if kind in one.text or kind in one.labels
        )
        hold(max(kinds.values(), default=0) <= 1, f"{nick} was told twice: {kinds}")


def secrets_are_kept(world, played, hold):
    checks.secrets_are_kept(world, played, hold)
    for nick, shown in _chats(world, played).items():
        authors = {
            world.witness.posts[words].nick for one in shown for words in re.findall(r"said\d+x", one.text)
        }
        hold(authors <= {nick}, f"{nick} was shown the words of {authors}")


PROMISES = checks.PROMISES | {3: nothing_is_said_twice, 5: secrets_are_kept}
