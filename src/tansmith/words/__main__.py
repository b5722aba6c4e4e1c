"""`python -m tansmith.words [CODE]...` brings every catalogue up to date, and starts those that are named."""

import sys

from tansmith.words import CATALOGUES, catalogue, languages
from tansmith.words.extraction import messages, updated
from tansmith.words.web import is_translated

template = messages()
for code in dict.fromkeys([*languages()[1:], *sys.argv[1:]]):
    (CATALOGUES / f"{code}.po").write_bytes(updated(code, template))
    print(f"{code}.po: {sum(not is_translated(one) for one in catalogue(code) if one.id)} to translate")
