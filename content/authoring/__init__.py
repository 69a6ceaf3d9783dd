"""Writing packs: `save` and `dented pack new`."""
