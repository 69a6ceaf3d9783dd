"""The one place that touches Textual: it feeds keys to a screen in order, and paints what changed."""
