"""The files that the site offers: the library's wheel, and the PDF if it has been built."""

import shutil
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from sphinx.application import Sphinx
from sphinx.util.osutil import relative_uri

from dominion_math import cli

FOLDER = "downloads"
PDF = "dominion-math.pdf"
INSTALLER_FILES = ("INSTALLER", "REQUESTED", "direct_url.json")


def clear(app: Sphinx) -> None:
    """An earlier build's files must not outlive it."""
    shutil.rmtree(app.outdir / FOLDER, ignore_errors=True)


def offer_wheel(app: Sphinx) -> str:
    if app.builder.format != "html":
        return ""
    folder = _folder(app)
    wheel = _build(cli.edition(), folder) if (cli.edition() / "pyproject.toml").exists() else _repack(folder)
    command = f'```text\npip install "./{wheel.name}[book]"\n```'
    return f"Download {_link(app, wheel, 'the wheel')}, and in the folder where you saved it:\n\n{command}"


def offer_pdf(app: Sphinx) -> str:
    """The PDF, unless a page or the metadata has changed since it was built."""
    pdf = app.outdir.parent / "latex" / PDF
    sources = [app.srcdir / "CITATION.cff", *(Path(app.env.doc2path(page)) for page in app.env.found_docs)]
    if app.builder.format != "html" or not pdf.exists():
        return ""
    if pdf.stat().st_mtime < max(source.stat().st_mtime for source in sources):
        return ""
    copy = Path(shutil.copy(pdf, _folder(app)))
    return f"The whole book is also {_link(app, copy, 'one PDF')}."


def _folder(app: Sphinx) -> Path:
    (app.outdir / FOLDER).mkdir(parents=True, exist_ok=True)
    return app.outdir / FOLDER


def _link(app: Sphinx, file: Path, text: str) -> str:
    address = relative_uri(app.env.docname, f"{FOLDER}/{file.name}")
    return f'<a href="{address}" download>{text}</a> ({file.stat().st_size / 1e6:.1f} MB)'


def _build(checkout: Path, folder: Path) -> Path:
    from hatchling.builders.wheel import WheelBuilder  # only a checkout needs it

    (wheel,) = WheelBuilder(str(checkout)).build(directory=str(folder), versions=["standard"])
    return Path(wheel)


def _repack(folder: Path) -> Path:
    """With no checkout, zip up again the files that the library's wheel installed."""
    installed = distribution("dominion-math")
    name = f"dominion_math-{installed.version}"
    path, record = folder / f"{name}-py3-none-any.whl", f"{name}.dist-info/RECORD"
    rows = [f"{record},,\n"]
    with ZipFile(path, "w", ZIP_DEFLATED, strict_timestamps=False) as wheel:
        for file in installed.files or []:
            if file.hash and file.parts[0] != ".." and file.name not in INSTALLER_FILES:
                wheel.write(file.locate(), str(file))
                rows.append(f"{file},{file.hash.mode}={file.hash.value},{file.size}\n")
        wheel.writestr(record, "".join(rows))
    return path
