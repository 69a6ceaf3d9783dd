"""Pure functions that draw parts of the dashboard as lines of styled text."""
