"""A copy of the book in a real JupyterLab, started as a reader starts it."""

import json
import os
import re
import subprocess
import sysconfig
import time
from pathlib import Path

import nbformat
import pytest
from dominion_math import cli
from dominion_math.site.appendices import refreshed
from nbformat.v4 import new_code_cell, new_notebook
from outline import PAGES, ROOT, anchors, prose, source
from playwright.sync_api import expect

SCRIPTS = Path(sysconfig.get_path("scripts"))
SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},  # draw the cells that are out of view too
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}
WARNINGS = "[title*='Not Found'], .katex-error, [title*='ParseError'], .text-red-500, .text-yellow-600"
RAW = r"\{\{|\{(cite|numref|prf|eq|ref|term)\b|Unknown (Directive|Role)|```|\)=$|\\frac"
VISIBLE_PROSE = """(page) => [...page.querySelectorAll(".myst")].map((part) => {
    const copy = part.cloneNode(true);
    copy.querySelectorAll("pre, code, .katex").forEach((element) => element.remove());
    return copy.textContent;
})"""
PATIENCE = 120_000  # milliseconds


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    """The server's address and token, and the folder that it serves."""
    home = tmp_path_factory.mktemp("lab")
    cli.copy(home)
    for name, values in SETTINGS.items():
        file = home / f"config/lab/user-settings/@jupyterlab/{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True)
        file.write_text(json.dumps(values))
    places = {f"JUPYTER_{name.upper()}_DIR": str(home / name) for name in ("config", "data", "runtime")}
    environment = {key: value for key, value in os.environ.items() if key != "DOMINION_MATH_QUIET"} | places
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--LabApp.extension_manager=readonly"]
    with subprocess.Popen([SCRIPTS / "dominion-math", "lab", *options], cwd=home, env=environment) as server:
        while not list(home.glob("runtime/jpserver-*-open.html")):
            assert server.poll() is None
            time.sleep(0.2)
        about = json.loads(next(home.glob("runtime/jpserver-*.json")).read_text())
        yield about["url"], about["token"], home / "book"
        server.terminate()


@pytest.fixture
def open_in_lab(browser, lab):
    address, token, _ = lab
    context = browser.new_context(viewport={"width": 1280, "height": 900})
    context.set_default_timeout(PATIENCE)
    context.route(lambda url: not url.startswith(address), lambda route: route.abort())

    def open_in_lab(name=""):
        tab = context.new_page()
        tab.goto(f"{address}lab/tree/{name}?reset&token={token}" if name else f"{address}?token={token}")
        return tab

    yield open_in_lab
    secret = {"Authorization": f"token {token}"}
    for session in context.request.get(f"{address}api/sessions", headers=secret).json():
        context.request.delete(f"{address}api/sessions/{session['id']}", headers=secret)
    context.close()


def test_the_start_page_lists_the_chapters_in_order_and_opens_them(open_in_lab):
    tab = open_in_lab()
    links = tab.locator(".jp-MarkdownViewer ol a")
    expect(links).to_have_count(len(PAGES) - 1, timeout=PATIENCE)
    for link, page in zip(links.all(), PAGES[1:], strict=True):
        assert f"\n# {link.inner_text()}\n".replace("’", "'") in prose(page)
    links.first.click()
    expect(tab.locator(".jp-Notebook h1")).to_have_text("The game in five minutes", timeout=PATIENCE)


@pytest.mark.parametrize("page", PAGES)
def test_page_shows_no_raw_markup_and_folds_its_solutions(open_in_lab, page):
    tab = open_in_lab(source(page).name)
    document = tab.locator(".jp-Document:visible")
    last_heading = re.findall(r"(?m)^#{1,2} (.*)", prose(page))[-1].strip("`")
    expect(document.locator(".myst :is(h1, h2)").last).to_contain_text(last_heading, timeout=PATIENCE)
    expect(document.locator(WARNINGS)).to_have_count(0, timeout=PATIENCE)
    assert [text for text in document.evaluate(VISIBLE_PROSE) if re.search(RAW, text)] == []

    solutions = prose(page).count("\n#### Solution")
    assert solutions == prose(page).count("\n### Exercise ")
    expect(document.locator(".jp-showHiddenCellsButton")).to_have_count(solutions, timeout=PATIENCE)
    exercises = document.locator(".jp-Cell:has(h2:text-is('Exercises'))")
    expect(exercises.locator("~ .jp-CodeCell:visible")).to_have_count(0)


@pytest.mark.parametrize("page", PAGES)
def test_links_name_the_file_that_holds_their_anchor(page):
    """The site finds an anchor anywhere, but JupyterLab looks only where it is told to."""
    known = {source(other).name: set(anchors(other)) for other in PAGES}
    known["bibliography.md"] |= set(re.findall(r"@\w+\{(.+),", (ROOT / "book/references.bib").read_text()))
    links = re.findall(r"\]\((?!http)([\w.-]*)#?([\w-]*)\)", prose(page))
    homes = [(file or source(page).name, anchor) for file, anchor in links]
    assert [(f, a) for f, a in homes if f not in known or (a and not {a, f"equation-{a}"} & known[f])] == []


@pytest.mark.parametrize("path", sorted(ROOT.glob("book/*.md")), ids=lambda path: path.stem)
def test_stored_appendices_are_up_to_date(path):
    assert path.read_text(encoding="utf-8") == refreshed(path), "python tasks.py rerun rules"


def test_the_myst_extension_suits_this_jupyterlab():
    command = [SCRIPTS / "jupyter-labextension", "list"]
    report = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True).stdout
    assert re.search(r"jupyterlab-myst .*OK", report) and "not compatible" not in report


def run_in_lab(open_in_lab, folder, name, code):
    kernel = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(new_notebook(cells=[new_code_cell(code)], metadata={"kernelspec": kernel}), folder / name)
    tab = open_in_lab(name)
    tab.get_by_text("| Idle").wait_for()
    tab.locator(".jp-CodeCell .cm-content").press("Control+Enter")
    return tab, tab.locator(".jp-CodeCell .jp-OutputArea")


def test_a_slip_shows_its_message_alone(open_in_lab, lab):
    code = 'import dominion_math as dm\ndm.simulate(["Provnce; Gold"])'
    _, output = run_in_lab(open_in_lab, lab[2], "slip.ipynb", code)
    expect(output).to_contain_text("did you mean 'Province'?", timeout=PATIENCE)
    assert len(output.inner_text().strip().splitlines()) <= 4


def test_long_work_draws_a_bar_that_an_interrupt_wipes(open_in_lab, lab):
    code = 'import dominion_math as dm\ndm.simulate(["Province; Gold; Silver"] * 2, 10**9)'
    tab, output = run_in_lab(open_in_lab, lab[2], "long.ipynb", code)
    expect(output.locator("progress[value]")).to_be_visible(timeout=PATIENCE)
    expect(output).to_contain_text("Simulating")
    expect(output.locator("[data-mime-type$='stderr']")).to_have_count(0)
    tab.get_by_role("button", name="Interrupt the kernel").click()
    expect(output).to_contain_text("KeyboardInterrupt", timeout=PATIENCE)
    expect(output.locator("progress")).to_have_count(0)


def test_lab_says_when_there_is_no_book(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match=r"no book in .*copy"):
        cli.main(["lab"])
