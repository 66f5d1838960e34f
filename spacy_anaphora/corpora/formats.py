"""The table of formats, their detection, and reading and writing whole corpora.

A format is a module with some of these functions, and a row in `FORMATS`:

`recognise(path, head) -> bool`
    Whether this file is a document's main file (brat's .ann, not its .txt). `head` is its first
    64 KiB as text. It never raises, whatever the file holds.
`read(path, *, lang, report) -> Iterator[Record]`
    The documents of one main file; the reader finds the files that go with it. It decodes with
    `text_files`, collects with `RecordBuilder`, tells `report` what it leaves out, and raises
    `broken(path, line, cause)` where it cannot go on.
`write(records, *, lang, report) -> str | bytes`
    For a format that holds a corpus in one file: the content of that file.
`write_files(record, *, lang, report) -> dict[str, str | bytes]`
    For a format with files for each document: their contents by ending, as
    `{".txt": ..., ".ann": ...}`.

Writers touch no file. They report a loss with the record's id in place of a path.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from ..document.record import Record
from ..errors import AnaphoraError
from ..files import write_atomically
from . import ancora, corref_pt, docbin, e2e, gap, jsonl, wino
from .builder import quote
from .companions import file_stem, write_documents
from .conll import conll2012, corefud, corefud_writer, semeval
from .mmax import mmax1, mmax2
from .report import Report, broken
from .standoff import brat, glozz, label_studio, litbank_tsv, webanno
from .text_files import decode_head

_HEAD_BYTES = 1 << 16
_KEEP_ZEROS = ("spacy", "jsonl", "corefud")


@dataclass(frozen=True)
class Format:
    """`endings` choose the format of an output, and of an input whose content does not.

    `companions` are the endings of the other files of a document, which a folder may hold
    without their being reported as skipped.
    """

    name: str
    endings: tuple[str, ...]
    recognise: Callable[[Path, str], bool]
    read: Callable[..., Iterator[Record]]
    write: Callable[..., str | bytes] | None = None
    write_files: Callable[..., Mapping[str, str | bytes]] | None = None
    companions: tuple[str, ...] = ()


# Where two formats recognise a file, the earlier takes it.
FORMATS = {
    format.name: format
    for format in (
        Format("spacy", (".spacy",), docbin.recognise, docbin.read, docbin.write),
        Format("e2e", (".jsonlines",), e2e.recognise, e2e.read),
        Format("jsonl", (".jsonl",), jsonl.recognise, jsonl.read, jsonl.write),
        Format("label-studio", (), label_studio.recognise, label_studio.read),
        Format("webanno", (), webanno.recognise, webanno.read),
        Format("corefud", (".conllu",), corefud.recognise, corefud.read, corefud_writer.write),
        Format("semeval", (), semeval.recognise, semeval.read),
        Format(
            "conll2012", (".conll", "_conll"), conll2012.recognise, conll2012.read, conll2012.write
        ),
        Format("gap", (), gap.recognise, gap.read),
        Format("winobias", (), wino.recognise_winobias, wino.read_winobias),
        Format("winogender", (), wino.recognise_winogender, wino.read_winogender),
        Format(
            "brat",
            (".ann",),
            brat.recognise,
            brat.read,
            write_files=brat.write_files,
            companions=(".txt", ".conf"),
        ),
        Format("litbank-tsv", (), litbank_tsv.recognise, litbank_tsv.read, companions=(".txt",)),
        Format(
            "glozz",
            (".aa",),
            glozz.recognise,
            glozz.read,
            write_files=glozz.write_files,
            companions=(".ac", ".aam", ".as"),
        ),
        Format("mmax", (".anno",), mmax1.recognise, mmax1.read, companions=mmax1.COMPANIONS),
        Format("mmax2", (".mmax",), mmax2.recognise, mmax2.read, companions=mmax1.COMPANIONS),
        Format("ancora", (), ancora.recognise, ancora.read),
        Format("corref-pt", (), corref_pt.recognise, corref_pt.read, companions=(".txt",)),
    )
}
WRITABLE = [format for format in FORMATS.values() if format.write or format.write_files]


def read_corpus(
    path: Path, *, lang: str, format: str | None = None, report: Report
) -> Iterator[Record]:
    """The documents of a file, or of all files under a folder in the order of their names."""
    chosen, files = find_files(path, format=format, report=report)
    for file in files:
        empty = True
        for record in chosen.read(file, lang=lang, report=report):
            empty = False
            yield record
        if empty:
            report.note("file without documents", file)


def find_files(
    path: Path, *, format: str | None = None, report: Report
) -> tuple[Format, list[Path]]:
    """The format of a file or folder, and the main files of its documents."""
    wanted = None if format is None else _named(format)
    if not path.exists():
        raise broken(path, None, "no such file or folder.")
    if not path.is_dir():
        chosen = wanted or detect_format(path)
        if chosen is None:
            raise broken(path, None, f"the format was not recognised. Name one of: {_names()}.")
        return chosen, [path]
    found = {file: detect_format(file) for file in visible_files(path)}
    chosen = wanted or _only_format(path, found)
    files = [file for file, its in found.items() if its is chosen]
    if wanted and not files:
        # The user may be overriding a wrong guess, or reading files that nothing recognises.
        files = [file for file in found if file.name.lower().endswith(wanted.endings)]
    if not files:
        raise broken(path, None, f"no file in this folder was recognised as {chosen.name}.")
    for file in sorted(found.keys() - files):
        if not file.name.lower().endswith(chosen.companions):
            report.note("skipped file", file, None, f"not {chosen.name}")
    return chosen, files


def detect_format(path: Path) -> Format | None:
    """By content and, failing that, by ending: the reader then says what is wrong with it."""
    with path.open("rb") as file:
        head = decode_head(file.read(_HEAD_BYTES))
    matches = (format for format in FORMATS.values() if format.recognise(path, head))
    return next(matches, None) or _by_ending(path)


def output_format(path: Path, format: str | None = None) -> Format:
    """The format that is named, or else that of the ending. It must be one that we can write."""
    chosen = _by_ending(path) if format is None else _named(format)
    if chosen is not None and chosen in WRITABLE:
        return chosen
    choices = ", ".join(f"{f.name} ({f.endings[0]})" for f in WRITABLE)
    cause = f"{chosen.name} can only be read" if chosen else "its ending names no format"
    raise broken(path, None, f"{cause}. These can be written: {choices}.")


def write_corpus(
    records: Iterable[Record],
    path: Path,
    *,
    lang: str,
    format: str | None = None,
    inputs: Iterable[Path] = (),
    report: Report,
) -> None:
    """Write a corpus. Nothing is written unless every record could be converted.

    A format with files for each document takes a folder, or for one document its main file. It
    replaces none of the files in `inputs`.
    """
    chosen = output_format(path, format)
    if chosen.name not in _KEEP_ZEROS:
        records = list(records)
        for record in records:
            for zero in record.zeros:
                report.add("dropped subject", record.id, None, quote(record.text, zero.verb))
    if chosen.write is not None:
        if path.is_dir():
            cause = f"this is a folder, and {chosen.name} is written as one file. Name that file."
            raise broken(path, None, cause)
        write_atomically(path, chosen.write(records, lang=lang, report=report))
        return
    assert chosen.write_files is not None
    records = list(records)
    if _by_ending(path) is chosen and len(records) == 1:
        folder, stems = path.parent, [path.stem]
    else:
        taken: dict[str, int] = {}
        folder, stems = path, [file_stem(record.id, taken) for record in records]
    documents = {
        stem: chosen.write_files(record, lang=lang, report=report)
        for stem, record in zip(stems, records, strict=True)
    }
    write_documents(folder, documents, main=chosen.endings[0], named=path, inputs=inputs)


def protect_corpus(source: Path, output: Path, *, format: str | None = None) -> None:
    """Refuse an output that would replace one of the files that a corpus is read from."""
    if not output.is_file() or not source.exists():
        return
    chosen, files = find_files(source, format=format, report=Report())
    folder = source if source.is_dir() else source.parent
    is_companion = output.resolve().is_relative_to(folder.resolve()) and (
        output.name.lower().endswith(chosen.companions)
        and (source.is_dir() or output.name.split(".")[0] == source.name.split(".")[0])
    )
    if is_companion or any(map(output.samefile, files)):
        raise broken(output, None, "this is the input too. Give another name for the output.")


def visible_files(folder: Path) -> list[Path]:
    """All files under a folder, by name, but for hidden ones and those in hidden folders."""
    return sorted(
        file
        for file in folder.rglob("*")
        if file.is_file() and not any(p.startswith(".") for p in file.relative_to(folder).parts)
    )


def _only_format(folder: Path, found: dict[Path, Format | None]) -> Format:
    examples = {format.name: file for file, format in reversed(found.items()) if format}
    if not examples:
        raise broken(folder, None, f"no file in this folder is in a known format: {_names()}.")
    if len(examples) > 1:
        listing = ", ".join(f"{name} ({file})" for name, file in sorted(examples.items()))
        cause = f"this folder mixes formats: {listing}. Name the format, or give a subfolder."
        raise broken(folder, None, cause)
    return FORMATS[next(iter(examples))]


def _by_ending(path: Path) -> Format | None:
    return next((f for f in FORMATS.values() if path.name.lower().endswith(f.endings)), None)


def _named(name: str) -> Format:
    if name not in FORMATS:
        raise AnaphoraError(f"There is no format {name!r}. The formats are: {_names()}.")
    return FORMATS[name]


def _names() -> str:
    return ", ".join(sorted(FORMATS))
