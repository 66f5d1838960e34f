"""Report how well the two passes of model-made labels in assets/bosque agree."""

from collections import defaultdict
from pathlib import Path

from spacy_anaphora import AnaphoraError
from spacy_anaphora.cli import run
from spacy_anaphora.document.annotation import Relation
from spacy_anaphora.document.record import Range, Record, Reference
from spacy_anaphora.scoring.agreement import agreement
from spacy_anaphora.training.public_corpora.bosque_labels import Label, read_labels

LABELS = Path(__file__).parent.parent / "assets/bosque/labels.tsv"
SECOND = LABELS.with_name("labels-second.tsv")
Word = tuple[str, int, int]

# Agreement depends only on the order of the words, so each sentence is this many blank letters.
_SENTENCE = 2000


def bosque_agreement(first: Path = LABELS, second: Path = SECOND) -> None:
    """Compare the words of the second pass with the same words of the first."""
    ours, theirs = ({_word(each): each for each in read_labels(file)} for file in (first, second))
    if missing := sorted(theirs.keys() - ours.keys()):
        raise AnaphoraError(f"{second} labels words that {first} does not, such as {missing[0]}.")
    passes = [[labels[word] for word in theirs] for labels in (ours, theirs)]
    length = _SENTENCE * max((_number(word[0]) + 1 for word in ours), default=0)
    records = [_to_records(labels, length) for labels in passes]
    result = agreement(records, names=[str(first), str(second)])
    same_use = sum(one["use"] == other["use"] for one, other in zip(*passes, strict=True))
    kappa = "undefined" if result.kappa is None else f"{result.kappa:.3f}"
    print(f"Words labelled twice: {len(theirs)}, in {result.documents} extracts")
    print(f"Same use: {same_use} ({same_use / len(theirs):.3f})")
    print(f"Given an antecedent in either pass: {result.anaphors}")
    print(f"Adapted Fleiss (not corrected for chance): {result.adapted_fleiss:.3f}")
    print(f"Fleiss's kappa (corrected for chance): {kappa}")


def _to_records(labels: list[Label], length: int) -> list[Record]:
    """A record for each extract. As in Marques (2013), the answer is the nearest antecedent."""
    extracts: dict[str, list[Reference]] = defaultdict(list)
    for label in labels:
        links = extracts[label["sentence"].rsplit("-", 1)[0]]
        if label["antecedents"] != "_":
            parts = (part.split(":") for part in label["antecedents"].split()[0].split("+"))
            places = tuple(_place((name, int(start), int(end))) for name, start, end in parts)
            links.append(Reference(_place(_word(label)), places, Relation.SENSE))
    return [Record(name, "_" * length, references=tuple(own)) for name, own in extracts.items()]


def _word(label: Label) -> Word:
    return label["sentence"], int(label["start"]), int(label["end"])


def _number(sentence: str) -> int:
    return int(sentence.rsplit("-", 1)[1])


def _place(word: Word) -> Range:
    sentence, start, end = word
    return _SENTENCE * _number(sentence) + start, _SENTENCE * _number(sentence) + end


if __name__ == "__main__":
    run(bosque_agreement)
