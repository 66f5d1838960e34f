import gc

import pytest
from udapi.core.document import Document
from udtools.validator import Validator


@pytest.fixture(scope="session")
def ud_errors():
    """What the validator of Universal Dependencies says of a file, coreference included."""
    validator = Validator(lang="en", level=5, check_coref=True, output=None)

    def errors(path):
        state = validator.validate_files([str(path)])
        found = [each for each in state.error_tracker if each.is_error()]
        assert state.passed() == (not found)
        return [f"{each.testid}: {each.message}" for each in found]

    return errors


@pytest.fixture(scope="session")
def udapi_entities():
    def entities(path):
        gc.disable()  # or Udapi collects after every file, which is slow beside spaCy
        try:
            return Document(str(path)).coref_entities
        finally:
            gc.enable()

    return entities
