"""The errors that bad input raises. Each message names the cause and what to do."""


class AnaphoraError(ValueError):
    """A pipeline, Doc, corpus or weights file that cannot be used as it is."""
