"""A module per family of systems, with its registered functions and its `PRESETS`.

spaCy imports these in every program, so a registered function imports its code when it is called.
"""
