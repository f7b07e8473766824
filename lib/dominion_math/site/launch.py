"""Links that run a chapter on Binder or Colab, once CITATION.cff names the repository."""

import re
from typing import Any
from urllib.parse import quote

from sphinx.application import Sphinx

from dominion_math.site.edition import Edition

ICONS = {"Binder": "_static/images/logo_binder.svg", "Colab": "_static/images/logo_colab.png"}
CAVEATS = {
    "Binder": "Binder can take minutes to start, and may lack the memory for the largest computations.",
    "Colab": "In Colab the first cell installs the library, and theorems and exercises show their markup.",
}


def addresses(repository: str, page: str) -> dict[str, str]:
    """Colab reads only GitHub, where .github/colab.py keeps a branch of chapters that install the library."""
    if not repository:
        return {}
    notebook = f"?urlpath=lab/tree/{page}.ipynb"
    if github := re.fullmatch(r"https?://(?:www\.)?github\.com/([^/]+/[^/]+?)(?:\.git)?", repository):
        return {
            "Binder": f"https://mybinder.org/v2/gh/{github[1]}/HEAD{notebook}",
            "Colab": f"https://colab.research.google.com/github/{github[1]}/blob/colab/{page}.ipynb",
        }
    return {"Binder": f"https://mybinder.org/v2/git/{quote(repository, safe='')}/HEAD{notebook}"}


def describe(app: Sphinx) -> str:
    if not (hosts := addresses(Edition.read(app.srcdir).repository, app.env.docname)):
        return ""
    opening = f"With nothing installed, the foot of each chapter's page opens it in {' or '.join(hosts)}."
    return " ".join([opening, *(CAVEATS[name] for name in hosts)])


def add_buttons(app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object) -> None:
    """The theme's own buttons would send both hosts to one branch, and refuse an unknown forge."""
    hosts = addresses(Edition.read(app.srcdir).repository, page)
    if hosts and context.get("page_source_suffix") == ".ipynb":
        buttons = [
            {"type": "link", "text": name, "tooltip": f"Open in {name}", "icon": ICONS[name], "url": url}
            for name, url in hosts.items()
        ]
        menu = {"type": "group", "tooltip": "Run online", "icon": "fas fa-rocket", "label": "launch-buttons"}
        context["header_buttons"].insert(0, menu | {"buttons": buttons})
