"""The schema. Migrations are append-only: a released one never changes."""

from sqlite_utils import Database, Migrations

migrations = Migrations("journal")

# AUTOINCREMENT everywhere: old buttons carry ids, so an id must never mean something new.
_ID = "id INTEGER PRIMARY KEY AUTOINCREMENT"
_USER = "user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE"
_ENTRY = "entry_id INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE"

_INITIAL = f"""
CREATE TABLE users ({_ID}, telegram_id INTEGER UNIQUE, name TEXT NOT NULL DEFAULT '',
    invited INTEGER NOT NULL DEFAULT 0, zone TEXT, review_at TEXT, language TEXT,
    chinese_share REAL, slot_seen TEXT, paused_until TEXT, prompted_on TEXT,
    prompts_ignored INTEGER NOT NULL DEFAULT 0, city_asked_at TEXT,
    told TEXT NOT NULL DEFAULT '{{}}');

INSERT INTO users DEFAULT VALUES;

CREATE TABLE entries ({_ID}, {_USER}, text TEXT NOT NULL, written_at TEXT NOT NULL,
    decided_on TEXT NOT NULL, due_on TEXT, confidence REAL, forecast REAL, tags TEXT NOT NULL,
    status TEXT NOT NULL, source TEXT NOT NULL, origin TEXT, fingerprint TEXT, revisit_on TEXT,
    offered_on TEXT, skips INTEGER NOT NULL, prompted INTEGER NOT NULL, outcome TEXT,
    result_of INTEGER);

CREATE INDEX entries_by_time ON entries (user_id, julianday(written_at));

CREATE INDEX entries_by_user ON entries (user_id);

CREATE INDEX entries_written_here ON entries (user_id, julianday(written_at)) WHERE source = 'user';

CREATE INDEX entries_by_status ON entries (user_id, status);

CREATE INDEX entries_unscored ON entries (user_id) WHERE forecast IS NOT NULL AND outcome IS NULL;

CREATE TABLE notes ({_ID}, {_USER}, {_ENTRY}, at TEXT NOT NULL, topic TEXT NOT NULL,
    question TEXT, draws_on TEXT NOT NULL, text TEXT NOT NULL, by_agent INTEGER NOT NULL);

CREATE TABLE attachments ({_ID}, {_USER}, {_ENTRY}, kind TEXT NOT NULL, file_id TEXT, path TEXT,
    transcribed INTEGER NOT NULL);

CREATE TABLE cards (id INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE, {_USER},
    scene TEXT, decision TEXT, expected TEXT, actual TEXT, gap TEXT, pattern TEXT, lesson TEXT,
    action TEXT, state TEXT NOT NULL, merged_into INTEGER REFERENCES cards ON DELETE SET NULL,
    unless TEXT, verdict TEXT, good_call INTEGER, hindsight INTEGER NOT NULL,
    suggested TEXT NOT NULL, situations TEXT NOT NULL, author TEXT NOT NULL, saved_at TEXT,
    checked_on TEXT);

CREATE INDEX cards_by_state ON cards (user_id, state);

CREATE INDEX cards_by_merge ON cards (merged_into) WHERE merged_into IS NOT NULL;

CREATE TABLE revisions ({_ID}, {_USER}, {_ENTRY}, at TEXT NOT NULL, "of" TEXT NOT NULL,
    content TEXT NOT NULL);

CREATE TABLE reminders ({_ID}, {_USER}, {_ENTRY},
    card_id INTEGER NOT NULL REFERENCES cards ON DELETE CASCADE, at TEXT NOT NULL,
    score REAL NOT NULL, why TEXT NOT NULL, helpful INTEGER, followed INTEGER);

CREATE INDEX reminders_by_card ON reminders (card_id);

CREATE TABLE queries ({_ID}, {_USER}, text TEXT NOT NULL, at TEXT NOT NULL);

CREATE TABLE links ({_ID}, {_USER}, bot TEXT NOT NULL, message_id INTEGER NOT NULL, {_ENTRY},
    note_id INTEGER REFERENCES notes ON DELETE SET NULL, text TEXT, album TEXT, at TEXT NOT NULL);

CREATE INDEX links_by_message ON links (user_id, bot, message_id);

CREATE INDEX links_by_note ON links (note_id) WHERE note_id IS NOT NULL;

CREATE TABLE reviews ({_ID}, {_USER} UNIQUE, queue TEXT NOT NULL, position INTEGER NOT NULL,
    step TEXT NOT NULL, turn INTEGER NOT NULL, note_id INTEGER, editing_id INTEGER,
    editing_field TEXT, asked_at TEXT, saved TEXT NOT NULL);

CREATE TABLE reviewed_weeks ({_USER}, week TEXT NOT NULL, PRIMARY KEY (user_id, week));

CREATE TABLE inbox ({_ID}, {_USER}, key TEXT NOT NULL UNIQUE, received_at TEXT NOT NULL,
    message TEXT, failed INTEGER NOT NULL DEFAULT 0);

CREATE INDEX inbox_unhandled ON inbox (failed) WHERE message IS NOT NULL;

CREATE TABLE jobs ({_ID}, {_USER}, channel TEXT NOT NULL, lane TEXT NOT NULL, kind TEXT NOT NULL,
    payload TEXT NOT NULL, about TEXT NOT NULL, attempts INTEGER NOT NULL,
    failed INTEGER NOT NULL, queued_at TEXT NOT NULL);

CREATE INDEX jobs_by_lane ON jobs (user_id, lane);

CREATE TABLE usage ({_USER}, month TEXT NOT NULL, calls INTEGER NOT NULL,
    tokens INTEGER NOT NULL, PRIMARY KEY (user_id, month));

CREATE TABLE invitations (digest TEXT PRIMARY KEY, for_owner INTEGER NOT NULL,
    expires_at TEXT NOT NULL);

CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE vectors (entry_id INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
    space TEXT NOT NULL, digest TEXT NOT NULL, vectors BLOB NOT NULL);

CREATE TABLE changes (number INTEGER PRIMARY KEY AUTOINCREMENT, entry_id INTEGER NOT NULL UNIQUE,
    user_id INTEGER NOT NULL, embedded INTEGER NOT NULL DEFAULT 0);

CREATE INDEX changes_by_user ON changes (user_id, number);

CREATE INDEX changes_waiting ON changes (user_id, number) WHERE NOT embedded
"""


@migrations()
def m001_initial(db: Database) -> None:
    for statement in _INITIAL.split(";"):
        db.execute(statement)
    for table in ("notes", "attachments", "revisions", "reminders", "links"):
        db.execute(f"CREATE INDEX {table}_by_entry ON {table} (entry_id, user_id)")
    # Triggers fill `changes`, so no writer can forget to tell the search index.
    for table, key, columns in (
        ("entries", "id", "OF text, tags, status"),
        ("notes", "entry_id", "OF text, entry_id"),
        ("cards", "id", ""),
    ):
        for event, rows in (
            ("INSERT", ["new"]),
            (f"UPDATE {columns}", ["old", "new"]),  # a note may move to another entry
            ("DELETE", ["old"]),
        ):
            steps = "".join(
                f" DELETE FROM changes WHERE entry_id = {row}.{key};"
                f" INSERT INTO changes (entry_id, user_id) VALUES ({row}.{key}, {row}.user_id);"
                for row in rows
            )
            db.execute(
                f"CREATE TRIGGER {table}_{event.split()[0].lower()} AFTER {event} ON {table}"
                f" BEGIN{steps} END"
            )


# An imported entry is read only if it is open, or when it is reopened.
UNREAD = (
    "text != '' AND (unread_since NOT NULL OR reading IS NULL)"
    " AND (status = 'open' OR (source != 'import' AND unread_since NOT NULL))"
)
_SECOND = f"""
ALTER TABLE cards ADD COLUMN reminds INTEGER
    AS (state = 'saved' AND (coalesce(lesson, '') != '' OR coalesce(action, '') != ''));

ALTER TABLE entries ADD COLUMN kind TEXT NOT NULL DEFAULT 'decision';

ALTER TABLE entries ADD COLUMN kind_is_set INTEGER NOT NULL DEFAULT 0;

ALTER TABLE entries ADD COLUMN corrected INTEGER NOT NULL DEFAULT 0;

ALTER TABLE entries ADD COLUMN reading TEXT;

ALTER TABLE entries ADD COLUMN unread_since TEXT;

UPDATE entries SET kind = iif(status = 'note', 'other', 'question'),
    offered_on = coalesce(offered_on, decided_on) WHERE status IN ('note', 'question');

CREATE INDEX entries_by_result ON entries (result_of, user_id) WHERE result_of IS NOT NULL;

CREATE INDEX entries_by_day ON entries (user_id, decided_on);

CREATE INDEX entries_unread ON entries (id) WHERE {UNREAD};

ALTER TABLE notes ADD COLUMN reading TEXT;

CREATE TABLE prompts ({_ID}, {_USER}, bot TEXT NOT NULL, at TEXT NOT NULL, choices TEXT NOT NULL,
    note_id INTEGER, UNIQUE (user_id, bot));

ALTER TABLE jobs ADD COLUMN language TEXT;

UPDATE notes SET topic = 'report' WHERE by_agent AND topic = 'grounds';

ALTER TABLE jobs ADD COLUMN bot TEXT NOT NULL DEFAULT 'recorder';

ALTER TABLE jobs ADD COLUMN file TEXT;

ALTER TABLE jobs ADD COLUMN thread INTEGER;

UPDATE jobs SET bot = json_extract(payload, '$.bot'), about = iif(kind = 'send', about, '[]'),
    payload = iif(kind = 'send', json_object('reply', json(payload)),
        json_remove(payload, '$.bot'));

UPDATE jobs SET kind = 'file' WHERE kind IN ('recorder file', 'reviewer file');

UPDATE jobs SET payload = json_object('entry_id', json_extract(payload, '$.entry'))
    WHERE kind = 'remind';

INSERT INTO queries (user_id, text, at)
    SELECT user_id, coalesce(json_extract(payload, '$.tag'), ''), queued_at FROM jobs
    WHERE kind = 'chart';

UPDATE jobs SET payload = json_object('query',
    (SELECT max(id) FROM queries WHERE user_id = jobs.user_id AND at = queued_at))
    WHERE kind = 'chart';

UPDATE jobs SET file = json_extract(payload, '$.reply.file');

UPDATE jobs SET about = '[0]' WHERE json_extract(payload, '$.reply.temporary_file')
"""


@migrations()
def m002_readings(db: Database) -> None:
    for statement in _SECOND.split(";"):
        db.execute(statement)


@migrations()
def m003_removals(db: Database) -> None:
    db.execute(f"CREATE TABLE undone (id INTEGER PRIMARY KEY, {_USER}, parts TEXT NOT NULL)")
    db.execute(
        f"CREATE TABLE forgotten ({_USER}, digest TEXT NOT NULL, PRIMARY KEY (user_id, digest))"
    )


_AGENTS = f"""
CREATE TABLE agents ({_ID}, {_USER} UNIQUE, name TEXT NOT NULL UNIQUE,
    key_digest TEXT NOT NULL UNIQUE, folder TEXT);

CREATE TABLE batches ({_ID}, {_USER}, at TEXT NOT NULL, spike INTEGER NOT NULL);

CREATE TABLE failures (id INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE, {_USER},
    batch_id INTEGER NOT NULL, answer TEXT NOT NULL, reaction TEXT NOT NULL, quote TEXT,
    better_answer TEXT);

CREATE TABLE conversations ({_ID}, {_USER}, key TEXT NOT NULL, digest TEXT NOT NULL,
    at TEXT NOT NULL, score REAL NOT NULL, turn INTEGER NOT NULL, request INTEGER NOT NULL,
    topic BLOB NOT NULL, batch_id INTEGER, taken_in INTEGER, cause TEXT,
    entry_id INTEGER REFERENCES entries ON DELETE SET NULL, UNIQUE (user_id, key));

CREATE INDEX conversations_by_entry ON conversations (entry_id, user_id) WHERE entry_id NOT NULL;

CREATE TABLE lesson_events ({_ID}, {_USER}, {_ENTRY}, at TEXT NOT NULL, kind TEXT NOT NULL);

CREATE INDEX lesson_events_by_entry ON lesson_events (entry_id, user_id, kind, at)
"""


@migrations()
def m004_agents(db: Database) -> None:
    for statement in _AGENTS.split(";"):
        db.execute(statement)


@migrations()
def m005_insight(db: Database) -> None:
    db.execute("ALTER TABLE cards ADD COLUMN insight TEXT")


@migrations()
def m006_shares(db: Database) -> None:
    db.execute(
        "CREATE TABLE shares (id INTEGER PRIMARY KEY REFERENCES cards ON DELETE CASCADE,"
        f" {_USER}, copy_id INTEGER NOT NULL UNIQUE)"
    )
    # However a share ends, its copy goes, and so does any reply that waits to show it.
    db.execute(
        "CREATE TRIGGER shares_delete AFTER DELETE ON shares BEGIN"
        " DELETE FROM entries WHERE id = old.copy_id;"
        " DELETE FROM jobs WHERE old.copy_id IN (SELECT value FROM json_each(about)); END"
    )


@migrations()
def m007_talk(db: Database) -> None:
    db.execute("ALTER TABLE queries ADD COLUMN answer TEXT")
