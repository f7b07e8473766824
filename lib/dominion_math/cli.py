"""The ``dominion-math`` command, which writes out the book for a reader who has no checkout."""

import argparse
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

CONTENTS = ("_config.yml", "_toc.yml", "CITATION.cff", "LICENSE", "book")
PACKAGE = Path(__file__).parent
NEXT_STEPS = """In that folder, with the package's [book] extra installed:
  jupyter lab book                            read and rerun the chapters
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


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="dominion-math", description="The Mathematics of Dominion")
    commands = parser.add_subparsers(required=True, dest="command")
    summary = "write the chapters and the book's settings into DIR, never overwriting a file"
    commands.add_parser("copy", help=summary, description=summary).add_argument("DIR", type=Path)
    folder = parser.parse_args(arguments).DIR.expanduser()
    try:
        count = copy(folder)
    except OSError as error:
        sys.exit(f"dominion-math: {error}")
    print(f"Wrote {count} files to {folder}. {NEXT_STEPS}")
