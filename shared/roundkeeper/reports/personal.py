"""A round as it concerns one player, for a message to them alone."""

from roundkeeper.reports.phase_view import PhaseView


def lines(phase_view: PhaseView, nick: str) -> list[str]:
    """Up to three lines of plain text on what a resolved phase did to the player, from public data.

    `nick` is the one that the player had when the phase closed. Someone who had no seat then gets none.
    """
    report, wording = phase_view.report, phase_view.wording
    return wording.face.outcome(report, nick, wording.w) if nick in report.after.players else []
