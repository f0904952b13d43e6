"""Each game through each messenger on each host, by players who open no page after binding."""

from random import Random

import pytest

from roundkeeper.audit.replay import verify
from tests.support.bots import SERVICES, with_bot
from tests.support.followed import in_words
from tests.support.matches import Played, ok

RULES = {"snowball": {"hp": 4, "wounded_at": 0}, "zlar": {"rounds": 2}}


@pytest.mark.slow
@pytest.mark.parametrize("host", ["server", "aws"])
@pytest.mark.parametrize("messenger", SERVICES)
@pytest.mark.parametrize("game", RULES)
def test_a_match_is_played_by_messages_alone(game, messenger, host):
    with with_bot(messenger, host=host) as bot:
        stack, random, moves = bot.stack, Random(1), 0
        match = Played(stack, game, rules=RULES[game])
        phones = {nick: bot.person().bind(match, token) for nick, token in match.tokens.items()}
        while not match.stored.over:
            stack.move_clock(match.stored.deadline - match.stored.setup.remind_minutes * 60)
            awaited = match.view()["expected"]
            for nick in awaited:
                (reminder,) = phones[nick].news()
                assert "вашего хода ещё нет" in reminder.text
                while move := match.bot_post(nick, random):
                    reading = phones[nick].write(in_words(game, move))
                    if "Подтвердить" in "".join(reading.labels[:1]):
                        assert "Принято" in phones[nick].press(reading).text
                        moves += 1
                        break
            assert sorted(match.view()["moved"]) == sorted(awaited)
            phase = match.stored.current
            match.close_round()
            for nick, phone in phones.items():
                told = phone.news()
                assert len(told) == 1 or (nick not in awaited and not told)
                assert all(one.picture == match.published(f"rounds/{phase}.png") for one in told)
        assert all(
            "Побеждает" in bot.chats[one.id][-1].text or "Ничья" in bot.chats[one.id][-1].text
            for one in phones.values()
        )
        posts = [entry for entry in stack.operator.matches.log(match.stored) if entry.kind == "post"]
        assert [(entry.by, entry.via) for entry in posts] == [("player", "binding")] * moves
        assert set(bot.presses.values()) == {""}
        assert verify(ok(stack.request("GET", f"{match.api}/export"))).faults == []
        stack.move_clock(stack.clock.now() + 24 * 3600)
        assert not [one for one in stack.operator.table.scan() if one["sk"].startswith(("binding#", "chat#"))]
