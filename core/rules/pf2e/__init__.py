"""Pathfinder Second Edition (Remaster): Hardness, HP and Broken Threshold."""

from dented.core.rules.pf2e.game import Pathfinder

GAME = Pathfinder()
