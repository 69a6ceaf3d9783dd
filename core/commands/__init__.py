"""The command language. Each verb is declared once, with its syntax, help and example."""
