"""The citing page's instructions, followed as written, and the branch that Colab opens."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest
from bs4 import BeautifulSoup
from outline import ROOT

SHORT_TOC = """format: jb-book
root: book/citing
parts: [{caption: All, chapters: [{file: book/bibliography}]}]
"""


def run(*command, cwd):
    """Run a program with no way to the checkout's library."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


def citing(site):
    return BeautifulSoup((site / "book/citing.html").read_text(encoding="utf-8"), "html.parser").article


def command(site, start):
    """The page's one command that starts so."""
    lines = [line for block in citing(site).select("pre") for line in block.text.splitlines()]
    (line,) = (line for line in lines if line.startswith(start))
    return shlex.split(line)


def wheel(site):
    return site / "book" / citing(site).select_one("a[download][href$='.whl']")["href"]


@pytest.fixture(scope="module")
def programs(site, tmp_path_factory):
    """The programs of a new environment, with the site's wheel installed. Its dependencies are ours."""
    folder = tmp_path_factory.mktemp("reader")
    venv.create(folder / "env")
    paths = sysconfig.get_paths("venv", vars={"base": folder / "env"})
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    shutil.copy(wheel(site), folder)
    offline = "--no-deps", "--no-index", "--ignore-installed"
    run(Path(paths["scripts"], "python"), "-m", *command(site, "pip install"), *offline, cwd=folder)
    return Path(paths["scripts"])


def test_a_downloaded_notebook_runs_with_the_sites_wheel(site, programs, tmp_path):
    name = command(site, "jupyter lab shuffles")[-1]
    notebook = nbformat.read(site / "_sources/book" / name, as_version=4)
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    script = f"{code[0]}\nimport dominion_math\nprint(dominion_math.__file__)"
    library = run(programs / "python", "-c", script, cwd=tmp_path).splitlines()[-1]
    assert Path(library).is_relative_to(programs.parent)


def test_the_book_that_the_wheel_writes_builds_a_site_with_the_same_wheel(site, programs, tmp_path):
    program, *arguments = command(site, "dominion-math copy")
    run(programs / program, *arguments, cwd=tmp_path)
    book = tmp_path / command(site, "cd ")[1]
    program, *arguments = command(site, "dominion-math lab")
    assert "JupyterLab" in run(programs / program, *arguments, "--help", cwd=book)
    assert (book / "book/shuffles.ipynb").exists()
    (book / "_toc.yml").write_text(SHORT_TOC)
    old_pdf = book / "_build/latex/dominion-math.pdf"
    old_pdf.parent.mkdir(parents=True)
    old_pdf.touch()
    os.utime(old_pdf, (0, 0))
    build = "from jupyter_book.cli.main import main; main()"
    run(programs / "python", "-c", build, "build", ".", "-W", "-q", cwd=book)

    again = book / "_build/html"
    assert not citing(again).select("a[href$='.pdf']"), "a PDF older than the pages is offered"
    assert wheel(again).name == wheel(site).name
    with ZipFile(wheel(site)) as first, ZipFile(wheel(again)) as second:
        assert sorted(first.namelist()) == sorted(second.namelist())
        for name in first.namelist():
            assert sorted(first.read(name).splitlines()) == sorted(second.read(name).splitlines()), name


def test_the_citing_page_shows_no_placeholder_built_or_not(site):
    source = (ROOT / "book/citing.md").read_text(encoding="utf-8")
    assert not re.search(r"\{\{|ADDRESS", source)
    assert not re.search(r"<!--|ADDRESS", str(citing(site)))


@pytest.mark.parametrize("setting", ["repository-code: https://github.com/a/b", "# repository-code: later"])
def test_colabs_branch_installs_the_commit_that_it_came_from(tmp_path, setting):
    clone, origin = tmp_path / "clone", tmp_path / "origin"
    run("git", "init", "--bare", origin, cwd=tmp_path)
    run("git", "clone", origin, clone, cwd=tmp_path)
    (clone / "book").mkdir()
    shutil.copy(ROOT / "book/rules.ipynb", clone / "book")
    (clone / "CITATION.cff").write_text(f"title: A Sample\n{setting}\n")
    run("git", "add", ".", cwd=clone)
    run("git", "-c", "user.name=A", "-c", "user.email=a@example.org", "commit", "-m", "Start", cwd=clone)
    commit = run("git", "rev-parse", "HEAD", cwd=clone)

    run(sys.executable, ROOT / ".github/colab.py", "https://github.com/a/b", cwd=clone)
    if setting.startswith("#"):
        assert run("git", "branch", cwd=origin) == ""
    else:
        notebook = nbformat.reads(run("git", "show", "colab:book/rules.ipynb", cwd=origin), as_version=4)
        nbformat.validate(notebook)
        assert notebook.cells[0].source.endswith(
            f'%pip install --quiet "git+https://github.com/a/b@{commit}"'
        )
        assert notebook.cells[1:] == nbformat.read(ROOT / "book/rules.ipynb", as_version=4).cells
