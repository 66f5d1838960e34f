"""Measures of how well two annotations of a text agree."""
