"""What a corpus holds, and how much of it the mention and candidate rules can reach."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..corpora.builder import quote
from ..corpora.docs import record_to_doc
from ..document import storage
from ..document.annotation import Bools, Candidates, Ints, Kind, Relation
from ..document.record import Record
from ..errors import AnaphoraError
from ..mentions.alignment import align
from ..pipeline.candidate_finder import CandidateFinder
from ..pipeline.evaluation.comparison import Comparison, is_third_person

DISTANCES = {"0": 0, "1": 1, "2": 2, "3-5": 3, "6+": 6}
"""The least number of sentences between an anaphor and its antecedent, for each band."""

# Below these, dev figures swing by several points and few errors can be learned from.
_FEW_DOCUMENTS, _FEW_ANAPHORS = 5, 200
# In OntoGUM, which is exhaustive, a tenth of such pronouns are in no cluster.
_UNLISTED_PRONOUNS = 0.4
_LOW_REACH = 0.7
_LEAST_TO_JUDGE = 20


@dataclass
class Anaphors:
    count: int = 0
    found: int = 0
    """Those that the rules take for a mention."""
    reachable: int = 0
    """Those with a right antecedent among their candidates."""
    distances: dict[str, int] = field(default_factory=lambda: dict.fromkeys(DISTANCES, 0))


@dataclass
class Survey:
    counts: Counter[str] = field(default_factory=Counter)
    coverage: Counter[str] = field(default_factory=Counter)
    kinds: dict[str, Anaphors] = field(default_factory=lambda: defaultdict(Anaphors))
    total: Anaphors = field(default_factory=Anaphors)
    oddities: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """The places of each thing that deserves a warning."""
    pronouns: int = 0
    unlisted_pronouns: int = 0
    """Of the third-person `pronouns` in texts that claim to list them all."""

    def warnings(self) -> Iterator[str]:
        total = self.total
        if self.counts["documents"] < _FEW_DOCUMENTS or total.count < _FEW_ANAPHORS:
            yield (
                f"Only {self.counts['documents']} document(s) and {total.count} anaphor(s): "
                "scores on them are rough, and training from scratch needs far more."
            )
        for what, places in self.oddities.items():
            yield f"{what}: {len(places)}, such as {'; '.join(places[:3])}."
        if self.unlisted_pronouns > _UNLISTED_PRONOUNS * max(self.pronouns, _LEAST_TO_JUDGE):
            yield (
                f"{self.unlisted_pronouns} of {self.pronouns} third-person pronouns are not "
                "annotated, and training would learn to leave such pronouns unresolved. If the "
                "annotation is partial, say so with --coverage."
            )
        for kind, own in self.kinds.items():
            if own.count >= _LEAST_TO_JUDGE and own.reachable < _LOW_REACH * own.count:
                remedy = (
                    f"{own.count - own.found} are no mention to the rules: supply your own mentions"
                    if own.count - own.found > own.found - own.reachable
                    else "A wider window or a looser filter in candidate_finder may help"
                )
                yield (
                    f"Only {own.reachable} of {own.count} {kind} anaphors have their antecedent "
                    f"among the candidates, and training cannot add to those. {remedy}."
                )


def survey(nlp: Language, records: Iterable[Record]) -> Survey:
    """Run `nlp` on the raw texts as far as its candidate_finder, and compare."""
    finders = [n for n, (_, each) in enumerate(nlp.pipeline) if isinstance(each, CandidateFinder)]
    if not finders:
        raise AnaphoraError("The pipeline has no candidate_finder. Add one, or name another.")
    last = finders[-1]
    finder, later = nlp.pipeline[last][1], nlp.pipe_names[last + 1 :]
    assert isinstance(finder, CandidateFinder)
    result = Survey()
    usable = []
    for record in records:
        _count(result, record)
        if len(record.text) > nlp.max_length:
            result.oddities["Texts too long to train on, and not analysed"].append(record.id)
        else:
            usable.append(record)
    docs = nlp.pipe((record.text for record in usable), disable=later, batch_size=8)
    for doc, record in zip(docs, usable, strict=True):
        _analyse(result, finder, doc, record_to_doc(record, nlp), record)
    return result


def _count(result: Survey, record: Record) -> None:
    sizes = [len(cluster) for cluster in record.clusters]
    relations = Counter(reference.relation for reference in record.references)
    result.coverage[record.coverage] += 1
    result.counts.update(
        documents=1,
        words=len(record.text.split()),
        mentions=sum(sizes),
        clusters=len(sizes) - sizes.count(1),
        singletons=sizes.count(1),
    )
    result.counts.update(
        {f"{each.name.lower()}_links": relations[each] for each in Relation if each.value}
    )
    if not sizes and not relations:
        result.oddities["Texts without any annotation"].append(record.id)


def _analyse(
    result: Survey, finder: CandidateFinder, doc: Doc, reference: Doc, record: Record
) -> None:
    table, pairs = finder.read_problem(finder.read([doc]))
    if len(table.tokens) and not len(table) and not finder.rules.recognises(table.tokens)[0]:
        what = f"Texts that do not read as {finder.rules.code!r}, in which nothing is resolved"
        result.oddities[what].append(record.id)
    comparison = Comparison(table, [reference])
    gold = comparison.gold
    antecedent, reachable = _antecedents(comparison, pairs, reference)
    bands = np.abs(gold.sentence - gold.sentence[antecedent])
    bands = np.searchsorted(list(DISTANCES.values()), bands, side="right") - 1
    names = list(DISTANCES)
    for row in np.flatnonzero(antecedent >= 0):
        for own in (result.kinds[Kind(gold.grammar.kind[row]).name.lower()], result.total):
            own.count += 1
            own.found += int(comparison.by_head[row] >= 0)
            own.reachable += int(reachable[row])
            own.distances[names[bands[row]]] += 1

    text = record.text
    for row in np.flatnonzero(comparison.by_range < 0):
        span = int(gold.mentions.start[row]), int(gold.mentions.end[row])
        # A start inside a word is common, as where an article is fused with a preposition.
        if span[1] < len(text) and text[span[1] - 1 : span[1] + 1].isalpha():
            what = "Mentions that end inside a word, as with wrong offsets"
            result.oddities[what].append(f"{quote(text, span)} in {record.id}")
    if record.coverage == "all":
        is_pronoun = is_third_person(table) & (table.grammar.kind != Kind.REFLEXIVE)
        result.pronouns += int(is_pronoun.sum())
        result.unlisted_pronouns += int((is_pronoun & (comparison.entity < 0)).sum())


def _antecedents(comparison: Comparison, pairs: Candidates, reference: Doc) -> tuple[Ints, Bools]:
    """For each gold mention: its nearest antecedent or -1, and whether a right one is listed."""
    table, mentions = comparison.table, comparison.gold.mentions
    links = storage.read_resolution(reference, mentions)
    assert links is not None
    kept = links.relation != Relation.SPLIT
    antecedent = np.full(len(mentions), -1)
    antecedent[links.anaphor[kept]] = links.antecedent[kept]
    # A relative or sense link needs its own antecedent; for identity, any of the cluster will do.
    rows = align(table, mentions, one_to_one=False)
    wanted = np.where(antecedent >= 0, rows[antecedent], -1)
    keys = pairs.anaphor * len(table) + pairs.candidate
    is_listed = np.isin(rows * len(table) + wanted, keys) & (rows >= 0) & (wanted >= 0)
    return antecedent, (comparison.reach(pairs)[0] | is_listed) & (comparison.by_head >= 0)
