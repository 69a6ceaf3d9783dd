"""The dashboard, the players' view and the shell commands."""
