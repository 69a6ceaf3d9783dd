"""What a session remembers: each step of play, and the changes that it made."""
