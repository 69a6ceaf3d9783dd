"""Small documents in the shapes that Foundry and Pathbuilder write."""


def hazard(name="Bell Trap", details="", hp=40, hardness=10, ac=20, items=(), kind="hazard", **attributes):
    numbers = {"ac": {"value": ac}, "hardness": hardness, "hp": {"max": hp, "value": hp, "details": details}}
    details = {"level": {"value": 3}, "description": "<p>A brass bell swings down.</p>"}
    system = {"attributes": numbers | attributes, "details": details}
    return {"name": name, "type": kind, "items": list(items), "system": system}


def npc(name="Toll Keeper", traits=(), ac_details="", **fields):
    actor = hazard(name, kind="npc", **{"hardness": None} | fields)
    actor["system"]["attributes"]["ac"]["details"] = ac_details
    actor["system"]["traits"] = {"value": list(traits)}
    return actor


def item(kind, name, text="", **system):
    return {"name": name, "type": kind, "system": {"description": {"value": text}} | system}


def ability(name="Oilskin", **rule):
    return item("action", name, rules=[rule])


def shield(
    name="Kettle Lid", hardness=3, hp=12, now=None, rune=0, material=(None, None), own=False, **system
):
    made = {"material": {"type": material[0], "grade": material[1]}, "runes": {"reinforcing": rune}}
    numbers = {"acBonus": 2, "hardness": hardness, "hp": {"max": hp, "value": hp if now is None else now}}
    return item("shield", name, **numbers | made | {"specific": made if own else None} | system)


def armor(name="Boiler Plate", group="plate", category="heavy", material=(None, None), **system):
    fields = {"acBonus": 5, "group": group, "category": category, "hardness": 0, "hp": {"max": 0, "value": 0}}
    return item("armor", name, **fields | {"material": {"type": material[0], "grade": material[1]}} | system)


def character(*more):
    items = [
        item(
            "ancestry", "Hillfolk", hp=10, boosts={"0": {"value": ["con"]}}, flaws={"0": {"value": ["cha"]}}
        ),
        item("background", "Cooper", boosts={"0": {"value": ["con", "dex"], "selected": "dex"}}),
        item("class", "Warden", hp=8, defenses={"heavy": 1, "unarmored": 1}, keyAbility={"value": ["str"]}),
        *more,
    ]
    system = {
        "attributes": {"hp": {"value": 9}},
        "details": {"level": {"value": 4}},
        "build": {"attributes": {"boosts": {"1": ["con", "dex"], "5": ["con", "dex"]}}},
    }
    return {"name": "Scout", "type": "character", "items": items, "system": system}


def pathbuilder(*gear, **fields):
    build = {
        "name": "Warden",
        "level": 5,
        "abilities": {"con": 15},
        "attributes": {"ancestryhp": 8, "classhp": 10, "bonushp": 2, "bonushpPerLevel": 1},
        "acTotal": {"acTotal": 23, "acItemBonus": 4},
        "armor": [{"qty": 1, "worn": True, "mat": None, "runes": []} | row for row in gear],
    }
    return {"success": True, "build": build | fields}
