"""For each language: which files of which public corpora make each set, and how to read them."""
