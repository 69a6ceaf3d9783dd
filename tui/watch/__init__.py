"""The players' live view."""
