"""The director's first page: what waits for them, the fixtures and the teams."""

from roundkeeper.links import season_folder
from roundkeeper.models import Json
from roundkeeper.usecases import channels, overview, seasons
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response
from roundkeeper.web.pages.season.desk import Desk, ask, carry_out
from roundkeeper.web.pages.setup import creating


def _view(call: Call) -> Json:
    season = call.season
    failing = [
        one for one in season.channels if channels.problem(call.services, season_folder(season.id), one)
    ]
    needs = {
        one.number: overview.needs_of_match(call.services, one.match.id)
        for one in season.fixtures
        if one.match and not (one.outcome or one.waits or one.match.status == "signup")
    }
    return {
        "needs": {number: found for number, found in needs.items() if found},
        "is_director": call.caller.role == "director",
        "failing": failing,
        "games": creating.choices(call)["games"],
    }


def _crown(call: Call) -> Response:
    team = call.request.form.get("team", "")
    ask(call, team=team)
    return carry_out(call, seasons.crown, {"team": team})


ROUTES = Desk("director", "", _view, {"crown": _crown}, "team", readers=("director", "master")).routes()
