import pytest


@pytest.fixture
def loaded(english, monkeypatch):
    """Commands take the shared English pipeline, which spares each test a load."""
    monkeypatch.setattr("spacy_anaphora.cli.loading.load_resolver", lambda *_: english)
