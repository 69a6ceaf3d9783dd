"""Conditions in any game: what packs say of them, what they modify, and how they come and go."""
