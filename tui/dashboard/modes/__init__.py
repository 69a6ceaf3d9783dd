"""The dashboard's input states. Exactly one has the keyboard, and each key takes effect before the next."""
