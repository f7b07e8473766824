"""The built book, a two-page sample built the same way, and a browser to read them in."""

import os
import shutil
import subprocess
import sysconfig
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from outline import ROOT
from playwright.sync_api import expect, sync_playwright

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
SAMPLE_TEXT = """(sample)=
# Gold & Silver

```{prf:theorem} Sums
:label: thm-sample
$$ 3 + 2 = 5 $$ (eq-sample)
```

Of $400{,}000$ games, $29.3\\%$ last 16.8005 turns and 731 end in a tie, a share of $\\frac{1}{2}$.

```{admonition} A fold
:class: dropdown
$$ 1 + 1 = 2 $$ (eq-folded)
```
"""
SAMPLE_TEXT += f"""
$$ {" + ".join(["x"] * 60)} $$ (eq-wide)

| {" | ".join(["Wide"] * 30)} |
|{"--|" * 30}
| {" | ".join(["1"] * 30)} |

```text
{"wide " * 60}
```
"""
SAMPLE_CODE = """import matplotlib.pyplot as plt, pandas as pd
from dominion_math.page import Bars, Grid, claim, explore, figure, say, table
GOLD = 3
print("before")
say(f"Two Golds make {2 * GOLD} coins.")
print("after")
table(pd.DataFrame({"Card": ["Gold | coin"], "Coins": [GOLD]}), "sample", "What `Gold` gives.")

plt.plot([1, 2, 3], [1, 2, 3.5])
figure("sample", "A rising line.", alt='It "rises": steadily')

for at in ("sample", "thm-sample", "eq-sample", "fig-sample", "tab-sample"):
    claim("mse2019", "Four Golds", posted="11", ours=f"{4 * GOLD}", verdict="corrected", at=at)

plt.plot([1, 2])
frames = {
    n: Grid(x=[1, 2], y=[0, 5], x_label="Coppers", y_label="Estates", legend=["Build", "Score"],
            regions=[[0, 0], [1, n % 2]], values={"Worth": [[0, 1], [2, n / 4]]})
    for n in (10, 11)
}
explore("grid", "A grid.", alt="A grid", controls=["Rounds"], frames=frames, start=11)

plt.plot([1, 2])
frames = {
    (measure, card): Bars(values={"Copper": 1, card: size * len(card)}, label=measure, decimals=0)
    for measure, size in (("Once", 1), ("Twice", 2)) for card in ("Gold", "</script>")
}
explore("bars", "Bars.", alt="Bars", controls=["Measure", "Card"], frames=frames)
"""
SAMPLE_TOC = """format: jb-book
root: book/index
defaults: {numbered: true}
parts:
  - caption: All
    chapters: [{file: book/sample}, {file: book/claims}, {file: book/citing}, {file: book/bibliography}]
"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def build(source, output):
    program = Path(sysconfig.get_path("scripts"), "jupyter-book")
    command = [program, "build", source, "--path-output", output, "-W", "--keep-going", "-q"]
    result = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONUTF8": "1"})
    if result.returncode:
        pytest.fail(result.stderr.decode(), pytrace=False)
    return output / "_build/html"


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    return build(ROOT, tmp_path_factory.mktemp("site"))


@pytest.fixture(scope="session")
def sample_notebook(tmp_path_factory):
    code = [new_code_cell(cell, metadata={"tags": ["remove-input"]}) for cell in SAMPLE_CODE.split("\n\n")]
    notebook = new_notebook(cells=[new_markdown_cell(SAMPLE_TEXT), *code])
    NotebookClient(notebook, kernel_name="python3").execute()
    path = tmp_path_factory.mktemp("sample") / "book/sample.ipynb"
    path.parent.mkdir()
    nbformat.write(notebook, path)
    return path


@pytest.fixture(scope="session")
def sample_site(sample_notebook):
    """The sample, with the book's own settings, a site address, a repository and a stand-in PDF."""
    folder = sample_notebook.parents[1]
    for name in ("_config.yml", "book/references.bib", "book/claims.md", "book/bibliography.md"):
        shutil.copy(ROOT / name, folder / name)
    (folder / "book/index.md").write_text("# Front\n\n{{ bibtex }}\n")
    (folder / "book/citing.md").write_text(
        "(citing-rerun)=\n# Citing\n\n<!-- pdf -->\n\n<!-- launch -->\n\n<!-- clone -->\n"
    )
    (folder / "_toc.yml").write_text(SAMPLE_TOC)
    (folder / "CITATION.cff").write_text(
        "title: A Sample\nauthors: [{name: Its makers}]\nversion: 2.1.0\ndate-released: 2020-03-04\n"
        "url: https://example.org/sample\nrepository-code: https://github.com/someone/sample.git\n"
    )
    (folder / "_build/latex").mkdir(parents=True)
    (folder / "_build/latex/dominion-math.pdf").write_text("the sample's PDF")
    return build(folder, folder)


@pytest.fixture(scope="session")
def browser():
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not program:
        stop = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        stop(f"The browser tests need Chromium: none of {', '.join(BROWSERS)} is on PATH.")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser):
    """Opens a page of a built site. A console error or a request to anywhere else fails the test."""
    faults, servers = [], []
    context = browser.new_context(color_scheme="dark", reduced_motion="reduce")
    context.set_default_timeout(90_000)
    context.on("console", lambda message: message.type == "error" and faults.append(message.text))
    context.on("weberror", lambda error: faults.append(str(error.error)))

    def refuse(route):
        faults.append(f"external request: {route.request.url}")
        route.abort()

    def visit(folder, page, *, served=True, width=1280):
        address = folder.as_uri()
        if served:
            server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder))
            threading.Thread(target=server.serve_forever, daemon=True).start()
            servers.append(server)
            address = f"http://127.0.0.1:{server.server_port}"
        tab = context.new_page()
        tab.set_viewport_size({"width": width, "height": 740})
        tab.route(lambda url: not url.startswith(f"{address}/"), refuse)
        tab.goto(f"{address}/{page}")
        tab.evaluate("async () => { await window.MathJax?.startup?.promise; await document.fonts.ready }")
        return tab

    yield visit
    context.close()
    for server in servers:
        server.shutdown()
        server.server_close()
    assert not faults
