"""The types of parameter that verbs declare."""
