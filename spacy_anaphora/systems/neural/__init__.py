"""The feature network: the preset `fast`, and the head on the small encoder.

It ranks each anaphor's candidates against "no antecedent", after Durrett and Klein (2013), "Easy
Victories and Uphill Battles in Coreference Resolution", and Wiseman, Rush, Shieber and Weston
(2015), "Learning Anaphoricity and Antecedent Ranking Features for Coreference Resolution".

mention_features, pair_features    what it knows of a mention, and of two
encoding                           those features as rows of embedding tables
lexicon, lexicon_fitting           word vectors and traits that travel with the weights
network, model                     the layers, and the thinc model around them
"""
