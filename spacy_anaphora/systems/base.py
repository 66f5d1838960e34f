"""What `antecedent_ranker` asks of a model.

It is a thinc Model that gives each candidate pair a score, on a log scale where "no antecedent"
scores 0. One with parameters learns by gradient descent. Its attrs may hold:

weights
    The name of the shipped file that it loads on first use. A model without it needs none.
preferred
    By name, functions that build other models. Such a model takes this one's place where weights
    of its name are shipped for the language, or are loaded. Training from scratch uses this one.
fit
    `fit(model, batches)`, for a model that learns in one go at initialisation. Each batch is a
    MentionTable and its Labels.
forget_language
    `forget_language(model)` clears what holds for one language only, so that the rest can be the
    start of training for another.
steps
    A count of its updates, by which long training finds its place after a stop.
resolver
    For a model made of rules: what `explain_link` asks for the reasons behind a link.
ranks_zeros
    A function of the model: whether it was trained with dropped subjects among the table's rows.
add_columns
    A function of the model and such a Problem, which readies trained weights to learn them.
lexicon
    The arrays of a Lexicon, which initialisation fills in.
"""

from thinc.api import Model

from ..document.annotation import Candidates, Floats
from ..mentions.table import MentionTable

Problem = tuple[MentionTable, Candidates]
AntecedentModel = Model[Problem, Floats]
