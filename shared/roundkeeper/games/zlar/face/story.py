"""A resolved phase, act by act: the start, each tact, and what follows the last one."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from roundkeeper.games.face import Chapter, Report
from roundkeeper.games.protocol import Sight
from roundkeeper.games.zlar import outlook
from roundkeeper.games.zlar.face import wording
from roundkeeper.games.zlar.face.replay import tact_scene
from roundkeeper.games.zlar.face.scene import Scene, outlook_of, position
from roundkeeper.games.zlar.face.telling import tell
from roundkeeper.models import Json
from roundkeeper.words import Words

HEADLINES = ("goal", "zlar_caught", "ended", "fine")
IDLE = ("steal_skipped", "catch_skipped", "action_lost")
"""Events of an action that found nothing to act on."""
NOTABLE_IF_SUCCESSFUL = ("fall", "steal", "save")


@dataclass(frozen=True)
class Line:
    text: str
    odds: str
    """The end of the sentence, if it gives a chance and a roll; a page prints it small."""
    ball: str | None
    weight: Literal["headline", "notable", ""]

    def __str__(self) -> str:
        return self.text + self.odds


@dataclass(frozen=True)
class Act:
    title: str
    tact: int | None
    lines: Sequence[Line]
    scene: Scene
    score: Json
    leavers: Sequence[str]
    """Who fell or was sent off in it."""


def acts(report: Report, w: Words, viewer: str | None = None) -> list[Act]:
    """Cut a phase into acts, one for each `frame` event. Round 0 and a penalty shot are one act.

    The maps mark the piece of the player whose nick is `viewer`.
    """
    before, after = replace(report.before, me=viewer), replace(report.after, me=viewer, moves={})

    def act(title: str, tact: int | None, events: Sequence[Json], scene: Scene, shown: Json) -> Act:
        lines = [line_of(event, text) for event in events if (text := tell(event, after.teams, w))]
        leavers = [event["player"] for event in events if "returns" in event and event.get("success", True)]
        return Act(title, tact, lines, scene, shown["score"], leavers)

    found: list[Act] = []
    foul = report.before.extras.get("foul") if report.interlude and report.events else None
    run: list[Json] = [{"type": "penalty_awarded", **foul}] if foul else []
    frame: Json = {}
    for event in with_causes(report):
        if event["type"] != "frame":
            run.append(event)
        elif report.round:
            tact = event["tact"]
            scene = tact_scene(before, frame, run, event) if tact else position(before, event)
            found.append(
                act(w("story.tact", tact=tact) if tact else w("story.start"), tact, run, scene, event)
            )
            run, frame = [], event
    if run:
        title = w("interlude.penalty" if report.interlude else "story.end" if found else "story.entering")
        found.append(act(title, None, run, outlook_of(after), after.state))
    return found


def with_causes(report: Report) -> list[Json]:
    """The report's events. An offence in a zone that can be lawful for that role also gets its `cause`."""
    return [event | _cause(report, event) if event["type"] == "offence" else event for event in report.events]


def _cause(report: Report, offence: Json) -> Json:
    """Why a flight into a zone was an offence. The rules do not say, so that stored events stay the same."""
    sight, field = report.before, report.before.rules.pitch
    player = sight.players[offence["player"]]
    if player["role"] == "seeker":
        return {"cause": "no_zlar"}
    if player["role"] != "defender" or field.zone(offence["cell"]) != player["team"]:
        return {}
    for mate in outlook.team_of(sight, player["team"]):
        if mate["role"] == "defender" and mate["nick"] != player["nick"]:
            was_in = outlook.planned_route(sight, mate)[offence["tact"] - 1].cell
            cause = "guarded" if field.zone(was_in) == player["team"] else "together"
            return {"cause": cause, "guard": mate["nick"]}
    return {}


def chapters(report: Report, w: Words) -> list[Chapter]:
    """A phase's acts as chapters. Idle actions with the same cause share a line, after the last act."""
    idle: dict[str, list[Json]] = defaultdict(list)
    for event in report.events:
        if event["type"] in IDLE:
            idle[f"story.{event['type']}_{event.get('why') or event['action']}"].append(event)
    folded = {key: events for key, events in idle.items() if len(events) > 1 and w.has(key)}
    rest = [event for event in report.events if not any(event in events for events in folded.values())]
    told = [
        Chapter(act.title, [str(line) for line in act.lines] or [w("story.quiet")])
        for act in acts(replace(report, events=rest), w)
        if act.lines or act.tact
    ]
    lines = [w(key, who=_who(events, w)) for key, events in folded.items()]
    return [*told, Chapter(w("story.idle"), lines)] if lines else told


def _who(events: Sequence[Json], w: Words) -> str:
    """Each player once, with the tacts of their events."""
    tacts: dict[str, list[str]] = defaultdict(list)
    for event in events:
        tacts[event["player"]].append(str(event["tact"]))
    return ", ".join(
        w("story.in_tacts", player=nick, tacts=", ".join(own), n=len(own)) for nick, own in tacts.items()
    )


def scoreboard(sight: Sight, w: Words) -> list[str]:
    """The score, and while the match goes on who has the balls and who is off the field."""
    score = wording.score_line(sight, w)
    if sight.state["result"]:
        return [score]
    held = [
        w(f"story.has_{ball}", player=holder)
        for ball in ("blur", "firt")
        if (holder := (sight.state[ball] or {}).get("holder"))
    ]
    away: dict[str, list[str]] = defaultdict(list)
    for nick, player in sight.players.items():
        if not player["cell"] and (player["returns"] or 0) > sight.state["round"]:
            away[until(sight, player, w)].append(nick)
    spans = "; ".join(f"{', '.join(nicks)} — {when}" for when, nicks in away.items())
    return [score, *filter(None, (" ".join(held), spans and w("story.all_away", who=spans)))]


def until(sight: Sight, player: Json, w: Words) -> str:
    """For how long a player is off the field."""
    is_back = player["returns"] <= sight.rules.last_round
    return w("story.until_round" if is_back else "story.until_end", **player)


def line_of(event: Json, sentence: str) -> Line:
    kind = event["type"]
    cut = sentence.rindex(" (") if "chance" in event else len(sentence)
    ball = "zlar" if kind.startswith("zlar_") else "blur" if kind == "blur_stopped" else event.get("ball")
    notable = kind == "offence" or (kind in NOTABLE_IF_SUCCESSFUL and event["success"])
    return Line(
        sentence[:cut],
        sentence[cut:],
        ball,
        "headline" if kind in HEADLINES else "notable" if notable else "",
    )
