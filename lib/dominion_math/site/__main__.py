"""Refresh the written parts of the pages of the book that is in this folder."""

from pathlib import Path

from dominion_math.site.appendices import refreshed

for path in Path.cwd().glob("book/*.md"):
    path.write_text(refreshed(path), encoding="utf-8")
