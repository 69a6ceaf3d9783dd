"""The GM's dashboard. `dashboard.py` passes input to one of `modes/`, and `panels.py` draws `state.py`."""
