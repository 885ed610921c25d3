"""A quick pass that keeps the targets working. CONTRIBUTING.md says how to fuzz them."""

import random

import pytest

from tests.fuzz.targets import TARGETS, read, seeds


@pytest.mark.parametrize("target", TARGETS)
def test_seeds_and_splices_of_them_are_read_or_refused(target, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    given, chance = seeds(target), random.Random(0)
    for number in range(len(TARGETS[target])):
        own = [seed for seed in given if seed[0] == number]
        assert any(read(target, seed) for seed in own), TARGETS[target][number][0].__name__
        for one, other in (chance.choices(own, k=2) for _ in range(10)):
            read(target, one)
            read(target, one[: chance.randint(1, len(one))] + other[chance.randint(1, len(other)) :])
