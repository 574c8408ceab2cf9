"""A slice of `python -m suites properties`."""

import random

import pytest

from suites import properties
from suites.properties import floats, integers


@pytest.mark.parametrize(("family", "triple"), [(integers, properties.TRIPLES[0]), (floats, properties.TRIPLES[1])])
def test_operations_match_the_oracle(tmp_path, family, triple):
    cases = family.generate_cases(random.Random(1), triple)[::2]
    assert sum(len(case.rows) for case in cases) > 1000
    assert properties.check_cases(cases, triple, tmp_path, verify=True) == []
