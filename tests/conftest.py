from importlib.util import find_spec
from pathlib import Path

import pytest
import spacy
from spacy.training import Example

from spacy_anaphora import add_pipes
from spacy_anaphora.corpora.docs import record_to_doc
from spacy_anaphora.corpora.formats import read_corpus
from spacy_anaphora.corpora.report import Report

ROOT = Path(__file__).parent.parent


def pytest_runtest_setup(item):
    if item.get_closest_marker("transformer") and not find_spec("peft"):
        pytest.skip("needs the transformer extra: run `make test-transformer`")


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def english():
    """Shared: a test that changes it must load its own. `fast`, since its weights do not change."""
    return add_pipes(spacy.load("en_core_web_sm"), "fast")


@pytest.fixture(scope="session")
def portuguese():
    return add_pipes(spacy.load("pt_core_news_md"), "fast")


@pytest.fixture(scope="session")
def spanish():
    return add_pipes(spacy.load("es_core_news_md"), "fast")


@pytest.fixture(scope="session")
def parse(english):
    """English text through the base pipeline alone."""
    return lambda text: english(text, disable=english.pipe_names[-4:])


@pytest.fixture(scope="session")
def sample():
    return list(read_corpus(ROOT / "assets/sample/train.jsonl", lang="en", report=Report()))


@pytest.fixture
def examples(english, parse, sample):
    """The sample corpus, parsed, beside its gold annotation."""
    return [Example(parse(record.text), record_to_doc(record, english)) for record in sample]


@pytest.fixture(scope="session")
def summary():
    """Everything that a Doc's annotation says, as comparable plain data."""

    def place(mention):
        return mention.start_char, mention.end_char

    return lambda doc: (
        [
            (m.text, *place(m), m.kind, m.is_anaphor, m.head.idx, [*map(place, m.members)])
            for m in doc._.anaphora_mentions
        ],
        [
            (place(link.anaphor), [*map(place, link.antecedents)], link.relation, link.probability)
            for link in doc._.anaphora_links
        ],
        [([*map(place, c.mentions)], place(c.main)) for c in doc._.anaphora_clusters],
    )


@pytest.fixture(scope="session")
def clusters():
    return lambda doc: [[m.text for m in c.mentions] for c in doc._.anaphora_clusters]
