"""Picking papers and claims from Python. `.ci/python` installs the package."""

import pytest
import starcube as sc


def test_a_paper_or_claims_can_be_picked():
    result = sc.reproduce(paper="star", claim=["table-1", "chernoff"])
    assert [(claim["claim"], claim["verdict"]) for claim in result.claims] == [
        ("table-1", "holds"),
        ("chernoff", "corrected"),
    ]


@pytest.mark.parametrize(("keywords", "choice"), [({"paper": "moon"}, "top-k"), ({"claim": "lemma-9"}, "lemma-3.1")])
def test_an_unknown_name_lists_the_choices(keywords, choice):
    with pytest.raises(sc.InputError, match=choice):
        sc.reproduce(**keywords)
