"""What a session consists of: immutable records, and the world that holds them."""
