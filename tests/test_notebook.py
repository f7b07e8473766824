"""The library inside a notebook's kernel: short errors, the notice of compiling, and examples to paste."""

import doctest
import inspect
import os
import subprocess
import sys

import dominion_math as dm
import pytest
from dominion_math import page
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

SLIPS = {
    'dm.Deck("7 Coper")': "did you mean 'Copper'?",
    'dm.simulate(["Province if monee > 3"])': "did you mean 'money'?",
    'dm.Strategy("Province if (")': "line 1",
    'dm.opening("Silver", "Smithee")': "did you mean 'Smithy'?",
    'dm.money.turns_to("Gold", provinces=0)': "whole number",
    'dm.Strategy.read("nowhere.txt")': "nowhere.txt",
}
BUGS = ['int("x")', 'open("nowhere.txt")', 'dm.Distribution({"x": 1})']
KERNEL = """
from dominion_math.support.compiled import kernel

@kernel
def double(n):
    return 2 * n

print(double(21))
"""


def test_slips_lose_their_traceback_and_other_errors_keep_it():
    cells = [new_code_cell(code) for code in ["import dominion_math as dm", *SLIPS, *BUGS]]
    NotebookClient(new_notebook(cells=cells), kernel_name="python3", allow_errors=True).execute()
    for cell in cells[1:]:
        (error,) = cell.outputs
        shown = "".join(error.traceback)
        assert ("Traceback (most recent call last)" in shown) == (cell.source in BUGS), cell.source
        assert SLIPS.get(cell.source, "") in shown


def test_an_example_runs_when_pasted_with_its_prompts_and_answers():
    example = dm.Strategy.__doc__[dm.Strategy.__doc__.index("    >>>") :]
    cells = [new_code_cell("import dominion_math as dm"), new_code_cell(example)]
    NotebookClient(new_notebook(cells=cells), kernel_name="python3").execute()
    assert cells[1].outputs[0].text == "# Patient\nProvince if money > 15\nGold\nSilver\n"


def compile_twice(folder, **settings):
    (folder / "program.py").write_text(KERNEL)
    environment = os.environ | {"DOMINION_MATH_QUIET": ""} | settings
    command = [sys.executable, folder / "program.py"]
    runs = [subprocess.run(command, env=environment, capture_output=True, text=True) for _ in range(2)]
    assert [run.stdout for run in runs] == ["42\n"] * 2, runs[0].stderr
    return ["Compiling" in run.stderr for run in runs]


def test_compiling_is_announced_and_done_once(tmp_path):
    assert compile_twice(tmp_path) == [True, False]


def test_with_no_writable_cache_each_process_compiles(tmp_path):
    """A file stands where each cache folder would go, which stops even root."""
    blocked = tmp_path / "__pycache__"
    blocked.touch()
    places = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(blocked))
    assert compile_twice(tmp_path, **places) == [True, True]


def helps(module):
    """The examples that `help` shows for a module and for each of its public names."""
    yield from doctest.DocTestFinder(recurse=False).find(module)
    for name in module.__all__:
        thing = getattr(module, name)
        if inspect.ismodule(thing):
            yield from helps(thing)
        elif callable(thing):
            yield from doctest.DocTestFinder().find(thing, f"{module.__name__}.{name}")


@pytest.mark.parametrize(
    "example", [e for e in [*helps(dm), *helps(page)] if e.examples], ids=lambda e: e.name
)
def test_a_help_example_works_when_pasted(example):
    """A reader has only `import dominion_math as dm`, and none of the module's own names."""
    example.globs = {"dm": dm}
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example).failed == 0
