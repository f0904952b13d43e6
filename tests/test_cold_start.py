"""A post imports only what is listed here, since each further module slows Lambda's cold start.

If this fails, import the new module where it is used. Add it to the list only if every post needs it.
"""

import pickle
import subprocess
import sys
from fnmatch import fnmatch
from pathlib import Path
from random import Random

import pytest

from tests.bench.setting import GAMES, as_form, five_a_side, moves
from tests.support.http import Request

ROOT = Path(__file__).parents[1]
FOR_ANY_POST = """
aws aws.clients aws.gateway aws.queues aws.site aws.table aws.wiring changes clock games games.GAME
games.GAME.rules* games.dice games.protocol games.registry games.steps idempotency jobs limits links logs
matches matches.agenda matches.calendar matches.colours matches.entries matches.inputs matches.kinds
matches.lobby matches.log matches.model matches.payloads matches.posting matches.roster matches.rulings
matches.sight matches.timing matches.tokens matches.turn matches.waiting models pacing refusal services
settings store store.conditions store.matches store.packing store.ports store.records store.versioned
strict_json text times usecases usecases.posting web web.access web.api web.api.answers web.api.posts
web.app web.call web.http web.lanes web.problems web.routing words
"""
FOR_A_FORM = """
games.GAME.face games.GAME.face.advice games.GAME.face.board games.GAME.face.console games.GAME.face.crowds
games.GAME.face.drawing games.GAME.face.fields games.GAME.face.forecast games.GAME.face.judging
games.GAME.face.marks games.GAME.face.move_form games.GAME.face.planner games.GAME.face.proposal
games.GAME.face.replay games.GAME.face.rulebook games.GAME.face.scene games.GAME.face.scenes
games.GAME.face.snowball games.GAME.face.story games.GAME.face.tally games.GAME.face.telling
games.GAME.face.text_map games.GAME.face.totals games.GAME.face.wording games.GAME.outlook games.face
games.reading matches.descriptions matches.prose matches.visibility reports reports.assets reports.markup
reports.palette reports.phase_view reports.render reports.shortening reports.time_wording
reports.wording web.pages
web.pages.common web.pages.files web.pages.player web.pages.player.drafts web.pages.player.returned
web.pages.player.sending web.pages.player.view web.pages.polls
"""
LIBRARIES = """
annotated_types aws_lambda_powertools markupsafe pydantic pydantic_core typing_extensions typing_inspection
"""
POST = """
import pickle, sys
import botocore.session
before = set(sys.modules)
import api
from roundkeeper.services import Services
from roundkeeper.settings import Settings
from roundkeeper.web import app, http

request, item = pickle.load(sys.stdin.buffer)

class Store:
    get = staticmethod(lambda pk, sk: item if (pk, sk) == (item["pk"], item["sk"]) else None)
    put = update = send = staticmethod(lambda *_, **__: True)

services = Services(Settings("https://igry.example.org"), Store, None, Store)
services.clock.now = lambda: request["stamped"]
print(app.handle(http.Request(**request), services).status, *sys.modules.keys() - before)
"""


def imported_by(request, stack, match):
    """The status of the answer and the modules imported beyond botocore, in a process of its own."""
    sent = {name: getattr(request, name) for name in ("method", "path", "headers", "body")}
    given = sent | {"query": {}, "stamped": stack.clock.now()}, stack.operator.table.get(match.id, "match")
    output = subprocess.check_output(
        [sys.executable, "-c", POST], input=pickle.dumps(given), cwd=ROOT / "functions"
    )
    status, *modules = output.decode().splitlines()[-1].split()
    return int(status), modules


@pytest.mark.parametrize("by_form", [False, True], ids=["API", "form"])
@pytest.mark.parametrize("game", GAMES)
def test_a_post_imports_only_what_is_listed(stack, game, by_form):
    match = five_a_side(stack, game)
    nick, move = next(moves(match, Random(0)))
    if by_form:
        request = Request.make("POST", match.links[nick], form=as_form(match, nick, move))
    else:
        request = Request.make("POST", f"{match.api}/rounds/1/posts", json=move, token=match.tokens[nick])
    status, modules = imported_by(request, stack, match)
    assert status == (303 if by_form else 201)

    allowed = (FOR_ANY_POST + FOR_A_FORM * by_form).replace("GAME", game).split()
    own = [name.removeprefix("roundkeeper.") for name in modules if name.startswith("roundkeeper.")]
    libraries = {name.partition(".")[0] for name in modules} - sys.stdlib_module_names
    assert sorted(name for name in own if not any(fnmatch(name, one) for one in allowed)) == []
    assert libraries - {"api", "roundkeeper", *LIBRARIES.split()} == set()
