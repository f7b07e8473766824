"""The book's metadata, read from CITATION.cff, and its BibTeX."""

import re
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

import yaml

NAME_PARTS = ("given-names", "name-particle", "family-names", "name-suffix")


@dataclass(frozen=True)
class Author:
    """A name as it is read, and as BibTeX wants it."""

    name: str
    bibtex: str

    @classmethod
    def read(cls, fields: dict[str, Any]) -> "Author":
        """A person or an entity of the Citation File Format, in which every part of a name is optional.

        >>> Author.read({"given-names": "John", "name-particle": "von", "family-names": "Neumann"})
        Author(name='John von Neumann', bibtex='von Neumann, John')
        """
        given, particle, family, suffix = parts = [str(fields.get(part) or "") for part in NAME_PARTS]
        personal = " ".join(filter(None, parts)) if given or family else ""
        if not (name := str(fields.get("name") or personal or fields.get("alias") or "")):
            raise ValueError(f"An author in CITATION.cff needs a name, family-names or an alias: {fields}")
        if not (given and family):
            return cls(name, f"{{{_tex(name)}}}")
        pieces = map(_tex, filter(None, [f"{particle} {family}".strip(), suffix, given]))
        return cls(name, ", ".join(f"{{{p}}}" if re.search(r",|\band\b", p) else p for p in pieces))


@dataclass(frozen=True)
class Edition:
    """`url` is the site's address, with a closing slash. It, `doi` and `repository` may be empty."""

    title: str
    authors: tuple[Author, ...]
    version: str
    released: date
    url: str
    doi: str
    repository: str

    @classmethod
    def read(cls, folder: Path) -> "Edition":
        cff = yaml.safe_load((folder / "CITATION.cff").read_text(encoding="utf-8"))
        return cls(
            title=cff["title"],
            authors=tuple(map(Author.read, cff["authors"])),
            version=str(cff["version"]),
            released=date.fromisoformat(str(cff["date-released"])),
            url=cff["url"].rstrip("/") + "/" if cff.get("url") else "",
            doi=cff.get("doi") or "",
            repository=(cff.get("repository-code") or "").rstrip("/"),
        )

    @property
    def byline(self) -> str:
        return ", ".join(author.name for author in self.authors)

    def address(self, page: str) -> str:
        return self.url and f"{self.url}{page}.html"

    def bibtex(self, page: str = "", title: str = "") -> str:
        """The entry for a chapter, given its page and title, or else for the whole book.

        That is a ``@misc``, since a ``@book`` must have a publisher.
        """
        kind, key = (
            ("incollection", f"dominion-math-{Path(page).name}") if page else ("misc", "dominion-math")
        )
        fields = {
            "author": " and ".join(author.bibtex for author in self.authors),
            "title": f"{{{_tex(title or self.title)}}}",
            "booktitle": page and _tex(self.title),
            "howpublished": "" if page else "Online book",
            "year": self.released.year,
            "note": f"Version {self.version}",
            "url": self.address(page) if page else self.url,
            "doi": self.doi,
        }
        lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
        return f"@{kind}{{{key},\n{lines}}}"


def _tex(text: str) -> str:
    return re.sub(r"[&%#_$]", r"\\\g<0>", text)
