"""Derive the table of nouns that the ng2005 features read from WordNet 3.0."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
from spacy.strings import get_string_id

from ...document.annotation import Ints
from ...errors import AnaphoraError
from ...lang.semantics import Meaning
from .wordnet import WordNet

# The synsets that head each class, as (word, sense number). The first class that fits wins.
CLASSES = {
    Meaning.MALE: [("male", 2)],
    Meaning.FEMALE: [("female", 2)],
    Meaning.PERSON: [("person", 1), ("people", 1)],
    Meaning.ORGANIZATION: [("social_group", 1)],
    Meaning.LOCATION: [("location", 1)],
    Meaning.TIME: [("clock_time", 1)],
    Meaning.DATE: [("time_period", 1), ("time_unit", 1)],
    Meaning.MONEY: [("money", 1), ("monetary_unit", 1)],
    Meaning.PERCENT: [("percent", 1)],
    Meaning.OBJECT: [("physical_entity", 1)],
}
Senses = dict[str, list[str]]


def derive_table(
    lang: str, database: Path, lemmas: Path | None, first_names: tuple[Ints, Ints]
) -> WordNet:
    """`lemmas` gives another language's words. `first_names` are sorted keys, and their genders."""
    english = {row[0]: row[-int(row[2]) :] for row in read_rows(database / "index.noun")}
    parents = {
        row[0]: [row[n + 1] for n, field in enumerate(row) if field in ("@", "@i")]
        for row in read_rows(database / "data.noun")
    }
    if lemmas is None and lang != "en":
        raise AnaphoraError(f"WordNet's own words are English. Give --lemmas for {lang!r}.")
    senses = english if lemmas is None else translate(lemmas, database, english, parents)
    # Only a head word is ever looked up.
    senses = {word: own for word, own in senses.items() if not set(word) & set("_ ")}

    @cache
    def lineage(synset: str) -> frozenset[str]:
        return frozenset([synset]).union(*map(lineage, parents[synset]))

    heads = {meaning: {english[w][n - 1] for w, n in tops} for meaning, tops in CLASSES.items()}
    used = sorted({up for own in senses.values() for synset in own for up in lineage(synset)})
    meaning = [
        next((m for m, tops in heads.items() if tops & lineage(synset)), Meaning.ABSTRACT)
        for synset in used
    ]
    by_key = {get_string_id(word) % 2**32: own for word, own in sorted(senses.items())}
    words, row_of = sorted(by_key), {synset: row for row, synset in enumerate(used)}
    return WordNet(
        np.array(words, dtype=np.uint32),
        *lay_out([[row_of[synset] for synset in by_key[key]] for key in words]),
        *lay_out([[row_of[parent] for parent in parents[synset]] for synset in used]),
        np.array(meaning, dtype=np.uint8),
        *first_names,
    )


def read_rows(file: Path) -> Iterator[list[str]]:
    """The fields of each line before its gloss. The licence at the top is indented."""
    if not file.is_file():
        raise AnaphoraError(
            f"{file} is missing. Install WordNet 3.0 (on Debian, wordnet-base), or name its folder."
        )
    for line in file.read_text(encoding="utf8").splitlines():
        if not line.startswith(" "):
            yield line.partition("|")[0].split()


def translate(lemmas: Path, database: Path, english: Senses, known: Senses) -> Senses:
    """The file does not rank a word's senses, so the synset commonest in English comes first."""
    frequency: Counter[str] = Counter()
    for key, number, count in read_rows(database / "cntlist.rev"):
        word, _, kind = key.partition("%")
        if kind.startswith("1") and int(number) <= len(english.get(word, [])):
            frequency[english[word][int(number) - 1]] += int(count)
    senses: dict[str, set[str]] = defaultdict(set)
    for line in lemmas.read_text(encoding="utf8").splitlines():
        synset, *fields = line.split("\t")
        if synset.endswith("-n") and len(fields) == 2 and fields[0].endswith("lemma"):
            if synset[:-2] not in known:
                raise AnaphoraError(f"{database} has no synset {synset}. Is it WordNet 3.0?")
            senses[fields[1].lower()].add(synset[:-2])
    if not senses:
        raise AnaphoraError(f"{lemmas} lists no nouns.")
    return {word: sorted(own, key=lambda s: (-frequency[s], s)) for word, own in senses.items()}


def lay_out(lists: list[list[int]]) -> tuple[Ints, Ints]:
    bounds = np.cumsum([0, *map(len, lists)], dtype=np.int32)
    return bounds, np.array([item for own in lists for item in own], dtype=np.int32)
