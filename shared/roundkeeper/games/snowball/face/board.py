"""The position: a card for each player on a page, and a few lines for forums and messengers."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from roundkeeper.games.protocol import TEAMS, Sight
from roundkeeper.games.snowball.rules.model import MISSES_TO_FREEZE
from roundkeeper.models import Json
from roundkeeper.words import Words


@dataclass(frozen=True)
class Card:
    nick: str
    team: str
    hp: int
    look: str
    """`fit`, `wounded`, or the status of a player who is not active."""
    health: int
    """In per cent of the full health."""
    middle: float
    """How far down the team's column the card's middle is, in per cent."""
    incoming: int
    marks: list[str]
    move: Json | None
    faces: Json
    """The known `attack` and `dodge` faces, and the throw's `strength` as the round stands."""

    @property
    def active(self) -> bool:
        return self.look in ("fit", "wounded")


def cards(sight: Sight, w: Words) -> dict[str, Card]:
    incoming = Counter(move.get("attack") for move in sight.moves.values())
    found = {}
    for team in TEAMS:
        mates = [player for player in sight.state["players"] if player["team"] == team]
        for row, player in enumerate(mates):
            nick, hp, look = player["nick"], player["hp"], player["status"]
            marks = []
            if look == "active":
                look = "wounded" if hp <= sight.rules.wounded_at else "fit"
                if player["missed"]:
                    marks.append(w("board.missed", missed=player["missed"], limit=MISSES_TO_FREEZE))
                if nick in sight.extras.get("enchanted", ()):
                    marks.append(w("board.enchanted"))
            found[nick] = Card(
                nick=nick,
                team=team,
                hp=hp,
                look=look,
                health=min(100, -(-100 * hp // sight.rules.hp)),
                middle=round(100 * (row + 0.5) / len(mates), 2),
                incoming=incoming[nick],
                marks=marks if look == "fit" else [w(f"board.{look}"), *marks],
                move=sight.moves.get(nick),
                faces=sight.extras.get("faces", {}).get(nick, {}),
            )
    return found


def standings(sight: Sight, w: Words) -> list[str]:
    everyone = cards(sight, w).values()
    lines = [
        f"{sight.teams[team]}: {', '.join(_in_brief(card) for card in everyone if card.team == team)}"
        for team in TEAMS
    ]
    return lines + rights(sight, w)


def _in_brief(card: Card) -> str:
    health = f" — {card.hp}" if card.active else ""
    return card.nick + health + (f" ({'; '.join(card.marks)})" if card.marks else "")


def rights(sight: Sight, w: Words) -> list[str]:
    held = Counter(right["team"] for right in sight.state["free_attacks"] if not sight.state["result"])
    return [w("board.rights", team=sight.teams[team], n=count) for team, count in held.items()]


def alerts(sight: Sight, w: Words) -> list[str]:
    holding = w("alert.holding") if sight.me in sight.extras["enchanted"] else ""
    lines = _free_attacks(sight, w), holding or _enchanted(sight, w), freezing(sight, w)
    return [line for line in lines if line]


def opportunities(sight: Sight, events: Iterable[Json], w: Words) -> list[tuple[list[str], str]]:
    found = []
    if (line := _free_attacks(sight, w)) and (targets := list(sight.extras.get("free_targets", ()))):
        rounds = Counter(right["round"] for right in _own_rights(sight))
        # One that was granted after another was spent has a name of its own.
        rounds |= Counter({sight.state["round"]: _granted(events, _own_rights(sight)[0]["team"])})
        names = [f"free {granted} {number}" for granted, count in rounds.items() for number in range(count)]
        found.append((names, f"{line} {w('bot.free', nick=targets[0])}"))
    if line := _enchanted(sight, w):
        found.append(([f"enchanted {sight.state['round']}"], f"{line} {w('bot.claim')}"))
    return found


def _granted(events: Iterable[Json], team: str) -> int:
    """How many free attacks these events give the team."""
    count = 0
    for event in events:
        if event["type"] == "right_granted" and event["team"] == team:
            count += 1
        elif event["type"] == "rights_corrected" and event["team"] == team:
            count += max(0, event["count"] - event["before"])
    return count


def _own_rights(sight: Sight) -> list[Json]:
    team = sight.players[str(sight.me)]["team"]
    return [right for right in sight.state["free_attacks"] if right["team"] == team]


def _free_attacks(sight: Sight, w: Words) -> str:
    if not (held := _own_rights(sight)):
        return ""
    lapses = held[0]["round"] < sight.state["round"]
    return f"{w('alert.rights', n=len(held))} {w('alert.lapses' if lapses else 'alert.lasts')}"


def _enchanted(sight: Sight, w: Words) -> str:
    left = sight.extras["enchanted_left"]
    return w("alert.enchanted", n=left) if left and sight.me not in sight.extras["enchanted"] else ""


def freezing(sight: Sight, w: Words) -> str:
    is_last = sight.players[str(sight.me)]["missed"] == MISSES_TO_FREEZE - 1
    return w("alert.freezing") if is_last and sight.me not in sight.moved else ""
