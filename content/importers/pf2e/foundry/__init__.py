"""Readers for the documents of Foundry VTT's pf2e system."""
