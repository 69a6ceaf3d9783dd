"""The module of each verb that These Lucky Stars adds, in the order that help lists them."""

VERBS = {
    "hit": "attack",
    "attack": "attack",
    "shatter": "attack",
    "wound": "attack",
    "raise": "equipment",
    "lower": "equipment",
    "break": "attack",
    "use": "equipment",
    "repair": "repair",
    "heal": "repair",
    "reset": "repair",
    "odds": "odds",
}
