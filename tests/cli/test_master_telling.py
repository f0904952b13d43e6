"""What the master's commands print of an answer."""

from roundkeeper.cli import master_telling
from tests.support.matches import Played
from tests.support.stack import manual_stack


def test_a_match_with_a_house_rule_of_a_later_version_is_shown(capsys):
    with manual_stack(host="server") as stack:
        view = Played(stack).view()
    view["rules"]["added_later"] = True
    master_telling.match(view, as_json=False)
    assert "Аня — 20" in capsys.readouterr().out
