"""Turns other programs' files into packs."""
