"""CoNLL-like files that agree with the shared task only in having their chains last."""

import pytest

from spacy_anaphora.corpora.formats import read_corpus
from spacy_anaphora.corpora.report import Report
from spacy_anaphora.errors import AnaphoraError

WORDS = "Ivo sold his van . It had rusted .".split()
TAGS = "N V P N . P V V .".split()
CHAINS = "(0) - (1|(0) 1) - (1) - - -".split()
NUMBERS = [1, 2, 3, 4, 5, 1, 2, 3, 4]


def layout(row, chains=CHAINS):
    lines = [
        row.format(w=word, t=tag, c=chain, n=n, i=i, s=int(i > 4), l=word.lower()[:1])
        for i, (word, tag, chain, n) in enumerate(zip(WORDS, TAGS, chains, NUMBERS, strict=True))
    ]
    rows = "\n".join([*lines[:5], "", *lines[5:]]).replace(" ", "\t")
    return f"#begin document (van); part 0\n{rows}\n#end document\n"


@pytest.fixture
def read(tmp_path):
    def read(content, format=None):
        path = tmp_path / "sample.conll"
        path.write_text(content, "utf8")
        (record,) = read_corpus(path, lang="en", format=format, report=Report(strict=True))
        return record, [[record.text[a:b] for a, b in cluster] for cluster in record.clusters]

    return read


@pytest.mark.parametrize(
    "row",
    [
        "{w} {c}",
        "{w} {t} {c}",
        "{w} Ann (P{i}*) {c}",
        "{w} {t} {n} {t} * {c}",
        "{w} {t} {n} {t} {l} - - {c}",
        "Ann {w} {c}",
        "{t} {w} {c}",
        "t{i} {w} {c}",
        "{n} {w} {t} {c}",
        "van {n} {w} {c}",
        "van {s} {w} {c}",
        "van 0 {w} {c}",
        "{n} {w} {l} {t} _ {c}",
        "van {n} {w} {t} * {c}",
    ],
)
def test_the_words_are_found_in_any_column(row, read):
    record, clusters = read(layout(row))
    assert (record.id, record.text) == ("van", "Ivo sold his van. It had rusted.")
    assert clusters == [["Ivo", "his"], ["his van", "It"]]
    assert record.sentences == ((0, 17), (18, 32))


def test_two_columns_that_could_be_the_words_are_refused(read):
    with pytest.raises(AnaphoraError, match=r"words could be column 1 .* or column 2 \('Ivo sold"):
        read(layout("{l} {w} {c}"))


@pytest.mark.parametrize("cell", ["(1_(0)", "(0)_(1", "(1,(0)", "(0);(1", "(1(0)", "(1|(0*)"])
def test_brackets_may_be_separated_or_starred(cell, read):
    _, clusters = read(layout("{w} {c}", [*CHAINS[:2], cell, *CHAINS[3:]]))
    assert clusters == [["Ivo", "his"], ["his van", "It"]]


def test_a_first_word_with_a_hash_is_no_comment(read):
    record, clusters = read("# a remark\n#vans\t(1)\nlove\t-\nit\t(1)\n")
    assert (record.text, clusters) == ("#vans love it", [["#vans", "it"]])


def test_a_title_with_a_long_gap(read):
    record, _ = read(f"#begin document (van){' ' * 200_000}x\nvans\t(1)\n#end document\n")
    assert record.text == "vans"


MULTIWORD = """\
#begin document (rua); part 000
1-2 Na _ _ _ _
1 Em _ _ _ _
2 a _ _ _ (1
3 rua _ _ _ 1)
4 chove _ _ _ _

1-2 Evita-a _ _ _ _
1 Evita _ _ _ _
2 a _ _ _ (1)
#end document
"""


@pytest.mark.parametrize("format", [None, "conll2012"])
def test_range_lines_spell_their_words(format, read):
    record, clusters = read(MULTIWORD, format)
    assert (record.id, record.text) == ("rua", "Na rua chove Evita-a")
    assert (clusters, len(record.sentences)) == ([["a rua", "a"]], 2)
    with pytest.raises(AnaphoraError, match="line 2: the token 1-2 has chains"):
        read(MULTIWORD.replace("Na _ _ _ _", "Na _ _ _ (2)"), format)
