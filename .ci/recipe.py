"""Print a recipe of the manual, or the shell steps of a CI file, so that they run as written."""

import sys
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parent.parent


def recipe(first_words: str) -> str:
    """The fenced block that starts with these words."""
    pages = [(ROOT / "docs" / name).read_text() for name in ("integrations.md", "gitops.md")]
    blocks = [block for page in pages for block in page.split("```")[1::2]]
    return next(body for block in blocks if (body := block.split("\n", 1)[1]).startswith(first_words))


def main(wanted: str) -> None:
    if wanted.startswith("action "):
        steps = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"]
        print(next(step["run"] for step in steps if step["name"].startswith(wanted.removeprefix("action "))))
    elif wanted == "gitlab job":
        job = yaml.safe_load(recipe("# .gitlab-ci.yml"))["capilint"]
        variables = [f'export {name}="{value}"' for name, value in job["variables"].items()]
        print("\n".join(variables + job["before_script"] + job["script"]))
    else:
        print(recipe(wanted), end="")


if __name__ == "__main__":
    main(sys.argv[1])
