"""The errors that bad input raises. Each message names the cause and what to do."""


class AnaphoraError(ValueError):
    """A pipeline, Doc, corpus or weights file that cannot be used as it is."""


def check_not_negative(owner: str, **settings: int) -> None:
    for name, value in settings.items():
        if value < 0:
            raise AnaphoraError(f"The {owner}'s `{name}` is {value}; it must be 0 or more.")
