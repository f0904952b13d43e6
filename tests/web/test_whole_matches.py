import json

import pytest

from roundkeeper.reports import site
from tests.support.matches import Played


@pytest.mark.parametrize(
    ("game", "rules"), [("snowball", {"hp": 4, "wounded_at": 0}), ("zlar", {"rounds": 4})]
)
@pytest.mark.parametrize("language", ["ru", "en"])
def test_a_match_is_played_to_its_end_and_every_page_is_published(each_stack, game, rules, language):
    stack = each_stack
    match = Played(stack, game, rules=rules, language=language, listed=True)
    nick = next(iter(match.links))
    assert stack.request("GET", match.links[nick]).status == 200

    match.play_out(text="[b]Вперёд[/b]!")

    view = match.view()
    assert (view["status"], view["deadline"]) == ("finished", None)
    assert all(match.published(name) for name in site.names(match.stored))
    last = json.loads(match.published(f"rounds/{view['resolved'][-1]}.json"))
    assert last["state"] == view["state"]
    assert "<b>Вперёд</b>!" in match.published("rounds/1.html")
    assert "[b]Вперёд[/b]!" in match.published("rounds/1.bbcode.txt")
    for path in (match.links[nick], "/", f"/rules/{game}", "/api/openapi.json", f"{match.api}/forum"):
        assert stack.request("GET", path).status == 200, path
    assert not list(stack.operator.table.due(1e12))
