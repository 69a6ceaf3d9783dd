"""Content packs: reading, checking, indexing, installing, saving and importing."""
