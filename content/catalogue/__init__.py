"""Looking up and searching the entries of all installed packs."""
