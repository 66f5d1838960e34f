"""ARM 2.0: Marques (2013), "Anaphora Resolution in Portuguese: An Hybrid Approach".

Rules find the third-person anaphors and their candidates, and a model picks one candidate.

anaphors      which mentions are anaphors; `portuguese` and `english` hold each language's part
candidates    the window of two sentences, and the filters for gender and number
features      the 29 features of a pair
em, model     expectation maximisation, and the two clusters of pairs that it finds
decoding      each anaphor takes its best candidate
"""
