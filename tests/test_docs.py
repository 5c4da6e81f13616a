"""The manual's links, paths and names lead somewhere."""

import re
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
FOLDERS = ("balance", "benchmarks", "bot", "cogs", "db", "game", "scripts", "tests", "trials")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@cache
def words_in_the_code():
    files = [file for folder in FOLDERS for file in (ROOT / folder).rglob("*.py")]
    return {word for file in files for word in re.findall(r"\w+", file.read_text("utf-8"))}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_path_exists(page):
    text = page.read_text("utf-8")

    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{target.name} has no #{anchor}"
    for path in re.findall(rf"`((?:{'|'.join(FOLDERS)})/[\w/.]*)`", text):
        assert (ROOT / path).exists()


@pytest.mark.parametrize("page", ["CONTRIBUTING.md", "docs/architecture.md"])
def test_every_name_that_a_contributor_is_given_is_in_the_code(page):
    quoted = re.findall(r"`([A-Za-z_][\w.]*)`", (ROOT / page).read_text("utf-8"))
    names = {name.split(".")[-1] for name in quoted if not name.endswith((".md", ".toml"))}
    tools = {file.stem for file in ROOT.glob("scripts/*.py")}

    assert names - words_in_the_code() - tools <= {"NAME"}
