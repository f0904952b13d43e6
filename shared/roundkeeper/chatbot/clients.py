"""The messengers that a site has, each set up once and held to its rate limits."""

from functools import partial
from threading import Lock
from weakref import WeakKeyDictionary

from roundkeeper import changes
from roundkeeper.chatbot.messenger import Messenger, Profile
from roundkeeper.chatbot.records import PROFILES
from roundkeeper.chatbot.telegram import Telegram
from roundkeeper.chatbot.vk import Vk
from roundkeeper.clock import Clock
from roundkeeper.services import Services
from roundkeeper.settings import MessengerName
from roundkeeper.store.versioned import RecordKey

SHARE = {True: 0.9, False: 0.4}
"""Of a messenger's rate, for one process: on one server, and on AWS, where two couriers run."""
CHAT_SECONDS = 1.0
"""Between two messages to one chat."""
_KINDS: dict[MessengerName, type[Messenger]] = {"telegram": Telegram, "vk": Vk}
_NEXT_TURNS: WeakKeyDictionary[Clock, dict[str, float]] = WeakKeyDictionary()
_LOCK = Lock()


def pace(clock: Clock, line: str, seconds: float) -> None:
    """Wait until `seconds` have passed since this process's last call for the same `line`."""
    if clock.stands:
        return
    with _LOCK:
        now = clock.wall()
        turns = {name: at for name, at in _NEXT_TURNS.get(clock, {}).items() if at > now}
        turn = turns.get(line, now)
        _NEXT_TURNS[clock] = turns | {line: turn + seconds}
    if turn > now:
        clock.sleep(turn - now)


def client(services: Services, name: MessengerName) -> Messenger:
    kind = _KINDS[name]
    seconds = 1 / (kind.calls_per_second * SHARE[services.settings.bot.polls])
    return kind(services.settings, partial(pace, services.clock, name, seconds))


def profile_key(name: MessengerName) -> RecordKey[Profile]:
    return RecordKey(Profile, PROFILES, name)


def set_up(services: Services, messenger: Messenger, *, anew: bool = False) -> Profile:
    """Set the messenger up, once for a token and an address, and give its profile. Raises `CallFailed`."""
    key = profile_key(messenger.name)
    if not anew and (known := key.read(services.table)) and known.fingerprint == messenger.fingerprint:
        return known

    def keep(profile: Profile) -> None:
        changes.change_record(services, key, lambda _: profile)

    profile = messenger.set_up(keep).model_copy(update={"fingerprint": messenger.fingerprint})
    keep(profile)
    return profile
