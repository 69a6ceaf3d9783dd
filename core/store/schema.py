"""The layout of a session file.

Any change to what is stored, even a new field with a default, needs a new `FORMAT` and a migration.
An older Dented then asks to be upgraded, and does not stumble over what it cannot read.
"""

APPLICATION_ID = 0x44454E54  # "DENT"
FORMAT = 2

TABLES = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};

CREATE TABLE session (
    rules TEXT NOT NULL,
    revision INTEGER NOT NULL,
    next_id INTEGER NOT NULL,
    head INTEGER NOT NULL DEFAULT 0
);

-- The present. A removed record keeps its row, with no value, so that other readers learn of it.
CREATE TABLE state (key TEXT PRIMARY KEY, value BLOB, revision INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX state_by_revision ON state (revision);

-- Every step that was ever taken. `log.Row` explains the columns.
CREATE TABLE log (
    id INTEGER PRIMARY KEY,
    action INTEGER NOT NULL,
    parent INTEGER NOT NULL,
    undo_to INTEGER NOT NULL,
    time INTEGER NOT NULL,
    scene TEXT NOT NULL,
    round INTEGER NOT NULL,
    text TEXT NOT NULL,
    events BLOB NOT NULL,
    effects BLOB NOT NULL,
    public BLOB,
    mark TEXT NOT NULL,
    inferred INTEGER NOT NULL
);
CREATE INDEX log_by_action ON log (action);
CREATE INDEX log_for_players ON log (id) WHERE public NOT NULL AND mark = '';
CREATE INDEX log_undone ON log (id) WHERE mark = 'undone';

-- The last step of each action that `redo` can bring back, lowest first.
CREATE TABLE redo (step INTEGER PRIMARY KEY);

-- Which steps concern which thing, for its own history.
CREATE TABLE about (thing INTEGER, step INTEGER, PRIMARY KEY (thing, step)) WITHOUT ROWID;
"""
