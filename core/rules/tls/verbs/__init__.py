"""The verbs that These Lucky Stars adds."""
