import msgspec
from hypothesis import given
from hypothesis import strategies as st

from dented.core.history import changes

VALUES = st.integers(0, 3) | st.text("ab", max_size=5) | st.lists(st.integers(0, 2), max_size=6)
FIELDS = st.none() | st.dictionaries(st.sampled_from("xyz"), VALUES)


@given(FIELDS, FIELDS)
def test_a_stored_change_leads_there_and_back(before, after):
    stored = msgspec.json.encode(changes.between("thing 1", before, after))
    change = msgspec.json.decode(stored, type=changes.Change)
    assert change.applied_to(before) == after
    assert change.inverse().applied_to(after) == before
