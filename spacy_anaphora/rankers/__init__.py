"""Antecedent models: each scores the candidates of every anaphor."""
