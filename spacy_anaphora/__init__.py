"""Anaphora and coreference resolution for spaCy."""
