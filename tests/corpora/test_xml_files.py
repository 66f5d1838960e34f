import pytest

from spacy_anaphora.corpora import xml_files
from spacy_anaphora.corpora.report import Report
from spacy_anaphora.errors import AnaphoraError

TENFOLD = "".join(f"<!ENTITY e{n + 1} '{f'&e{n};' * 10}'>" for n in range(9))


@pytest.fixture
def parse(tmp_path):
    def parse(content, encoding="utf8"):
        (tmp_path / "a.xml").write_bytes(content.encode(encoding))
        return xml_files.parse(tmp_path / "a.xml", root="a", report=Report())

    return parse


def test_elements_know_their_line_and_lose_their_prefix(parse):
    root = parse('\n\n<?xml version="1.0"?>\r\n<a xmlns:n="n">\r\n<n:b c="&lt;">x&#233;</n:b></a>')
    child = root.child("b")
    assert (child.line, child.attributes, child.text) == (5, {"c": "<"}, "xé")


@pytest.mark.parametrize(
    ("declared", "actual", "text"),
    [
        ("ISO-8859-1", "utf8", "“ação”"),
        ("ISO-8859-1", "cp1252", "“ação”"),
        ("UTF-8", "cp1252", "“ação”"),
        ("UTF-8", "utf-16", "“ação”"),
        ("UTF-8", "utf-8-sig", "“ação”"),
        ("ISO-8859-2", "iso8859-2", "řeč"),
    ],
)
def test_encodings(parse, declared, actual, text):
    assert parse(f'<?xml version="1.0" encoding="{declared}"?><a>{text}</a>', actual).text == text


def test_a_dtd_is_not_read(parse, tmp_path):
    (tmp_path / "a.dtd").write_text('<!ATTLIST a b CDATA "default">')
    assert parse(f'<!DOCTYPE a SYSTEM "{tmp_path}/a.dtd"><a><!-- &b; --></a>').attributes == {}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('<!DOCTYPE a SYSTEM "a.dtd">\n<a>&b;</a>', "line 2: .*Entity 'b' not defined"),
        ('<!DOCTYPE a SYSTEM "a.dtd">\n<a c="&b;"/>', "line 2: .*Entity 'b' not defined"),
        ("<a>\n&b;</a>", "line 2: broken XML: Entity 'b' not defined"),
        ("<a>\n<b>\n</a>", "line 3: broken XML: .*mismatch"),
        ("<a>" * 100_000, "depth in document: 25"),
        (f"<!DOCTYPE a [<!ENTITY e0 'x'>{TENFOLD}]><a>&e9;</a>", "broken XML: .*entity"),
        ('<?xml version="1.0" encoding="runes"?><a/>', "Unsupported encoding.* runes"),
        ("<b/>", "expected <a>"),
        ("", "empty"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals(parse, content, message):
    with pytest.raises(AnaphoraError, match=message):
        parse(content)


def test_an_entity_is_read_from_the_file_itself_and_from_no_other(parse, tmp_path):
    assert parse('<!DOCTYPE a [<!ENTITY b "x">]><a>&b;y</a>').text == "xy"
    (tmp_path / "b.txt").write_text("x")
    with pytest.raises(AnaphoraError, match="Entity 'b' not defined"):
        parse(f'<!DOCTYPE a [<!ENTITY b SYSTEM "{tmp_path / "b.txt"}">]><a>&b;</a>')


def test_deep_nesting(parse):
    assert len(parse("<a>" * 100 + "</a>" * 100).find_all("a")) == 99


def test_too_many_elements(parse, monkeypatch):
    monkeypatch.setattr(xml_files, "MAX_ELEMENTS", 3)
    with pytest.raises(AnaphoraError, match=r"at most .* 3 elements"):
        parse("<a><b/><b/><b/></a>")


def test_too_large(tmp_path):
    with (tmp_path / "a.xml").open("wb") as file:
        file.truncate(xml_files.MAX_BYTES + 1)
    with pytest.raises(AnaphoraError, match="at most 64 MiB"):
        xml_files.parse(tmp_path / "a.xml", root="a", report=Report())


def test_root_tag():
    assert xml_files.root_tag('<?xml version="1.0"?><!-- <b> --><!DOCTYPE c><a x="1"') == "a"
    assert xml_files.root_tag("words <a>") is None
