import pytest

from spacy_anaphora.corpora import xml_files
from spacy_anaphora.corpora.report import Report
from spacy_anaphora.errors import AnaphoraError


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
    assert parse('<!DOCTYPE a SYSTEM "a.dtd"><a><!-- &b; --></a>').attributes == {}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('<!DOCTYPE a [<!ENTITY b SYSTEM "b.txt">]><a>&b;</a>', "line 1: declarations inside"),
        ('<!DOCTYPE a [<!ENTITY b "x"><!ENTITY c "&b;&b;">]><a>&c;</a>', "declarations inside"),
        ('<!DOCTYPE a SYSTEM "a.dtd">\n<a>&b;</a>', "line 2: the entity &b;"),
        ('<!DOCTYPE a SYSTEM "a.dtd">\n<a c="&b;"/>', "line 2: the entity &b;"),
        ("<a>\n&b;</a>", "line 2: broken XML: undefined entity"),
        ("<a>\n<b>\n</a>", "line 3: broken XML: mismatched tag"),
        ("<a>" * 100_000, "nested at most 100 deep"),
        ('<?xml version="1.0" encoding="runes"?><a/>', "cannot be read as runes"),
        ("<b/>", "expected <a>"),
        ("", "no element found"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals(parse, content, message):
    with pytest.raises(AnaphoraError, match=message):
        parse(content)


def test_the_deepest_nesting_allowed(parse):
    assert len(parse("<a>" * 100 + "</a>" * 100).find_all("a")) == 99


def test_too_many_elements(parse, monkeypatch):
    monkeypatch.setattr(xml_files, "MAX_ELEMENTS", 3)
    with pytest.raises(AnaphoraError, match="at most 3 elements"):
        parse("<a><b/><b/><b/></a>")


def test_too_large(tmp_path):
    with (tmp_path / "a.xml").open("wb") as file:
        file.truncate(xml_files.MAX_BYTES + 1)
    with pytest.raises(AnaphoraError, match="at most 64 MiB"):
        xml_files.parse(tmp_path / "a.xml", root="a", report=Report())


def test_root_tag():
    assert xml_files.root_tag('<?xml version="1.0"?><!-- <b> --><!DOCTYPE c><a x="1"') == "a"
    assert xml_files.root_tag("words <a>") is None
