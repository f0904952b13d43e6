"""§3: taking a post. Every check comes before the first change."""

from roundkeeper.games.protocol import MAX_TEXT, Entered, Team, other
from roundkeeper.games.snowball.rules import enchanted, faces, offences, slips
from roundkeeper.games.snowball.rules.model import (
    SNOWBALLS_PER_TARGET,
    Fight,
    Fighter,
    LastEntry,
    Post,
    Round,
    StandingMove,
)
from roundkeeper.models import Json
from roundkeeper.refusal import Refused
from roundkeeper.text import EMOJI_STYLE, counted_length


def facts_of(text: str) -> Json:
    rest = text.replace(enchanted.FLAKE, "").replace(EMOJI_STYLE, "")
    return {"length": counted_length(text), "flake": enchanted.FLAKE in text, "described": bool(rest.strip())}


def is_move(post: Post, facts: Json) -> bool:
    """Whether the post is a move, as is any but a free attack and a bare claim."""
    is_bare_claim = facts["flake"] and not facts["described"] and not post.plain()
    return post.free_attack is None and not is_bare_claim


def admit(player: Fighter, length: int) -> None:
    if not player.active:
        raise Refused("not_active")
    if length > MAX_TEXT:
        raise Refused("too_long", length=length, limit=MAX_TEXT)


def take_post(play: Round, seat: int, post: Post, facts: Json, entered: Entered | None = None) -> bool:
    """Take a post or refuse it. True if it is a move. `entered` is set if the master enters it."""
    state, player = play.state, play.state.players[seat]
    admit(player, facts["length"])
    _check_shape(post)
    faces.check(play.rules, post, entered)
    slip = slips.to_amend(player, entered)
    target = None if post.free_attack is None else _free_target(state, player, post.free_attack)
    move = _lawful_move(state, seat, post, slip) if is_move(post, facts) else None
    # An amendment that is no move brings back the move which the slip had replaced.
    _check_room(state, seat, move or (slip.move if slip else None), entered)

    if slip:
        claims = facts["flake"] and target is None and not enchanted.is_early(entered)
        is_long = facts["length"] > play.rules.post_limit
        slips.take_back(play, player, slip, still_long=is_long, still_claims=claims)
    elif entered:
        slips.begin(state, player)
    elif move:
        player.now.last_entry = None
    if move:
        _take_move(play, player, move, facts, entered)
        faces.settle(play, seat, post, amending=slip is not None)
    offences.judge_length(play, player, facts["length"], entered)
    if facts["flake"]:
        _claim(play, player, post, facts, entered)
    if target is not None:
        _overtake(state, player)
        offences.throw_free(play, player, target, post, entered)
    return move is not None


def reword(play: Round, seat: int, facts: Json, entered: Entered) -> None:
    """An edit that leaves the move alone. Its length is judged again, and a ❄ in it claims."""
    player = play.state.players[seat]
    admit(player, facts["length"])
    if player.now.move and facts["described"]:
        player.now.move.described = True
    offences.judge_length(play, player, facts["length"], entered)
    if facts["flake"] and not player.now.enchanted:
        enchanted.claim(play, player, entered)


def take_back(play: Round, seat: int) -> None:
    """Undo the master's latest entry for the seat. The one before it is then the latest."""
    player = play.state.players[seat]
    slip = slips.to_amend(player, Entered(amend=True))
    assert slip
    _check_room(play.state, seat, slip.move, None)
    slips.take_back(play, player, slip, still_long=False, still_claims=False)
    now = player.now
    now.last_entry = now.earlier_entries.pop() if now.earlier_entries else None


def _check_shape(post: Post) -> None:
    if post.attack is not None and post.hinder is not None:
        raise Refused("invalid_move", "two_actions")
    if post.cover_from is not None and post.cover is None:
        raise Refused("invalid_move", "cover_from")
    if post.free_attack is not None and len(post.plain()) - len(post.faces) > 1:
        raise Refused("invalid_move", "free_attack")


def _free_target(state: Fight, player: Fighter, nick: str) -> int:
    if not state.rights_of(player.team):
        raise Refused("no_free_attack")
    return _named(state, nick, other(player.team), "opponent")


def _lawful_move(state: Fight, seat: int, post: Post, slip: LastEntry | None) -> StandingMove:
    player = state.players[seat]
    before = slip or player.now
    if post.attack is None and before.move and faces.is_thrown(before.faces, before.move.attack):
        raise Refused("already_thrown")
    move = StandingMove(dodge=post.dodge is not False)
    for part in ("attack", "hinder", "cover_from"):
        if (nick := getattr(post, part)) is not None:
            setattr(move, part, _named(state, nick, other(player.team), "opponent"))
    if post.cover is not None:
        move.cover = _named(state, post.cover, player.team, "ally")
        if move.cover == seat:
            raise Refused("bad_target", "self")
    return move


def _check_room(state: Fight, seat: int, move: StandingMove | None, entered: Entered | None) -> None:
    """§4.1: refuse an attack on a full target. Places go by the order in which posts were accepted."""
    if move is None or move.attack is None:
        return
    if aimed_by_others(state, seat).count(move.attack) >= SNOWBALLS_PER_TARGET:
        nick, moves = state.players[move.attack].nick, state.moves
        later = [one for one in (entered.outrun_by if entered else ()) if one in moves]
        if rivals := [state.players[one].nick for one in later if moves[one].attack == move.attack]:
            raise Refused("target_full", "outrun", nick=nick, rivals=", ".join(rivals))
        raise Refused("target_full", nick=nick)


def _take_move(
    play: Round, player: Fighter, move: StandingMove, facts: Json, entered: Entered | None
) -> None:
    state, now = play.state, player.now
    adds_to_text = bool(entered and entered.adds and now.move and now.move.described)
    move.described = facts["described"] or adds_to_text
    if slip := slips.to_amend(player, entered):
        if move.attack not in (None, now.declared):
            now.declared, now.overtaken = move.attack, slip.followed
        now.move = placed(move, now.move, slip.place)
        return
    if move.attack is not None and not (entered and entered.unconfirmed):
        offences.judge_swap(play, player, move.attack, entered)
    state.moves_taken += 1
    now.move = placed(move, now.move, state.moves_taken)
    _overtake(state, player)


def _claim(play: Round, player: Fighter, post: Post, facts: Json, entered: Entered | None) -> None:
    if post.free_attack is not None:
        if play.state.announced and not player.now.enchanted:
            enchanted.miss(play, player, "free_attack")
        return
    if player.now.enchanted and not is_move(post, facts) and not (entered and entered.amend):
        enchanted.miss(play, player, "held")
    enchanted.claim(play, player, entered)


def aimed_by_others(state: Fight, thrower: int) -> list[int | None]:
    """§4.1: the target of each standing move but the thrower's own."""
    return [move.attack for seat, move in state.moves.items() if seat != thrower]


def placed(move: StandingMove, old: StandingMove | None, last: int) -> StandingMove:
    """Give the move's attack and cover their places in the order. Each keeps its place unless it is new."""
    move.attack_place = old.attack_place if old and old.attack == move.attack else last
    move.cover_place = old.cover_place if old and old.cover == move.cover else last
    return move


def _named(state: Fight, nick: str, team: Team, wanted: str) -> int:
    seat = state.seat_of(nick)
    if seat is None:
        raise Refused("bad_target", "unknown", nick=nick[:60])
    player = state.players[seat]
    if player.team != team:
        raise Refused("bad_target", wanted, nick=player.nick)
    if not player.active:
        raise Refused("bad_target", "gone", nick=player.nick)
    return seat


def _overtake(state: Fight, mover: Fighter) -> None:
    for now in (player.now for player in state.players if player is not mover):
        if now.declared is not None:
            now.overtaken = True
        for entry in now.entries:
            entry.followed = True
