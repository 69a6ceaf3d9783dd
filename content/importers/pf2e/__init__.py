"""Importers for Pathfinder 2e."""
