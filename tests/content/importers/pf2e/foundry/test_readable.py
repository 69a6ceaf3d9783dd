"""Tests rendering Foundry's descriptions."""

import pytest

from dented.content.importers.pf2e.foundry.readable import readable_text


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("@Damage[(2d6 + 3)[fire],1d4[bleed]|options:area-damage]", "2d6+3 fire plus 1d4 persistent bleed"),
        ("@Damage[(ceil(@item.rank/2))d4[persistent,acid]]{Scaling Damage}", "3d4 persistent acid"),
        ("@Damage[(2[splash])[acid]]", "2 splash acid"),
        ("@Damage[(@item.unknown)d4[cold]] damage", "variable damage"),
        ("@Check[reflex|dc:21|basic|traits:trap]", "DC 21 basic Reflex"),
        ("@Check[type:bell-lore|dc:18]{Bells}", "Bells (DC 18)"),
        ("@Template[cone|distance:15]", "15-foot cone"),
        ("[[/gmr 1d4 #Recharge]] or [[/r 1d20+7]]{+7}", "1d4 or +7"),
        ("[[/act escape dc=19]]", "Escape (DC 19)"),
        ("@UUID[Compendium.pf2e.conditionitems.Item.Prone]", "Prone"),
        ("@UUID[Compendium.pf2e.spells-srd.Item.a1B2c3D4e5F6g7H8]", "(see its entry)"),
        ("<p>@UUID[Compendium.pf2e.bestiary-effects.Item.Effect: Ringing]</p>", ""),
        ("<p>@Localize[PF2E.NPC.Abilities.Glossary.Grab]</p>", ""),
        ("<p><strong>Trigger</strong> A bell</p><ul><li>Rings</li></ul>", "Trigger: A bell\n- Rings"),
        ("<table><tr><td>1</td><td>Salt &amp; ash</td></tr></table>", "1 | Salt & ash"),
    ],
)
def test_markup_becomes_words(markup, text):
    assert readable_text(markup, 5) == text
