"""The verbs that Pathfinder adds."""
