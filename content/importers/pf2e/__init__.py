"""Importers for Pathfinder."""
