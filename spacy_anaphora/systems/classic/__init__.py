"""The classic resolvers, which need no training: filters rule candidates out, factors give points.

hobbs         Hobbs (1978), "Resolving Pronoun References"
salience      RAP: Lappin and Leass (1994), "An Algorithm for Pronominal Anaphora Resolution";
              Kennedy and Boguraev (1996), "Anaphora for Everyone: Pronominal Anaphora Resolution
              without a Parser"
indicators    MARS: Mitkov (1998), "Robust Pronoun Resolution with Limited Knowledge", and (2002),
              "Anaphora Resolution"; RAPM: Chaves and Rino (2008), "The Mitkov Algorithm for
              Anaphora Resolution in Portuguese"
clustering    Cardie and Wagstaff (1999), "Noun Phrase Coreference as Clustering"
collocations  Dagan and Itai (1990), "Automatic Processing of Large Corpora for the Resolution of
              Anaphora References"; `counting` makes its table
possessives   Paraboni and Lima (1998), "Possessive Pronominal Anaphor Resolution in Portuguese
              Written Texts"

They share `facts` about mentions, `filters`, the frame of `resolver`, and its wrapper in `model`.
"""
