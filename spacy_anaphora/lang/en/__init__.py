"""English, for pipelines with the labels of spaCy's `en_core_web` family."""

from collections.abc import Sequence

from spacy.tokens import Doc

from ...document.annotation import Ints
from ...document.tokens import Tokens
from ..base import LanguageRules
from ..recognition import Recogniser, read_annotated
from . import grammar, labels, phrases


class English:
    code = "en"
    find_mentions = staticmethod(phrases.find_mentions)
    describe = staticmethod(grammar.describe)
    recognises = Recogniser(
        own="the and of to that it he she they we you him her them his its their our your my this "
        "these those with for from at by but or not n't n’t 's ’s are were be been has have had "
        "would can could which who what when there if about himself herself itself themselves",
        shared="is was in on an as",
    )

    def read(self, docs: Sequence[Doc]) -> Tokens:
        needs = {"DEP": "parser", "TAG": "tagger", "POS": "tagger and an attribute_ruler"}
        return read_annotated(docs, needs, "en_core_web_sm")

    def tag_classes(self, tokens: Tokens) -> Ints:
        return labels.TAG(tokens.tag)


RULES: LanguageRules = English()
