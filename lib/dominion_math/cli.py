"""The ``dominion-math`` command, which writes out the book for a reader with no checkout, and opens it."""

import argparse
import os
import shutil
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

CONTENTS = ("_config.yml", "_toc.yml", "CITATION.cff", "LICENSE", "book")
PACKAGE = Path(__file__).parent
NEXT_STEPS = """In that folder, with the package's [book] extra installed:
  dominion-math lab                           read and rerun the chapters
  jupyter execute --inplace book/NAME.ipynb   rerun one chapter
  jupyter-book build .                        build the site"""


def edition() -> Path:
    """The folder that holds the book: in the wheel, or else the checkout."""
    return PACKAGE / "edition" if (PACKAGE / "edition").is_dir() else PACKAGE.parents[1]


def book_files() -> dict[Path, Path]:
    """The book's files, by their place in a copy."""
    home = edition()
    found = (path for name in CONTENTS for path in (home / name, *sorted((home / name).rglob("*"))))
    places = {path.relative_to(home): path for path in found if path.is_file()}
    return {
        place: path
        for place, path in places.items()
        if not any(part.startswith((".", "__")) for part in place.parts)
    }


def copy(folder: Path) -> int:
    """Write the book into `folder` and count its files. If any is already there, write nothing."""
    files = book_files()
    if taken := [place for place in files if (folder / place).exists() or (folder / place).is_symlink()]:
        more = f" and {len(taken) - 1} more of the book's files" if taken[1:] else ""
        raise FileExistsError(
            f"{folder} already has {taken[0]}{more}. Nothing was written: choose another folder."
        )
    for place in files:
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
    for place, path in files.items():
        shutil.copyfile(path, folder / place)
    return len(files)


def lab(folder: Path, options: Sequence[str]) -> None:
    """Run JupyterLab on the book in `folder`, from its start page, with Markdown files shown as pages."""
    if not (folder / "book").is_dir():
        sys.exit(
            f"dominion-math: there is no book in {folder.resolve()}. `dominion-math copy DIR` writes one."
        )
    if not find_spec("jupyterlab"):
        sys.exit("dominion-math: JupyterLab is missing. Install this package with its [book] extra.")
    from jupyterlab.labapp import LabApp

    settings = [os.environ.get("JUPYTER_CONFIG_PATH"), str(PACKAGE / "lab")]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, settings))
    start = "README.md" if (folder / "book/README.md").exists() else "index.md"
    LabApp.launch_instance([str(folder / "book"), f"--LabApp.default_url=/lab/tree/{start}", *options])


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="dominion-math", description="The Mathematics of Dominion")
    commands = parser.add_subparsers(required=True, dest="command")
    summary = "write the chapters and the book's settings into DIR, never overwriting a file"
    commands.add_parser("copy", help=summary, description=summary).add_argument("DIR", type=Path)
    summary = "open the book that is in this folder in JupyterLab, which takes any further options"
    commands.add_parser("lab", help=summary, description=summary)
    known, options = parser.parse_known_args(arguments)
    if known.command == "lab":
        return lab(Path(), options)
    folder = parser.parse_args(arguments).DIR.expanduser()
    try:
        count = copy(folder)
    except OSError as error:
        sys.exit(f"dominion-math: {error}")
    print(f"Wrote {count} files to {folder}. {NEXT_STEPS}")
