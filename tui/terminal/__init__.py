"""The only code that touches Textual: it feeds keys to a page in order, and paints what changed."""
