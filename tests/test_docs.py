import ast
import doctest
import inspect
import re
from pathlib import Path

import pytest

import tansmith
from tansmith.cli._app import COMMANDS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", [p for p in PAGES if ">>>" in p.read_text("utf-8")], ids=lambda p: p.name)
def test_examples_run(page, tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    text = page.read_text("utf-8").replace("\n```", "\n\n```")
    test = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner().run(test).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


@pytest.mark.parametrize("name", tansmith.__all__)
def test_every_public_name_is_documented(name):
    # From the source, since Python invents a docstring for a dataclass.
    assert ast.get_docstring(ast.parse(inspect.getsource(getattr(tansmith, name))).body[0])
    assert re.search(rf"`{name}[`(]", (ROOT / "docs" / "library.md").read_text("utf-8"))


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_is_on_its_commands_page(run, name):
    index = (ROOT / "docs" / "commands.md").read_text("utf-8")
    (links,) = re.findall(rf"^\|[^|]*`{name}`.*", index, re.M)
    pages = re.findall(r"\((\w+\.md)", links) or ["commands.md"]
    manual = "".join((ROOT / "docs" / page).read_text("utf-8") for page in pages)
    named = {word.replace("--no-", "--") for word in re.findall(r"(?<![\w-])--?[a-z][\w-]*", manual)}
    options = re.findall(r"^  (?:(-\w), )?(--[\w-]+)", run(name, "--help").out, re.M)
    options.remove(("", "--help"))
    assert [long for short, long in options if not {short, long.replace("--no-", "--")} & named] == []
