import re
import zlib
from pathlib import Path

import pytest

from spacy_anaphora.errors import AnaphoraError
from spacy_anaphora.training.public_corpora.passages import parse_ranges
from spacy_anaphora.training.public_corpora.portuguese_labels import LABELS, join_labels
from spacy_anaphora.training.public_corpora.portuguese_texts import read_passages

TEXT = "Quando saiu, Inês riu. Trazia-o. Não o sei, juro. Vive-se."
FILLER = " ".join(["palavra"] * 60)


@pytest.fixture
def folder(tmp_path):
    entities = "7+4:3 13+4 23+6:3|30+1|39+3:1 44+4:1"
    row = ["g/d/0", f"{zlib.crc32(TEXT.encode()):08x}", entities, "37+1", "55+2", "18+3 50+4"]
    (tmp_path / "g.tsv").write_text("\t".join(row) + "\n", encoding="utf8")
    return tmp_path


def test_labels_become_clusters_and_dropped_subjects(folder):
    (record,) = join_labels(folder, {"g/d/0": TEXT})

    def words(place):
        return place and TEXT[slice(*place)]

    assert [[words(m) for m in c] for c in record.clusters] == [["Inês"], ["o"], ["o"], ["se"]]
    assert [(words(z.verb), words(z.antecedent), z.person) for z in record.zeros] == [
        ("saiu", "Inês", 3),
        ("Trazia", "Inês", 3),
        ("sei", None, 1),
        ("juro", "sei", 1),
    ]
    assert [words(verb) for verb in record.other_verbs] == ["riu", "Vive"]
    assert record.coverage == "entities"


@pytest.mark.parametrize("passages", [{}, {"g/d/0": TEXT + " "}])
def test_a_missing_or_changed_passage_is_refused(folder, passages):
    with pytest.raises(AnaphoraError, match="g/d/0"):
        list(join_labels(folder, passages))


@pytest.mark.parametrize(
    ("genre", "file", "content", "start"),
    [
        ("machado", "machado/contos/a.txt", "\x97 Ele\nveio.\n\n{}", "— Ele veio.\n\n"),
        ("novels", "eltec/level1/a.xml", "<p>Capa</p><body><p>Veio.</p><p>{}</p>", "Veio.\n\n"),
        ("parliament", "parlamento/t/txt/12/a.txt", "Eu\nvim.\nAplausos.\n{}", "Eu vim.\n"),
        ("wikipedia", "wikipedia/a.txt", "Diz `` sim '' . Imagem : x|y . {}", "Diz “sim”. "),
    ],
)
def test_passages_are_plain_text(tmp_path, genre, file, content, start):
    path = tmp_path / "text-pt" / file
    path.parent.mkdir(parents=True)
    path.write_text(content.format(FILLER), encoding="utf8")
    assert read_passages(tmp_path, genre) == {f"{genre}/a/0": start + FILLER}


def test_the_shipped_labels_give_each_place_one_role():
    files = list((Path(__file__).parents[2] / LABELS).glob("*.tsv"))
    assert files
    for row in (row for file in files for row in file.read_text(encoding="utf8").splitlines()):
        name, _, labels = row.split("\t", 2)
        assert re.fullmatch(r"(\d+\+\d+(:[123])?|[ |\t])*", labels), name
        places = parse_ranges(labels)
        assert len(set(places)) == len(places), name
