"""Resolve a text with each installed pipeline, and fail on any use of the network."""

import sys

import spacy

STAGES = "anaphor_detector", "candidate_finder", "antecedent_ranker", "partition_ranker"
CASES = {
    "en": ("Clara met Daniel at the station. She gave him a ticket.", "Clara"),
    "pt": ("A Maria comprou um livro. Ela gostou muito.", "A Maria"),
    "es": ("María compró un libro. Ella lee mucho.", "María"),
}


def refuse_network(event: str, arguments: tuple[object, ...]) -> None:
    if event in ("socket.connect", "socket.getaddrinfo"):
        sys.exit(f"error: {event} was called with {arguments}")


def check(name: str) -> None:
    nlp = spacy.load(name)
    for stage in STAGES:
        if stage not in nlp.pipe_names:
            nlp.add_pipe(stage)
    text, expected = CASES[str(nlp.lang)]
    doc = nlp(text)
    found = doc._.anaphora_links[0].antecedents[0].text
    print(f"  {name}: {doc._.anaphora_resolved}")
    if found != expected:
        sys.exit(f"error: the first link leads to {found!r}, not to {expected!r}")


if __name__ == "__main__":
    sys.addaudithook(refuse_network)
    for pipeline in sys.argv[1:] or ("en_core_web_sm", "pt_core_news_md", "es_core_news_md"):
        check(pipeline)
