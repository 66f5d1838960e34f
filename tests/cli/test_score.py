import json

import pytest
from typer.testing import CliRunner

from spacy_anaphora.cli import app
from spacy_anaphora.errors import AnaphoraError

WORDS = ["a", "b", "c", "d", "e", "f", "g", "h", "i"]
KEY, RESPONSE = "1112222--", "1122-3333"


def conll(path, *documents):
    """A document is a string with the chain of each word."""
    lines = []
    for number, chains in enumerate(documents):
        lines.append(f"#begin document (d{number}); part 000")
        for i, (word, chain) in enumerate(zip(WORDS, chains, strict=True)):
            lines.append(f"d{number}\t0\t{i}\t{word}\t{chain if chain == '-' else f'({chain})'}")
        lines.append("#end document")
    path.write_text("\n".join(lines), encoding="utf8")
    return path


def score(*arguments):
    result = CliRunner().invoke(app, ["score", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_json_alone_is_on_standard_output(tmp_path):
    key, response = conll(tmp_path / "k", KEY), conll(tmp_path / "r", "112253333")
    done = CliRunner().invoke(app, ["score", str(key), str(response), "--json"])
    output = json.loads(done.stdout)
    for name in ("muc", "b3", "ceaf_m", "ceaf_e", "blanc", "lea", "mentions"):
        assert output[name].keys() == {"p", "r", "f"}
    mean = sum(output[name]["f"] for name in ("muc", "b3", "ceaf_e")) / 3
    assert output["conll"] == pytest.approx(mean)
    assert "has singletons" in done.stderr


def test_the_table_names_its_settings(tmp_path):
    key, response = conll(tmp_path / "k", KEY), conll(tmp_path / "r", "112253333")
    lines = [line.split() for line in score(key, response, "--no-singletons").splitlines()]
    assert " ".join(lines[0]) == "Documents: 1; exact match, without singletons"
    assert ["B3", "50.00", "41.67", "45.45"] in lines
    assert ["CoNLL", "45.82"] in lines


def test_formats_and_tokens_may_differ(tmp_path):
    rows = [("ab", "(e1-x-1)"), ("c", "(e1-x-1)"), ("defghi", "(e2-x-1)")]
    key = tmp_path / "key.conllu"
    key.write_text(
        "".join(
            "\t".join([str(i), form, *"_______", f"Entity={entity}\n"])
            for i, (form, entity) in enumerate(rows, 1)
        ),
        encoding="utf8",
    )
    response = conll(tmp_path / "r", "1-1----2-")
    assert json.loads(score(key, response, "--json"))["muc"]["f"] == 0
    assert json.loads(score(key, response, "--json", "--match", "head"))["conll"] == 1


def test_documents_intervals_and_a_paired_test(tmp_path):
    key = conll(tmp_path / "k", KEY, KEY)
    response = conll(tmp_path / "r", KEY, RESPONSE)
    arguments = key, response, "--per-document", "--intervals", "--against", key, "--samples", 100
    output = json.loads(score(*arguments, "--json"))
    assert [(each["id"], each["muc"]["r"]) for each in output["per_document"]] == [
        ("d0", 1),
        ("d1", 0.4),
    ]
    assert output["intervals"]["muc"] == pytest.approx([0.4, 1])
    assert output["against"]["muc"]["difference"] == pytest.approx(-0.3)
    lines = [" ".join(line.split()) for line in score(*arguments).splitlines()]
    assert "MUC 70.00 70.00 70.00 40.00 to 100.00" in lines
    assert "MUC 70.00 100.00 -30.00 -60.00 to 0.00 1" in lines
    assert any(line.startswith("d1 40.00 45.45") for line in lines)


def test_strict_refuses_what_would_only_be_reported(tmp_path):
    key, response = conll(tmp_path / "k", KEY), conll(tmp_path / "r", KEY)
    response.write_text(key.read_text().replace("(2)", "(2)|(9)", 1))
    assert "duplicate mention" in CliRunner().invoke(app, ["score", str(key), str(response)]).output
    with pytest.raises(AnaphoraError, match="line 5: duplicate mention"):
        score(key, response, "--strict")


def test_a_missing_document_is_an_error(tmp_path):
    with pytest.raises(AnaphoraError, match=r"Only in .*k: 'd1'"):
        score(conll(tmp_path / "k", KEY, KEY), conll(tmp_path / "r", KEY))
