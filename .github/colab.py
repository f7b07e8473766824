"""Push the branch that the Colab buttons open, in which each chapter first installs the library.

Colab opens a notebook from GitHub with nothing beside it. The Pages workflow runs this in a throwaway clone,
and gives it the repository's address.
"""

import json
import re
import subprocess
import sys
from pathlib import Path


def git(*arguments: str) -> str:
    return subprocess.run(["git", *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def main(repository: str) -> None:
    if not re.search(r"^repository-code:", Path("CITATION.cff").read_text(encoding="utf-8"), re.MULTILINE):
        print("CITATION.cff has no repository-code, so the site has no Colab buttons.")
        return
    install = f'%pip install --quiet "git+{repository}@{git("rev-parse", "HEAD")}"'
    cell = {"cell_type": "code", "id": "install", "metadata": {}, "execution_count": None, "outputs": []}
    for path in Path("book").glob("*.ipynb"):
        notebook = json.loads(path.read_text(encoding="utf-8"))
        notebook["cells"].insert(
            0, cell | {"source": f"# Run this first: it installs the library.\n{install}"}
        )
        path.write_text(json.dumps(notebook, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
    identity = "-c", "user.name=Pages workflow", "-c", "user.email=pages@example.invalid"
    git(*identity, "commit", "--message", "Install the library in each chapter's first cell", "book")
    git("push", "--force", "origin", "HEAD:refs/heads/colab")


if __name__ == "__main__":
    main(sys.argv[1])
