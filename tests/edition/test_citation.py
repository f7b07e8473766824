"""CITATION.cff's authors and repository, as BibTeX and as links."""

import pybtex
import pytest
import yaml
from dominion_math.site import launch
from dominion_math.site.edition import Edition
from outline import ROOT
from pybtex.database import parse_string


def edition(folder, *authors):
    cff = {"title": "R&D", "authors": list(authors), "version": "2.1.0", "date-released": "2020-03-04"}
    (folder / "CITATION.cff").write_text(yaml.safe_dump(cff))
    return Edition.read(folder)


def formatted(entry, style="plain"):
    return pybtex.format_from_string(entry, style=style, output_backend="plaintext")


@pytest.mark.parametrize("style", ["plain", "unsrt", "alpha"])
def test_pybtex_formats_the_book_and_a_chapter(style):
    book = Edition.read(ROOT)
    assert f"Version {book.version}" in formatted(book.bibtex(), style)
    assert "Rules. In The Mathematics of Dominion" in formatted(book.bibtex("book/rules", "Rules"), style)


HUMBOLDT = {"given-names": "Alexander", "name-particle": "von", "family-names": "Humboldt"}
DAVIS = {"given-names": "Sammy", "family-names": "Davis", "name-suffix": "Jr."}


@pytest.mark.parametrize(
    ("fields", "name", "surname"),
    [
        (HUMBOLDT, "Alexander von Humboldt", "Humboldt"),
        (DAVIS, "Sammy Davis Jr.", "Davis"),
        (
            {"given-names": "Gabriel", "family-names": "García Márquez"},
            "Gabriel García Márquez",
            "García Márquez",
        ),
        ({"given-names": "Ann", "family-names": "Lee", "alias": "al"}, "Ann Lee", "Lee"),
        ({"given-names": "Ann", "family-names": "Lee and Low"}, "Ann Lee and Low", "{Lee and Low}"),
        ({"family-names": "Gogh", "name-particle": "van"}, "van Gogh", "{van Gogh}"),
        ({"given-names": "Teller"}, "Teller", "{Teller}"),
        ({"alias": "card_shark"}, "card_shark", r"{card\_shark}"),
        ({"name": "Smith and Sons, Ltd", "alias": "S"}, "Smith and Sons, Ltd", "{Smith and Sons, Ltd}"),
    ],
)
def test_every_kind_of_name_is_one_author(tmp_path, fields, name, surname):
    book = edition(tmp_path, fields, {"name": "Others"})
    assert book.byline == f"{name}, Others"
    author, _ = parse_string(book.bibtex(), "bibtex").entries["dominion-math"].persons["author"]
    assert " ".join(author.last_names) == surname


def test_particle_and_suffix_reach_the_reference_list(tmp_path):
    text = formatted(edition(tmp_path, HUMBOLDT, DAVIS).bibtex())
    assert "Alexander von Humboldt and Sammy Davis, Jr." in " ".join(text.split())


def test_an_author_with_no_name_is_refused_by_file(tmp_path):
    with pytest.raises(ValueError, match=r"CITATION\.cff needs a name.*someone@example\.org"):
        edition(tmp_path, {"email": "someone@example.org"})


def test_the_licences_are_not_offered_as_a_choice():
    cff = yaml.safe_load((ROOT / "CITATION.cff").read_text(encoding="utf-8"))
    assert "license" not in cff and "MIT" in cff["abstract"] and "CC BY 4.0" in cff["abstract"]


def test_colab_needs_github_and_binder_any_repository():
    assert launch.addresses("", "book/rules") == {}
    assert launch.addresses("https://example.org/a/b", "book/rules") == {
        "Binder": "https://mybinder.org/v2/git/https%3A%2F%2Fexample.org%2Fa%2Fb/HEAD"
        "?urlpath=lab/tree/book/rules.ipynb"
    }
