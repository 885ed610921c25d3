import os

import pytest

from cauterule_packs.parallel import mapped

ITEMS = list(range(40))


@pytest.fixture(autouse=True)
def alone_on_two_cores(monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    monkeypatch.setattr("threading.active_count", lambda: 1)


@pytest.mark.parametrize(("weight", "processes"), [(0.01, 1), (0.5, 3)])
def test_only_much_work_is_shared_and_the_order_is_kept(weight, processes):
    results = list(mapped(lambda item: (item, os.getpid()), ITEMS, [weight] * len(ITEMS)))
    assert [item for item, _ in results] == ITEMS
    assert min(processes, 2) <= len({pid for _, pid in results}) <= processes


def test_a_child_that_dies_loses_nothing():
    parent = os.getpid()

    def work(item):
        return os._exit(1) if item == 9 and os.getpid() != parent else item

    assert list(mapped(work, ITEMS, [1] * len(ITEMS))) == ITEMS


def test_an_error_is_raised_in_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(mapped(lambda item: 1 / (item - 20), ITEMS, [1] * len(ITEMS)))


def test_the_children_end_when_nobody_reads():
    results = mapped(lambda item: (os.getpid(), "x" * 200_000), ITEMS, [1] * len(ITEMS))
    [_, (child, _)] = next(results), next(results)
    results.close()
    with pytest.raises(ProcessLookupError):
        os.kill(child, 0)
