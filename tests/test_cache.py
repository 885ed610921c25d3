import itertools
import stat
import sys
from importlib.util import cache_from_source
from pathlib import Path

from cauterule_packs import cache


def test_a_value_comes_back_under_its_key_and_only_to_its_owner(tmp_path):
    cache.save(tmp_path / "cache", {"a": (1, [2])}, key=6)
    assert cache.load(tmp_path / "cache", key=6) == {"a": (1, [2])}
    assert cache.load(tmp_path / "cache", key=12) is None
    assert stat.S_IMODE((tmp_path / "cache").stat().st_mode) == 0o600


def test_a_missing_or_damaged_cache_is_empty(tmp_path):
    path = tmp_path / "cache"
    assert cache.load(path) is None
    cache.save(path, "some text")
    for damaged in (path.read_bytes()[:-1], b"", b"\x80\x04junk"):
        path.write_bytes(damaged)
        assert cache.load(path) is None


def test_a_change_in_any_package_voids_it(tmp_path, monkeypatch):
    source = tmp_path / "code/agents/hook/main.py"
    source.parent.mkdir(parents=True)
    source.write_text("one")
    monkeypatch.setattr(cache, "_PACKAGE", tmp_path / "code")
    monkeypatch.setattr(cache, "code_stamp", cache.code_stamp.__wrapped__)
    cache.save(tmp_path / "cache", 1)
    assert cache.load(tmp_path / "cache") == 1
    source.write_text("another")
    assert cache.load(tmp_path / "cache") is None


def test_what_is_compiled_lies_with_the_bytecode_and_else_only_in_the_spare_place(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "pycache_prefix", str(tmp_path / "bytecode"))
    spare, counter = tmp_path / "spare", itertools.count(1)
    assert [cache.compiled("a", counter.__next__) for _ in range(2)] == [1, 2]
    assert [cache.compiled("b", counter.__next__, spare=spare) for _ in range(2)] == [3, 3]
    spare.unlink()
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    Path(cache_from_source(cache.__file__)).parent.mkdir(parents=True)
    assert [cache.compiled("b", counter.__next__, spare=spare) for _ in range(2)] == [4, 4]
    assert not spare.exists()
