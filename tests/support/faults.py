"""The faults that Dented has survived during the present test. `tests/conftest.py` fails it for any."""

SURVIVED: list[str] = []
