from dataclasses import replace

import pytest

from spacy_anaphora.systems.classic.hobbs import HOBBS
from spacy_anaphora.systems.classic.indicators import MARS, RAPM
from spacy_anaphora.systems.classic.salience import KENNEDY_BOGURAEV, RAP

RULED_OUT = [
    (RAP, "no_referent", "en", "The parcel came on [Monday]. {It} was heavy."),
    (RAP, "no_referent", "en", "The [Boeing] factory closed. {It} was old."),
    (RAP, "person", "en", "[We] met the guests. {They} were tired."),
    (MARS, "number", "en", "[The boxes] hid the lamp. {It} was broken."),
    (MARS, "gender", "en", "[The man] thanked the woman. {She} smiled."),
    (MARS, "gender", "pt", "[O barco] bateu na ponte. {Ela} caiu."),
    (RAP, "animacy", "en", "[The storm] frightened the farmer. {He} ran home."),
    (RAP, "animacy", "en", "[The farmer] sold the tractor. {It} was old."),
    (RAP, "coargument", "en", "Mary came in. [Susan] blamed {her}."),
    (RAP, "coargument", "en", "Mary came in. [Susan] tried to blame {her}."),
    (RAP, "coargument", "pt", "A menina chegou. [A professora] chamou-{a}."),
    (RAP, "adjunct", "en", "Mary came in. [Susan] spoke for {her}."),
    (RAP, "commanded", "en", "{She} knows that [Susan] left."),
    (RAP, "possessor", "en", "Mary waited. [Susan]'s letter to {her} was lost."),
    (RAP, "possessed", "en", "{Her} letter to [Susan] was lost."),
    (RAP, "container", "en", "The bridge fell. [A picture of {it}] was printed."),
    (RAP, "unbound", "en", "[Peter] said that John hurt {himself}."),
    (RAP, "unbound", "en", "[Peter] liked John's picture of {himself}."),
    (HOBBS, "unmarked_pronoun", "pt", "O rapaz perdeu o [seu] barco. {Ela} dormia."),
    (RAPM, "pronoun", "pt", "A ponte caiu. [Ela] era velha. {Ela} tinha cem anos."),
    (KENNEDY_BOGURAEV, "coargument", "en", "Mary came in. [Susan] blamed {her}."),
    (KENNEDY_BOGURAEV, "adjunct", "en", "Mary came in. [Susan] spoke for {her}."),
    (KENNEDY_BOGURAEV, "later_phrase", "en", "{She} knows that [Susan] left."),
    (KENNEDY_BOGURAEV, "not_nearest_subject", "en", "[Peter] said that John hurt {himself}."),
]
ADMITTED = [
    (RAP, "Mary came in. [Susan] told Peter to blame {her}."),
    (RAP, "When [Susan] left, {she} smiled."),
    (RAP, "When {she} left, [Susan] smiled."),
    (RAP, "We met [a man who knows {his} mind]."),
    (RAP, "[John] hurt {himself}."),
    (RAP, "[John] wanted to talk about {himself}."),
    (RAP, "Mary gave [John] a picture of {himself}."),
    (RAP, "Peter liked [John]'s picture of {himself}."),
    (RAP, "We spoke to [the king] {himself}."),
    (MARS, "[The team] scored twice. {They} won."),
    (KENNEDY_BOGURAEV, "When {she} left, [Susan] smiled."),
    (KENNEDY_BOGURAEV, "Mary told [John] about {himself}."),
]


@pytest.mark.parametrize(("resolver", "name", "lang", "text"), RULED_OUT)
def test_each_filter_is_the_only_one_to_rule_out_its_case(case, resolver, name, lang, text):
    example = case(text, lang, shallow=resolver is KENNEDY_BOGURAEV)
    assert example.verdict(resolver)[0] == {name}
    assert not example.picks_marked(resolver)
    others = {other: test for other, test in resolver.filters.items() if other != name}
    assert example.verdict(replace(resolver, filters=others))[0] == set()


@pytest.mark.parametrize(("resolver", "text"), ADMITTED)
def test_the_filters_leave_what_grammar_allows(case, resolver, text):
    assert case(text, shallow=resolver is KENNEDY_BOGURAEV).verdict(resolver)[0] == set()


def test_every_filter_has_a_case():
    resolvers = HOBBS, RAP, KENNEDY_BOGURAEV, MARS, RAPM
    assert {name for each in resolvers for name in each.filters} == {x[1] for x in RULED_OUT}


def test_only_mars_lets_a_plural_stand_for_a_collective(case):
    assert case("[The team] scored twice. {They} won.").verdict(RAP)[0] == {"number"}
