"""Fetching, installing, updating and removing packs."""
