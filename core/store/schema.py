"""The layout of a session file."""

APPLICATION_ID = 0x44454E54  # "DENT"
FORMAT = 1

TABLES = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};

CREATE TABLE session (rules TEXT NOT NULL, revision INTEGER NOT NULL, next_id INTEGER NOT NULL);

-- The present. A removed record keeps its row, with no value, so that other readers learn of it.
CREATE TABLE state (key TEXT PRIMARY KEY, value BLOB, revision INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX state_by_revision ON state (revision);

CREATE TABLE log (
    id INTEGER PRIMARY KEY,
    time INTEGER NOT NULL,
    scene TEXT NOT NULL,
    round INTEGER NOT NULL,
    text TEXT NOT NULL,
    status TEXT NOT NULL,
    replaced INTEGER NOT NULL,
    public TEXT NOT NULL,
    replaces INTEGER NOT NULL,
    outcome BLOB NOT NULL
);
CREATE INDEX log_by_status ON log (status);
CREATE INDEX log_for_players ON log (id) WHERE public != '' AND status = 'done' AND replaced = 0;

-- Which actions concern which thing, for its own history.
CREATE TABLE about (thing INTEGER, action INTEGER, PRIMARY KEY (thing, action)) WITHOUT ROWID;
"""
