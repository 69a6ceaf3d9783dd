VERBS = {"hit": "attack"}
