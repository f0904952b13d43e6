"""The notices that an entry of the log makes for channels."""

from roundkeeper.matches.log import Entry
from roundkeeper.matches.model import LOBBY, round_of
from roundkeeper.matches.notice import PER_ENTRY, Notice
from roundkeeper.matches.payloads import ChannelChanged
from roundkeeper.reports import chat, digest, events
from roundkeeper.reports.phase_view import LogView
from roundkeeper.times import stamp


def notices(log_view: LogView, entry: Entry) -> list[Notice]:
    wording = log_view.wording
    match = wording.match
    where = {"match": match.id, "round": None if entry.phase == LOBBY else round_of(entry.phase)}
    has_digests = any(channel.digest for channel in match.channels)
    return [
        Notice(
            number=entry.seq * PER_ENTRY + place,
            id=f"msg_{match.opaque('notice', entry.seq, place, length=24)}",
            type=event.type,
            timestamp=stamp(entry.at),
            data={**where, **event.data, "url": wording.url(event.page)},
            title=chat.title(wording, event.subject or event.type, entry.phase),
            paragraphs=event.paragraphs,
            url=wording.url(event.page),
            has_image=event.type.endswith(".resolved") and bool(wording.face.image_styles),
            digest=digest.of_event(log_view, entry, event) if has_digests else None,
            only=ChannelChanged.of(entry).channel if event.type == "test" else None,
        )
        for place, event in enumerate(events.of_entry(log_view, entry))
    ]


def retold(log_view: LogView, notice: Notice) -> Notice:
    """A result's notice, worded again for a resend, so that it has nothing that the master has hidden."""
    if not notice.type.endswith(".resolved"):
        return notice
    phase_view = log_view.phase_view(notice.data.get("phase") or str(notice.data["round"]))
    return notice.model_copy(
        update={"paragraphs": chat.result(phase_view), "digest": chat.brief_result(phase_view)}
    )
