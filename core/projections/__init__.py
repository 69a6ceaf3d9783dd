"""Read-only views of a session or an outcome: previews, replies, reports and what players see."""
