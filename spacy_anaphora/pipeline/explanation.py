"""Why a resolver that needs no training made a link."""

import math
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..document import storage
from ..document.annotation import Mentions
from ..document.results import Link, Mention
from ..document.workspace import workspace_of
from ..errors import AnaphoraError
from .antecedent_ranker import AntecedentRanker


def explain_link(nlp: Language, link: Link, candidate: Mention | None = None) -> dict[str, float]:
    """The points that each factor gave the link's antecedent, or another of its candidates.

    For a candidate that was ruled out, the answer names the filters instead, each with -inf.
    """
    mentions, verdict = _judge(nlp, link.anaphor.span.doc)
    ends = link.anaphor, candidate or link.antecedents[0]
    start, end = np.array([(each.start_char, each.end_char) for each in ends]).T
    a, c = mentions.find(start, end)
    first, stop = np.searchsorted(verdict.a, [a, a + 1])
    found = first + np.flatnonzero(verdict.c[first:stop] == c)
    if not len(found) or ends[1].span.doc is not ends[0].span.doc:
        raise AnaphoraError(
            f"This pipeline's resolver did not weigh {ends[1].text!r} for {ends[0].text!r}. Give "
            "the pipeline that made the link, and a mention from `link.candidates`."
        )
    pair = found[0]
    ruled_out = {name: -math.inf for name, veto in verdict.vetoes.items() if veto[pair]}
    return ruled_out or {name: float(x[pair]) for name, x in verdict.points.items() if x[pair]}


def _judge(nlp: Language, doc: Doc) -> tuple[Mentions, Any]:
    """The mentions and the resolver's verdict. Both are kept, so all links cost as much as one."""
    stage = next((each for _, each in nlp.pipeline if isinstance(each, AntecedentRanker)), None)
    if stage is None or "resolver" not in stage.model.attrs:
        raise AnaphoraError(
            "Only the resolvers that need no training can explain a link, and this pipeline has "
            'none. Add one, as with spacy_anaphora.add_pipes(nlp, preset="rap").'
        )

    def judge() -> tuple[Mentions, Any]:
        mentions = storage.read_mentions(doc)
        if mentions is None:
            raise stage.missing("anaphor_detector")
        problem = stage.read_problem(stage.read_cleaned([doc]))
        return mentions, stage.model.attrs["resolver"].judge(*problem)[1]

    return workspace_of(doc).remember(stage.model, judge)
