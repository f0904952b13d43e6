"""The steps that change a game's state. A live match, a case and a replay all go through `take`."""

from typing import Any, Literal

from roundkeeper.games.protocol import AnyGame, Entered, Play, Team, other
from roundkeeper.models import Json, Model, parse
from roundkeeper.refusal import Refused


class Step(Model):
    """A step as the log keeps it: all that a replay needs, and no prose."""

    do: Literal[
        "post", "reword", "take_back", "rule", "substitute", "rename", "withdraw", "forfeit", "resolve"
    ]
    seat: int | None = None
    move: Json | None = None
    facts: Json | None = None
    entered: Entered | None = None
    """Set if the master entered the post."""
    ruling: str | None = None
    body: Json | None = None
    """A ruling's body, or for `take_back` the move that stood before."""
    nick: str | None = None
    thaw: bool | None = None
    team: Team | None = None


def read_post(game: AnyGame, rules: Any, state: Any, seat: int | None, body: Json) -> tuple[Step, str]:
    """The step that a player's post asks for, and the post's description."""
    if state.result:
        raise Refused("match_over")
    if seat is None:
        raise Refused(game.stranger)
    move, text = game.read(rules, state, seat, body)
    return Step(do="post", seat=seat, move=move.plain(), facts=game.facts(text)), text


def take(game: AnyGame, play: Play[Any, Any], step: Step) -> bool:
    """Take the step or refuse it. True if it was a post that is now a standing move."""
    if play.state.result:
        raise Refused("match_over")
    match step:
        case Step(do="post", seat=int(seat), move=dict(move), facts=dict(facts)):
            post = parse(game.move, move, "invalid_move")
            if step.entered:
                return game.post_for(play, seat, post, facts, step.entered)
            return game.post(play, seat, post, facts)
        case Step(do="reword", seat=int(seat), facts=dict(facts), entered=Entered() as entered):
            game.reword(play, seat, facts, entered)
        case Step(do="take_back", ruling=str(name)) if name in game.timed_rulings:
            game.take_back_ruling(play, name)
        case Step(do="take_back", seat=int(seat), body=earlier):
            game.take_back(play, seat, None if earlier is None else parse(game.move, earlier, "invalid_move"))
        case Step(do="rule", ruling=str(name), body=dict(body)) if name in game.rulings:
            game.rule(play, parse(game.rulings[name], body))
        case Step(do="substitute", seat=int(seat), nick=str(nick)):
            game.clear_move(play.state, seat)
            game.rename(play.state, seat, nick)
            game.welcome(play, seat, thaw=bool(step.thaw))
        case Step(do="rename", seat=int(seat), nick=str(nick)):
            game.rename(play.state, seat, nick)
        case Step(do="withdraw", seat=int(seat)):
            game.withdraw(play, seat)
        case Step(do="forfeit", team="a" | "b" as team):
            play.state.result = other(team)
        case Step(do="resolve"):
            game.resolve(play)
        case _:
            raise Refused("invalid_request", "step")
    return False
