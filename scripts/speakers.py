"""Score the speakers of quotations against LitBank's, or fit the weights of their clues to it."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path
from typing import Annotated

import typer
from spacy.tokens import Doc, DocBin

from spacy_anaphora import AnaphoraError
from spacy_anaphora.cli import run
from spacy_anaphora.cli.evaluate import load_resolver
from spacy_anaphora.decoding.entities import Sort
from spacy_anaphora.decoding.entity_features import CLUE, SPEAKER_CLUES, Scorer
from spacy_anaphora.decoding.local_pool import fit_features
from spacy_anaphora.decoding.local_ranking import LocalRanking, Option
from spacy_anaphora.decoding.partition import Ranking
from spacy_anaphora.document.storage import read_meta
from spacy_anaphora.pipeline.partition_ranker import PartitionRanker


@dataclass(frozen=True)
class Novel:
    """LitBank's ranges of characters, each with the name of its entity."""

    quotes: list[tuple[int, int, str]]
    mentions: list[tuple[int, int, str]]

    def speaker_of(self, start: int, end: int) -> str | None:
        return next((name for a, b, name in self.quotes if a < (start + end) / 2 < b), None)

    def entity_at(self, head: int) -> str | None:
        """That of the smallest mention around a character."""
        around = [(b - a, name) for a, b, name in self.mentions if a <= head < b]
        return min(around)[1] if around else None


def read_novel(litbank: Path, gold: Doc) -> Novel:
    name = read_meta(gold)["id"].removeprefix("(").partition(")")[0]
    lines = (litbank / f"quotations/tsv/{name}.txt").read_text(encoding="utf8").splitlines()
    sentences = [line.split(" ") for line in lines]
    letters = [n for n, letter in enumerate(gold.text) if not letter.isspace()]
    edges = [0, *accumulate(len(word) for words in sentences for word in words)]
    if edges[-1] != len(letters):
        raise AnaphoraError(f"LitBank's words for {name} are not those of the converted corpus.")
    firsts = [0, *accumulate(map(len, sentences))]

    def read(folder: str, span: str, link: str) -> list[tuple[int, int, str]]:
        file = litbank / folder / f"tsv/{name}.ann"
        rows = [line.split("\t") for line in file.read_text(encoding="utf8").splitlines()]
        names = {row[1]: row[2] for row in rows if row[0] == link}
        found = []
        for row in rows:
            if row[0] == span and row[1] in names:
                first, last = (firsts[int(row[n])] + int(row[n + 1]) for n in (2, 4))
                found.append(
                    (letters[edges[first]], letters[edges[last + 1] - 1] + 1, names[row[1]])
                )
        return sorted(found)

    return Novel(read("quotations", "QUOTE", "ATTRIB"), read("coref", "MENTION", "COREF"))


def count(doc: Doc, novel: Novel) -> Counter:
    """A speaker is right if it is a mention of the right entity."""
    counts: Counter = Counter()
    for start, end, name in novel.quotes:
        middle = (start + end) / 2
        quote = next((q for q in doc._.anaphora_quotes if q.start_char < middle < q.end_char), None)
        speaker = quote and quote.speaker
        counts.update(
            quotations=1,
            found=quote is not None,
            answered=speaker is not None,
            right=speaker is not None and novel.entity_at(speaker.head.idx) == name,
        )
    return counts


def judge(ranking: Ranking, novels: list[Novel]) -> list:
    """The choices of a speaker, less the third stage's opinion: it was trained on these texts."""
    decoded, table = LocalRanking(ranking, Scorer({}), record=True), ranking.table
    tokens, cases = table.tokens, []

    def is_clued(option: Option) -> bool:
        return option.target < len(table) and any(option.key[3] & CLUE[x] for x in SPEAKER_CLUES)

    for decision in decoded.decisions or ():
        if decision.sort != Sort.SPEAKER:
            continue
        passage = decoded.voices.speech.passages[decision.passage]
        n = tokens.doc[passage.first]
        start, end = tokens.start[[passage.first, passage.stop - 1]] - tokens.origin[n]
        options = [each._replace(values=(0, 0, 0)) for each in decision.options if is_clued(each)]
        if options and (name := novels[n].speaker_of(start, end)):
            heads = tokens.start[table.head[[each.target for each in options]]] - tokens.origin[n]
            right = [novels[n].entity_at(head) == name for head in heads]
            if any(right):
                cases.append((replace(decision, options=options), right))
    return cases


def speakers(
    pipeline: str,
    corpus: Annotated[Path, typer.Argument(help="A part of LitBank, as `prepare` converts it.")],
    litbank: Annotated[Path, typer.Argument(help="A checkout of dbamman/litbank.")],
    preset: str | None = None,
    fit: Annotated[bool, typer.Option(help="Print the weights that fit the corpus.")] = False,
) -> None:
    """The shares of LitBank's quotations that are found, given a speaker, and the right one."""
    nlp = load_resolver(pipeline, preset)
    gold = list(DocBin().from_disk(corpus).get_docs(nlp.vocab))
    novels = [read_novel(litbank, each) for each in gold]
    docs = list(nlp.pipe(each.text for each in gold))
    if fit:
        stage = nlp.get_pipe("partition_ranker")
        assert isinstance(stage, PartitionRanker)
        cases = judge(Ranking(*stage.read_problem(stage.read(docs))), novels)
        fitted = fit_features(cases)
        for name in filter(fitted.__contains__, SPEAKER_CLUES):
            print(f"{name}: {fitted[name] + fitted[f'speaker:{name}']:.1f}")
        return
    counts = sum(map(count, docs, novels), Counter())
    total = counts.pop("quotations")
    print(
        f"{total} quotations:", ", ".join(f"{100 * n / total:.1f}% {k}" for k, n in counts.items())
    )


if __name__ == "__main__":
    run(speakers)
