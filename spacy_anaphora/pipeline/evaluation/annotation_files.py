"""Scoring files and folders, in any pair of formats."""

from pathlib import Path

from ...corpora.formats import find_files
from ...corpora.report import Report
from ...scoring.corpus import CorpusScores, score_corpus
from ...scoring.matching import Match
from .treebanks import Zeros, score_treebanks


def score_files(
    key: Path,
    response: Path,
    *,
    match: Match = "exact",
    singletons: bool = True,
    zeros: Zeros = "dependent",
    key_format: str | None = None,
    response_format: str | None = None,
    lang: str = "xx",
    report: Report,
) -> CorpusScores:
    """Read two corpora and score the second. `report` collects what could not be read."""
    names = str(key), str(response)
    ours, key_files = find_files(key, format=key_format, report=report)
    theirs, response_files = find_files(response, format=response_format, report=report)
    if ours.name == theirs.name == "corefud":
        return score_treebanks(
            key_files,
            response_files,
            match=match,
            singletons=singletons,
            zeros=zeros,
            names=names,
            report=report,
        )
    corpora = [
        [record for file in files for record in format.read(file, lang=lang, report=report)]
        for format, files in ((ours, key_files), (theirs, response_files))
    ]
    return score_corpus(*corpora, match=match, singletons=singletons, names=names)
