"""Damage small input files at random, and read them: python scripts/fuzz.py SECONDS [SEED]

A reader may give records or raise AnaphoraError, and records that were written must be read back.
Anything else, or a case that takes over five seconds of processor time, is a finding: its files are
kept under build/fuzz, and the exit status is 1. Ctrl-C ends it early. It needs a Unix.
"""

import gzip
import json
import pickle
import random
import re
import resource
import shutil
import signal
import sys
import time
import traceback
import zlib
from collections import Counter
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NoReturn

from spacy_anaphora import AnaphoraError
from spacy_anaphora.cli.inputs import Reader, Text
from spacy_anaphora.cli.limits import MAX_PUNCTUATION, punctuation_fault
from spacy_anaphora.cli.outputs import encode_table
from spacy_anaphora.corpora.conll.responses import keeps_source, write_response
from spacy_anaphora.corpora.formats import FORMATS, WRITABLE, find_files, read_corpus, write_corpus
from spacy_anaphora.corpora.json_files import dump_line
from spacy_anaphora.corpora.report import Report
from spacy_anaphora.document.cleaning import clean_text
from spacy_anaphora.document.record import Record
from spacy_anaphora.files import plain_cell
from spacy_anaphora.pipeline.evaluation.annotation_files import score_files

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "tests/fixtures/annotated"
TEXTS = ROOT / "tests/fixtures/texts"
FINDINGS = ROOT / "build/fuzz"
CASE_SECONDS, MEMORY = 5, 4 << 30
LARGEST = 500_000
"""How many bytes one change may add. More would be slow for its size alone."""

# What means something to one of the formats, or to Python.
PIECES = [
    *"""0 1 -1 2 99 1-2 2-1 1.1 0.1 1e999 NaN null true [] {} [[]] "" ( ) (1 1) (1) [ ] [1] [1/2]
    _ - * | , ; : . .. = # \\ / " ' < > & -> ² ٣ İ é 😀 \\ud800 \\u0000 &#0; <a/> $
    SpaceAfter=No SpacesAfter=\\n SpacesBefore=x |SplitAnte=e1<e2,e2<e1 1:ref
    text "text" "text": "id" "data" "columns" { } "" ` ``` ** ![ ]( ~~~ --- <!-- </p> <pre> <script>
    &#x110000; &#xd800; &shy; &nbsp; XQA ß ŉ""".split(),
    *("", " ", "\t", "\n", "\r", "\n\n", "\0", "\ufeff", "\xa0", "\u2028", "\u0301", "\x1a"),
    *("\f", "\xad", "\u200b", "\x1f", "\x85", "-\n", "\n> ", "\n    "),
    *("> " * 3000, "*a" * 3000, "<a " * 3000, "[a](" * 3000, '{"a":' * 690, '"' * 3001),
    *("9" * 12, "9" * 5000, "[" * 3000, "(" * 3000, "a" * 20000, " " * 20000),
    *("\n# newdoc\n", "\n#begin document\n", "\n#end document\n"),
]
# A file is cut into lines, cells, values or words.
CUTS = [
    re.compile(pattern)
    for pattern in (
        rb"(\n)",
        rb"([\t\n])",
        rb'("[^"]*"|\[[^\[\]]*\]|\d+)',
        rb"(\W)",
        rb"(<[^<>]*>)",
    )
]


def mutate(data: bytes, draw: random.Random) -> bytes:
    """One change to a byte, or to a part between two separators."""
    if draw.random() < 0.15:
        at = draw.randrange(len(data) + 1)
        return data[:at] + draw.choice([b"", draw.randbytes(1) + data[at + 1 :], data[at + 1 :]])
    parts = draw.choice(CUTS).split(data)
    i, j = draw.randrange(len(parts)), draw.randrange(len(parts))
    piece = draw.choice(PIECES).encode()
    if draw.random() < 0.1:
        is_small = len(piece) * parts.count(parts[i]) < LARGEST
        return b"".join(piece if part == parts[i] and is_small else part for part in parts)
    parts[i] = draw.choice([b"", piece, piece, parts[i] + piece, parts[j], parts[i] + parts[j]])
    return b"".join(parts)


def damage(folder: Path, draw: random.Random) -> None:
    file = draw.choice(sorted(path for path in folder.rglob("*") if path.is_file()))
    is_packed = file.suffix == ".spacy" and draw.random() < 0.9
    data = zlib.decompress(file.read_bytes()) if is_packed else file.read_bytes()
    for _ in range(draw.choice([1, 1, 1, 2, 3, 6])):
        if is_packed:  # msgpack counts its bytes, so only changes in place get past it
            at = draw.randrange(len(data))
            data = data[:at] + draw.randbytes(1) + data[at + 1 :]
        else:
            data = mutate(data, draw)
    file.write_bytes(zlib.compress(data) if is_packed else data)


def exercise(folder: Path, format: str, draw: random.Random) -> bool:
    """Read a folder, and use its records as the commands do. False if it was refused."""
    lang, named = draw.choice(["en", "pt"]), draw.choice([format, format, None])
    try:
        chosen, files = find_files(folder, format=named, report=Report())
        if draw.random() < 0.2:  # as resolve reads them, which makes notices of its errors
            reader = Reader(draw.choice([None, "jsonl", "lines"]))
            for source in reader.find(files, Report()):
                list(reader.read(source))
        records = list(read_corpus(folder, lang=lang, format=chosen.name, report=Report()))
        if draw.random() < 0.1:
            score_files(folder, folder, key_format=named, response_format=named, report=Report())
    except AnaphoraError:
        return False
    if any(punctuation_fault(record.text, MAX_PUNCTUATION) for record in records):
        return False
    if records:
        write_and_read(records, files, chosen.name, lang, draw)
    return True


def write_and_read(
    records: list[Record], files: list[Path], source_format: str, lang: str, draw: random.Random
) -> None:
    format = draw.choice(WRITABLE).name
    with TemporaryDirectory() as scratch:
        path = Path(scratch, "out")
        try:
            if keeps_source(source_format, format):
                format = source_format
                text = write_response(files, records, format=format, lang=lang, report=Report())
                path.write_bytes(text.encode())
            else:
                write_corpus(records, path, lang=lang, format=format, report=Report())
        except AnaphoraError:
            return
        back = read_corpus(path, lang=lang, format=format, report=Report())
        if sorted(r.visible_text for r in back) != sorted(r.visible_text for r in records):
            raise AssertionError(f"{source_format} written as {format} has another text")


def exercise_texts(folder: Path, draw: random.Random) -> bool:
    """Read a file as `resolve` does, clean its texts and write them. False if none was read."""
    (file,) = folder.iterdir()
    data, chance = file.read_bytes(), draw.random()
    if chance < 0.1:
        file.write_bytes(data.decode(errors="ignore").encode(draw.choice(["utf-16", "utf-16-le"])))
    elif chance < 0.2:
        packed = gzip.compress(data, mtime=0)
        file.write_bytes(draw.choice([packed, mutate(packed, draw)]))
    elif chance < 0.3:
        file.rename(file.with_suffix(""))
    texts = read_texts(folder, draw.choice([None] * 6 + ["csv", "jsonl", "lines"]))
    for text in texts:
        if (cleaning := clean_text(text.text)) and cleaning.sources is not None:
            starts, ends = cleaning.sources
            assert len(starts) == len(cleaning.text), "a character has no source"
            assert ((starts >= 0) & (starts <= ends) & (ends <= len(text.text))).all(), "offsets"
        sent = pickle.loads(pickle.dumps(text))
        line = dump_line({"id": sent.id, "text": sent.text, "meta": sent.meta})
        assert json.loads(line, parse_constant=int)["text"] == text.text  # int refuses NaN
    if cells := [text.text for text in texts if text.text.strip() and "\r" not in text.text]:
        with TemporaryDirectory() as scratch:
            rows = [{"id": "1", "text": cell} for cell in cells]
            Path(scratch, "out.csv").write_bytes(encode_table(rows, draw.choice(",\t")))
            back = [text.text for text in read_texts(Path(scratch), None)]
        # A byte-order mark that starts a line is dropped on purpose, since joined files have them.
        expected = [re.sub("\n\ufeff+", "\n", plain_cell(cell)) for cell in cells]
        assert back == expected, "the table is read back with other texts"
    return bool(texts)


def read_texts(folder: Path, format: str | None) -> list[Text]:
    reader = Reader(format)
    (source,) = reader.find(list(folder.iterdir()), Report())
    return [item for item in reader.read(source) if isinstance(item, Text)]


def run_case(sample: Path, folder: Path, draw: random.Random) -> bool:
    """`sample` is a folder of annotated files, named after their format, or one file of texts."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for file in sample.iterdir() if sample.is_dir() else [sample]:
        shutil.copyfile(file, folder / file.name)
    damage(folder, draw)
    return exercise(folder, sample.name, draw) if sample.is_dir() else exercise_texts(folder, draw)


def too_slow(*_: object) -> NoReturn:
    # Not TimeoutError: that is an OSError, which readers report as they would a broken disk.
    raise RuntimeError(f"over {CASE_SECONDS} seconds")


def place_of(error: Exception) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if "spacy_anaphora" in frame.filename] or frames
    return f"{Path(own[-1].filename).name}:{own[-1].lineno}: {type(error).__name__}"


def main(seconds: float, seed: int) -> int:
    samples = sorted([*SAMPLES.iterdir(), *TEXTS.iterdir()])
    if missing := FORMATS.keys() - {sample.name for sample in samples}:
        print(f"Not covered, for want of a folder in {SAMPLES}: {', '.join(sorted(missing))}")
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    signal.signal(signal.SIGVTALRM, too_slow)
    outcomes: Counter[str] = Counter()
    places = set()
    # If a library crashes the process, the case that did it is still in this folder.
    folder = FINDINGS / f"current-{seed}"
    start, spent = time.monotonic(), time.process_time()
    with suppress(KeyboardInterrupt):
        while time.monotonic() < start + seconds:
            case = f"{seed}-{outcomes.total()}"
            draw = random.Random(case)
            sample = draw.choice(samples)
            signal.setitimer(signal.ITIMER_VIRTUAL, CASE_SECONDS)
            try:
                outcomes["read" if run_case(sample, folder, draw) else "refused"] += 1
            except Exception as error:  # noqa: BLE001
                outcomes["findings"] += 1
                if (place := place_of(error)) not in places:
                    places.add(place)
                    kept = FINDINGS / f"{sample.name}-{case}"
                    shutil.copytree(folder, kept, dirs_exist_ok=True)
                    print(f"{kept}: {place}: {ascii(error)[:200]}", flush=True)
            finally:
                signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    shutil.rmtree(folder, ignore_errors=True)
    print(", ".join(f"{name}: {outcomes[name]}" for name in ("read", "refused", "findings")))
    print(f"{time.monotonic() - start:.0f} s, {time.process_time() - spent:.0f} s of the processor")
    return int(bool(places))


if __name__ == "__main__":
    if not 2 <= len(sys.argv) <= 3:
        sys.exit(__doc__)
    sys.exit(main(float(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0))
