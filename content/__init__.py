"""Content packs: loading, validating, caching, installing, saving and importing."""
