"""A round's posts for the forum. They are made afresh, so they hold a correction of a second ago."""

from roundkeeper.matches import forum, prose
from roundkeeper.matches.visibility import match_sight
from roundkeeper.reports import bbcode, site
from roundkeeper.reports.parts import in_parts
from roundkeeper.reports.summary import Summary
from roundkeeper.usecases import reading
from roundkeeper.web.call import Call
from roundkeeper.web.pages.console.section import Section, Values, ruling


def view(call: Call) -> Values:
    match, phase = call.match, call.params["round"]
    prose.check_phase(match, phase)
    log_view = reading.log_view(call.services, match)
    phase_view, sight = log_view.phase_view(phase).shortened(), match_sight(match)
    posts = []
    if phase == match.current and site.has_summary(match):
        posts.append(("summary", bbcode.summary(Summary(log_view.wording, log_view.shown()))))
    if phase in match.resolved:
        posts.append(("report", bbcode.report(phase_view)))
    posts += [("announcement", text) for text in bbcode.announcements(phase_view)]
    if phase == match.current and sight and not match.over:
        posts.append(("opening", bbcode.opening(phase_view, sight)))
    return {"phase": phase, "posts": [(kind, in_parts(text)) for kind, text in posts]}


_SPOILERS = ruling(
    lambda call, turn: forum.set_spoilers(turn, "spoilers" in call.request.form), any_phase=True
)
SECTION = Section("forum", ["/forum/{round}"], view, {"spoilers": _SPOILERS}, fields="spoilers")
