"""numba still calls the private hooks that `compiled` overrides. Without them it works, but takes minutes."""

import inspect

import pytest
from dominion_math.support.compiled import _Fragment, _KernelCompiler, _Whole, compiled, kernel
from numba.core.dispatcher import Dispatcher

HOOKS = [
    (owner, name)
    for owner in (_Fragment, _Whole, _KernelCompiler)
    for name, value in vars(owner).items()
    if inspect.isfunction(value)
]


@pytest.fixture
def build(monkeypatch):
    """Compiles a tiny kernel afresh, and gives the library that holds its code."""
    monkeypatch.setattr(Dispatcher, "enable_caching", lambda self: None)

    @compiled
    def doubled(n: int) -> int:
        return 2 * n

    @kernel
    def entry(n: int) -> int:
        return doubled(n) + 1

    def run():
        assert entry(20) == 41
        return entry.overloads[entry.signatures[0]].library

    return run


def watch(monkeypatch, owner, name):
    """The objects on which a method is called from now on."""
    method, seen = getattr(owner, name), []

    def watched(self, *arguments, **keywords):
        seen.append(self)
        return method(self, *arguments, **keywords)

    monkeypatch.setattr(owner, name, watched)
    return seen


@pytest.mark.parametrize(("owner", "name"), HOOKS)
def test_a_hook_overrides_a_method_that_numba_calls(owner, name, build, monkeypatch):
    assert callable(getattr(owner.__base__, name))
    seen = watch(monkeypatch, owner, name)
    build()
    assert seen


@pytest.mark.parametrize("name", ["_optimize_final_module", "_finalize_final_module"])
def test_only_the_kernel_is_optimised_and_turned_into_machine_code(name, build, monkeypatch):
    seen = watch(monkeypatch, _Fragment.__base__, name)
    library = build()
    assert isinstance(library, _Whole) and library in seen
    assert not any(isinstance(one, _Fragment) for one in seen)


def test_a_helper_is_finished_once_and_is_private_to_the_kernel(build, monkeypatch):
    seen = watch(monkeypatch, _Fragment, "_finalize_final_module")
    exported = [one.name for one in build().get_defined_functions() if one.linkage.name != "internal"]
    assert len(seen) == 1
    assert exported and not any("doubled" in name for name in exported)
    with pytest.raises(RuntimeError, match="finalized"):
        seen[0]._raise_if_finalized()
