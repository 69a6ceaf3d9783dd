"""The session file: one SQLite database, its backups and its portable form."""
