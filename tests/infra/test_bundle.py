"""What `sam build` makes, run by Lambda's own runtime client."""

import platform
import sys

import pytest

from roundkeeper.clock import Clock
from roundkeeper.games import registry
from roundkeeper.reports.render import COMPILED, TEMPLATES
from tests.infra.runtime import built_functions
from tests.infra.tools import ROOT, build, run, tool
from tests.support.matches import Played, ok
from tests.support.receiver import Receiver
from tests.support.stack import manual_stack

pytestmark = pytest.mark.skipif(
    (sys.platform, platform.machine()) != ("linux", "x86_64"), reason="the bundle is for x86_64 Linux"
)
UNCOMPILED = """
import pathlib, sys
from infra import bundle
target, games = map(pathlib.Path, sys.argv[1:])
bundle.install(target, games)
bundle.trim(target)
"""
IMPORT_ALL = """
import importlib, pkgutil, roundkeeper
for module in pkgutil.walk_packages(roundkeeper.__path__, "roundkeeper."):
    importlib.import_module(module.name)
from roundkeeper.games import registry
print(*registry.names())
"""


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    return build(tmp_path_factory.mktemp("build"))


def files(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def games_in(bundle):
    """Imports every module of the product, with nothing but the bundle in reach."""
    return run(tool("lambda", "python"), "-S", "-B", "-c", IMPORT_ALL, cwd=bundle).split()


def test_it_holds_all_of_the_product_but_the_commands_and_the_server(bundle):
    source = files(ROOT / "shared/roundkeeper")
    wanted = {
        path
        for path in source
        if path.parts[0] not in ("cli", "operations", "server") and path.suffix != ".pyc"
    }
    held = {path for path in files(bundle / "roundkeeper") if path.suffix != ".pyc"}
    compiled = {path for path in held if COMPILED in path.parts}
    assert held - compiled == wanted
    assert len(compiled) == sum(TEMPLATES in path.parts for path in wanted)
    assert {".html", ".toml", ".css", ".js"} <= {path.suffix for path in wanted}
    assert (bundle / "tzdata/zoneinfo/Europe/Moscow").is_file()
    assert not [name for name in ("moto", "typer", "rich", "yaml") if (bundle / name).exists()]
    assert games_in(bundle) == registry.names()


def test_every_module_has_bytecode_that_is_not_checked_against_a_zips_times(bundle):
    for source in bundle.rglob("*.py"):
        compiled = source.parent / "__pycache__" / f"{source.stem}.cpython-313.pyc"
        assert compiled.read_bytes()[4:8] == b"\1\0\0\0"


def test_a_game_that_is_named_in_games_txt_is_found_in_the_bundle(tmp_path):
    game = tmp_path / "game"
    (game / "coin").mkdir(parents=True)
    (game / "coin/__init__.py").touch()
    (game / "pyproject.toml").write_text(
        '[build-system]\nrequires = ["hatchling"]\nbuild-backend = "hatchling.build"\n'
        '[project]\nname = "coin"\nversion = "1"\ndependencies = ["roundkeeper"]\n'
        '[project.entry-points."roundkeeper.games"]\ncoin = "coin"\n'
    )
    (tmp_path / "games.txt").write_text(f"# Ours\r\n{game}\r\n", encoding="utf-8-sig")
    run(tool("lambda", "python"), "-c", UNCOMPILED, tmp_path / "bundle", tmp_path / "games.txt")
    assert games_in(tmp_path / "bundle") == ["coin", "snowball", "zlar"]


@pytest.fixture(scope="module")
def played(bundle):
    """A round of each game, with the built functions only. One match is made beforehand by the local api,
    which alone takes a webhook on loopback."""
    with manual_stack(clock=Clock()) as stack, Receiver() as receiver:
        hooked = Played(stack, "snowball", webhooks=[{"url": receiver.url}])
        with built_functions(stack, bundle) as runtimes:
            matches = [hooked, Played(stack, "zlar", language="en")]
            pages = {}
            for match, move in zip(matches, [{"attack": "Глеб"}, {"enter": {"cell": "Д4"}}], strict=True):
                phase = match.view()["phase"]
                ok(match.post("Аня", phase, text="Привет", **move))
                pages[match.game, "form"] = stack.request("GET", match.links["Аня"]).text
                ok(match.rule("end-round"))
                # The hints are lost, so the referee hears of the round only from the clock.
                stack.queues["referee"].messages.clear()
                stack.run_schedules()
                stack.drain()
                assert match.published(f"rounds/{phase}.png").startswith(b"\x89PNG")
                pages[match.game, "round"] = match.published(f"rounds/{phase}.html")
            stack.queues["referee"].put("not a hint")
            stack.drain()
            logs = {name: runtime.records() for name, runtime in runtimes.items()}
        yield stack, matches, pages, logs, receiver


def test_the_built_functions_play_a_round_of_each_game(played):
    _, _, pages, logs, _ = played
    assert [name for name, page in pages.items() if "Привет" not in (page or "")] == []
    errors = [record["message"] for log in logs.values() for record in log if record.get("level") == "ERROR"]
    assert errors == ["a hint was not served"], "only the message that is no hint may fail"


def test_the_built_courier_runs_and_will_not_call_loopback(played):
    _, matches, _, logs, receiver = played
    attempts = [record for record in logs["courier"] if record.get("message") == "delivery"]
    assert attempts and {(one["match"], one["verdict"] == "sent") for one in attempts} == {
        (matches[0].id, False)
    }
    assert receiver.calls == []


def test_the_logs_name_the_request_the_match_and_the_round_and_no_token(played):
    _, matches, _, logs, _ = played
    closed = [one for log in logs.values() for one in log if one.get("message") == "closed"]
    assert {(one["match"], one["round"]) for one in closed} == {(matches[0].id, "1"), (matches[1].id, "0")}
    assert {one["function_request_id"] for one in (*closed, *logs["api"])} == {"request"}
    tokens = [token for match in matches for token in (match.master, *match.tokens.values())]
    assert not [token for token in tokens if token in str(logs)]


def test_the_alarms_watch_the_metrics_that_the_functions_write(played):
    stack, _, _, logs, _ = played
    written = {
        (group["Namespace"], metric["Name"], *((name, record[name]) for name in dimensions))
        for log in logs.values()
        for record in log
        for group in record.get("_aws", {}).get("CloudWatchMetrics", [])
        for metric in group["Metrics"]
        for dimensions in group["Dimensions"]
    }
    watched = {
        (
            alarm["Namespace"],
            alarm["MetricName"],
            *((one["Name"], one["Value"]) for one in alarm["Dimensions"]),
        )
        for alarm in stack.template.resources("AWS::CloudWatch::Alarm").values()
        if not alarm["Namespace"].startswith("AWS/")
    }
    assert written == watched
