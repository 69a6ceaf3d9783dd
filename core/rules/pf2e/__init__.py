"""Pathfinder Second Edition (Remaster): Hardness, HP and Broken Threshold."""
