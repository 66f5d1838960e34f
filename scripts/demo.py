"""Resolve a text and show its clusters: demo.py [FILE]"""

import sys
import textwrap
from pathlib import Path

import spacy

DEFAULT = Path(__file__).parent.parent / "assets" / "demo.txt"


def demo(file: Path) -> None:
    nlp = spacy.load("en_core_web_sm")
    for name in ("anaphor_detector", "candidate_finder", "antecedent_ranker", "partition_ranker"):
        nlp.add_pipe(name)
    doc = nlp(file.read_text(encoding="utf8"))

    marked = list(doc.text)
    for number, cluster in enumerate(doc._.anaphora_clusters, 1):
        for mention in cluster.mentions:
            marked[mention.start_char] = "[" + marked[mention.start_char]
            marked[mention.end_char - 1] += f"]{number}"
    for paragraph in "".join(marked).strip().split("\n\n"):
        print(textwrap.fill(paragraph, 100), end="\n\n")
    for number, cluster in enumerate(doc._.anaphora_clusters, 1):
        mentions = " | ".join(textwrap.shorten(mention.text, 40) for mention in cluster.mentions)
        print(f"{number:>2}. {textwrap.shorten(cluster.main.text, 40)}: {mentions}")


if __name__ == "__main__":
    demo(Path(sys.argv[1]) if len(sys.argv) > 1 else DEFAULT)
