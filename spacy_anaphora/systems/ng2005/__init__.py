"""Ng (2005), "Machine Learning for Coreference Resolution: From Local Classification to Global
Ranking".

54 systems each propose a partition of a text's mentions, and a ranking SVM picks one. A system is
one choice from each of the first four lines.

instances             3 ways to choose the pairs to learn from
feature_sets          2 sets of features of a pair; two of them are in `rule_features`
learners/             3 learners: C4.5, RIPPER and maximum entropy
clusterers            3 ways from the accepted pairs to a partition
pair_classifiers      trains and runs the 18 classifiers, on the candidates of `all_pairs`
pool                  the 54 together; `partition_features` describes their partitions
profile               what the features know of one mention, and `mention_pairs` of two
wordnet               their table of nouns, which `wordnet_source` makes
cluster_ranker        Rahman and Ng (2009), "Supervised Models for Coreference Resolution"
"""
