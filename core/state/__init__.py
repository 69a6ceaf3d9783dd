"""What a session consists of: immutable records, the world that holds them, and changes to it."""
