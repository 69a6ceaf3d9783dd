"""Bringing a session of an older format up to the present one."""
