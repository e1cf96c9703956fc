"""The compile cache never serves old machine code, and no fault of its own stops a run."""

import sys
from pathlib import Path
from types import ModuleType

import numba
import pytest

from sim.engine import compiler
from sim.engine.reach import Reach

SIGNATURE = numba.int64(numba.int64)
HEAD = "import collections, enum, numba, numpy as np\n"


def entry_of(source):
    """A function, as a new process would get it from an installed package."""
    package = ModuleType("a_package")
    exec(HEAD + source, vars(package))
    return package.entry


@pytest.fixture
def compiles(here, monkeypatch):
    """Gains an item for each compile. The cache is empty, and nothing is kept in memory."""

    class Forgetful(dict):
        def __contains__(self, key):
            return False

    told = []
    monkeypatch.setenv("EVENHAND_CACHE_DIR", str(here / "cache"))
    monkeypatch.setitem(sys.modules, "a_package", ModuleType("a_package"))
    monkeypatch.setattr(compiler, "_entries", Forgetful())
    monkeypatch.setattr(compiler, "before_compiling", [lambda: told.append(1)])
    return told


@pytest.mark.parametrize(
    ("source", "old", "new"),
    [
        ("K = enum.IntEnum('K', dict(A=1, B=2, BEST={})); entry = lambda n: K.BEST", "1", "2"),
        ("f = numba.vectorize(lambda n: n + {}); entry = lambda n: f(n)", "1", "2"),
        ("f = numba.njit('{0}({0})')(lambda n: n); entry = lambda n: f(n)", "int8", "int16"),
        ("f = numba.njit(fastmath={})(lambda n: n); entry = lambda n: f(n)", "True", "False"),
        ("P = collections.namedtuple('P', '{}'); entry = lambda n: P(1, 2).a", "a b", "b a"),
        ("f = lambda n, *, k={}: n + k; entry = lambda n: f(n)", "1", "2"),
        ("T = np.array([0] * 5000 + [{}] + [0] * 5000); entry = lambda n: T[n]", "1", "2"),
    ],
)
def test_the_key_changes_with_all_that_the_code_reaches_and_nothing_else(source, old, new):
    first, again, changed = (Reach(entry_of(source.format(it))) for it in (old, old, new))
    assert first.is_complete
    assert first.digest == again.digest != changed.digest


def test_what_cannot_be_looked_into_is_not_stored(compiles):
    source = "f = numba.cfunc('int64(int64)')(lambda n: n + {})\ndef entry(n): return f(n)"
    found = [compiler.compile_entry(entry_of(source.format(k)), SIGNATURE)(1) for k in (1, 2)]
    assert found == [2, 3] and not list(Path("cache").glob("*"))


def test_a_constant_that_is_changed_in_one_process_reaches_a_helper(compiles):
    entry = entry_of("K = 1\ndef helper(n): return n + K\ndef entry(n): return helper(n)")
    assert compiler.compile_entry(entry, SIGNATURE)(1) == 2
    entry.__globals__["K"] = 5
    assert compiler.compile_entry(entry, SIGNATURE)(1) == 6


def test_helpers_may_call_each_other_in_a_circle(compiles):
    source = """from evenhand import kernel
@kernel(inline=False)
def is_even(n):
    if n == 0: return 1
    return is_odd(n - 1)
@kernel(inline=False)
def is_odd(n):
    if n == 0: return 0
    return is_even(n - 1)
def entry(n): return is_even(n)"""
    assert [compiler.compile_entry(entry_of(source), SIGNATURE)(n) for n in (6, 7)] == [1, 0]


def test_a_damaged_file_is_compiled_again(compiles):
    entry = entry_of("def entry(n): return n + 41")
    assert [compiler.compile_entry(entry, SIGNATURE)(1) for _ in range(2)] == [42, 42]
    assert len(compiles) == 1
    (file,) = Path("cache").iterdir()
    whole = file.read_bytes()
    for damaged in (b"", whole[: len(whole) // 2], whole[:900] + bytes(64) + whole[964:]):
        file.write_bytes(damaged)
        assert [compiler.compile_entry(entry, SIGNATURE)(1) for _ in range(2)] == [42, 42]
    assert len(compiles) == 4


def test_a_cache_that_cannot_be_written_is_done_without(compiles):
    resource = pytest.importorskip("resource")
    entry, before = (
        entry_of("def entry(n): return n + 9"),
        resource.getrlimit(resource.RLIMIT_FSIZE),
    )
    resource.setrlimit(resource.RLIMIT_FSIZE, (512, before[1]))
    try:
        found = compiler.compile_entry(entry, SIGNATURE)(1)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert found == 10 and not list(Path("cache").iterdir())
    Path("cache").rmdir()
    Path("cache").touch()
    assert compiler.compile_entry(entry, SIGNATURE)(2) == 11
