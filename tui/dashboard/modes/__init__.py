"""The dashboard's input states. Exactly one has the keyboard, and each key takes effect before the next.

To add one, subclass `Mode`, declare a `KeyAction` in `tui/keymap.py`, and list both in `registry.py`.
"""
