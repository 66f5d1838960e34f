"""The formats with a word on each line: CoNLL-2012, SemEval-2010 and CorefUD (CoNLL-U)."""
