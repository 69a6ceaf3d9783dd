import pytest

from dented.core.commands.completion import complete, entry_search
from dented.core.rules.games import load_game
from tests.support.playing import Table
from tests.support.scripts import CAST


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("at", "attack"),
        ("hit il", "ilse"),
        ("hit ilse.s", "ilse.steelshield"),
        ("hit door,pi", "pillar"),
        ("hit door 3 sl", "slashing"),
        ("hit door 3 raz", "razing="),
        ("add wood-d", "wood-door"),
        ("add buckler material=sil", "silver"),
        ("set door immune=fire,cr", "crit"),
        ("block ilse 3 for o", "orc1"),
        ("add buckler o", "on"),
        ("move ilse b", "before"),
        ("move ilse before o", "orc1"),
        ("give door il", "ilse"),
        ("note on do", "door"),
        ("repair door su", "success"),
        ("scene ma", "main"),
        ("cond ilse fri", "frightened"),
    ],
)
def test_completion(line, first):
    assert complete(Table("pf2e", *CAST["pf2e"]).session, line).words[0] == first


@pytest.mark.parametrize(
    "line", ["hit door ", "attack door 17 ", "add wood as ", "note sl", 'rename door "sl']
)
def test_nothing_is_offered_where_no_known_word_can_stand(line):
    assert complete(Table("pf2e", *CAST["pf2e"]).session, line).words == []


@pytest.mark.parametrize(
    ("line", "query", "rest"),
    [
        ("add wood do", "wood do", ""),
        ("add wood door x2 as Gate", "wood door", "x2 as Gate"),
        ("add wood o", "wood", "o"),
        ("add buckler pc", "buckler", "pc"),
        ('add wood "Oa', "wood", '"Oa'),
        ("load a o", "a o", ""),
    ],
)
def test_the_words_that_search_the_catalogue(line, query, rest):
    assert entry_search(load_game("pf2e"), line)[1:] == (query, rest)
