"""A folder for each system: one way, mostly a published one, to resolve anaphors.

Each folder has a `registered.py`, with the functions that a config can name and its `PRESETS`.
spaCy imports those in every program, so a registered function imports its code when it is called.
Systems do not import each other. One that builds on another names it as a user's config would.
"""
