import pytest
import spacy

from spacy_anaphora import add_pipes


@pytest.fixture(scope="session")
def english():
    """The model is only a vehicle here, so it is the quick one, which does not change."""
    return add_pipes(spacy.load("en_core_web_sm"), "fast")


@pytest.fixture
def loaded(english, monkeypatch):
    """Commands take the shared English pipeline, which spares each test a load."""
    monkeypatch.setattr("spacy_anaphora.cli.loading.load_resolver", lambda *_: english)
