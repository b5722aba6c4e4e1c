import json
import shutil
import subprocess
from string import Formatter

import pytest

from tansmith import InputError, words
from tansmith.words import _, catalogue, language, languages, listed, named, ngettext, number, speaking
from tansmith.words.extraction import PACKAGE, messages, updated
from tansmith.words.web import for_web, forms, is_translated, web_catalogue

SCRIPT = """
const label = `<b>${_("Hello, {name}", { name: pgettext("animal", 'a "seal"') })}</b>`;
const count = ngettext(
  "{n} piece",
  "{n} pieces",
  n,
);
other._("no message");
"""


def blanks(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


@pytest.fixture(scope="module")
def template():
    return messages()


@pytest.mark.parametrize("code", languages()[1:])
def test_no_catalogue_lacks_a_message_or_a_blank(code, template):
    lacking = []
    for wanted in (one for one in template if one.id):
        found = catalogue(code).get(forms(wanted.id)[0], wanted.context)
        if not found or not is_translated(found) or for_web(found) != for_web(wanted):
            lacking.append(wanted.id)
            continue
        *singular, plural = map(blanks, forms(found.string))
        assert plural == blanks(forms(wanted.id)[-1]), found.string
        assert all(plural - {"n"} <= form <= plural for form in singular), found.string
    assert lacking == [], "run `make words`, and translate these"


def test_a_language_is_current_only_inside_its_block():
    with speaking("de-AT"):
        assert (language(), number(1234.5), listed(["a", "b", "c"])) == ("de", "1.234,5", "a, b und c")
    assert (language(), number(1230), listed(["a", "b", "c"])) == ("en", "1,230", "a, b and c")
    with pytest.raises(InputError, match="no language has the code 'xx'; choose from en, de"), speaking("xx"):
        pass


@pytest.fixture
def polish(tmp_path, monkeypatch):
    """A new language with three plural forms, added as a translator would: one file."""
    (tmp_path / "web").mkdir()
    (tmp_path / "web" / "app.js").write_text(SCRIPT)
    (tmp_path / "book.py").write_text("from tansmith.words import _\nf\"{_('Answers')}\"")
    monkeypatch.setattr(words, "CATALOGUES", tmp_path)
    text = updated("pl", messages(tmp_path)).decode()
    for english, translation in {"Hello, {name}": "Cześć, {name}", "Answers": "Odpowiedzi"}.items():
        text = text.replace(f'"{english}"\nmsgstr ""', f'"{english}"\nmsgstr "{translation}"')
    for form, translation in enumerate(["element", "elementy", "elementów"]):
        text = text.replace(f'msgstr[{form}] ""', f'msgstr[{form}] "{{n}} {translation}"')
    (tmp_path / "pl.po").write_text(text, "utf-8")
    return {(one.context, one.id) for one in messages(tmp_path) if one.id}


COUNTS = [1, 2, 5, 12, 22, 101, 312, 322]
POLISH = ["element", "elementy", "elementów", "elementów", "elementy", "elementów", "elementów", "elementy"]
SAID = ["Cześć, {x}", *(f"{n} {noun}" for n, noun in zip(COUNTS, POLISH, strict=True)), 'a "seal"']


def test_a_new_language_is_one_file(polish):
    assert polish == {
        (None, "Answers"),
        (None, "Hello, {name}"),
        ("animal", 'a "seal"'),
        (None, ("{n} piece", "{n} pieces")),
    }
    with speaking("pl"):
        counted = [ngettext("{n} piece", "{n} pieces", n) for n in COUNTS]
        assert [_("Hello, {name}", name="{x}"), *counted, named("animal", 'a "seal"')] == SAID


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_web_says_the_same_from_the_same_file(polish):
    served = web_catalogue("pl")
    assert "Answers" not in served["messages"]
    script = f"""
        import * as words from "{(PACKAGE / "web" / "language.js").as_uri()}";
        words.speak({json.dumps(served)});
        console.log(JSON.stringify([
          words.nearest(["it", "pl-PL", "en"], ["en", "pl"]),
          words._("Hello, {{name}}", {{ name: "{{x}}" }}),
          ...{COUNTS}.map((n) => words.ngettext("{{n}} piece", "{{n}} pieces", n)),
          words.pgettext("animal", 'a "seal"'),
        ]));"""
    done = subprocess.run(["node", "--input-type=module", "-e", script], capture_output=True, check=True)
    assert json.loads(done.stdout) == ["pl", *SAID]
