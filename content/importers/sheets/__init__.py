"""Turns spreadsheets into packs."""
