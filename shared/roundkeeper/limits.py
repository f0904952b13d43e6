"""Bounds on what a request or a match may hold. Each is far above real use; docs/limits.md has the sums."""

BODY_BYTES = 230_000
"""The longest lawful description takes 210,000 in a form."""
THREAD_BYTES = 4_000_000
"""A pasted thread: 50 posts of 10,000 Cyrillic letters take 3,000,000 in a form."""
NESTING = 12
TEXT_BYTES = 72_000
"""One description as stored; the longest lawful one, all in emoji with U+FE0F, takes 70,000."""
NICK_LENGTH = 40
NICK_BYTES = 100
OTHER_NAMES = 10
OTHER_NAMES_IN_ALL = 400
"""Names other than nicks: of one person, and of a match's people together."""
NAME_LENGTH = 80
TITLE_LENGTH = 200
REASON_LENGTH = 500
NOTE_LENGTH = 500
NARRATION_LENGTH = 10_000
PEOPLE = 150
"""Players and reserves together."""
MASTERS = 5
SEASON_TEAMS = 16
SEASON_PEOPLE = 800
"""Those who have left count too, since their figures stay."""
SEASON_TOPICS = 32
TOPIC_LENGTH = 500
SEASON_BYTES = 300_000
"""A season as stored, past which its director can add nothing. The rest of an item is for its results."""
PERSON_CHANGES = 300
"""Substitutions, new nicks and new links in one match of a season."""
NEW_NICKS = 100
LEAVE_REQUESTS_PER_PHASE = 4
CHANNELS = 10
TOPICS = 6
DAYS_OFF = 100
TIMED_RULINGS = 5
POSTS_PER_PHASE = 100
"""For each seat: posts, notes and marks together."""
TEXT_BYTES_PER_PHASE = 250_000
RULINGS_PER_PHASE = 500
ROW_KEY_LENGTH = 200
INBOX_POST_LENGTH = 21_000
INBOX_VERSIONS = 4
"""Of one forum post. Four versions of the greatest length, all in emoji, fit a record."""
ENTRIES_UNDONE = 3
"""How many of the master's entries for one player can be taken back in a row."""
ROWS_KEPT = 4000
"""Keys of the posts that the master has entered. The match's item holds a digest of each."""
LOG_ENTRIES = 100_000
KEYS_KEPT = 5
KEYS_PAST_A_ROUND = 2
"""Idempotency keys in the match's item, for each seat and for the masters. Older ones are in the log."""
PROSE_BYTES_PER_ANSWER = 800_000
ENTRIES_PER_ANSWER = 600
"""Past either, a page or a match's view shortens a round's history, to stay within a Lambda response."""
ANSWER_BYTES = 4_000_000
"""A larger page or export comes only from the site. In base64 this still fits a Lambda response."""
OVERDUE_SECONDS = 300
"""Work that has been due for longer is reported to the operator."""
FILE_BYTES = 10_000_000
"""Of a file that a command reads, such as cases or house rules."""
EXPORT_BYTES = 200_000_000
BACKUP_RECORD_BYTES = 4_000_000
"""A backup is read record by record, so only a record has a limit. DynamoDB's own is a tenth of this."""
CASE_PLAYERS = 300
CASE_ITEMS = 3000
"""The posts of a case, and its dice."""
