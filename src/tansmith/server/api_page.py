"""The OpenAPI page, made here because FastAPI's own loads its scripts from another site."""

from __future__ import annotations

import json
import re
from html import escape
from typing import Any

_STYLE = """
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
body { max-width: 52rem; margin: 2rem auto; padding: 0 1rem }
h2 { margin-top: 2.5rem; font: 600 1.2rem ui-monospace, monospace }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; vertical-align: top; padding: .3rem .8rem .3rem 0; border-top: 1px solid #8885 }
pre { padding: .7rem; background: #8882; white-space: pre-wrap; overflow-wrap: anywhere }
"""


def api_page(document: dict[str, Any], base: str) -> str:
    """The OpenAPI document as a page for people. `base` is the server's address, for the examples."""
    title, about = (escape(document["info"][key]) for key in ("title", "description"))
    routes = (_route(path, verbs["post"], document, base) for path, verbs in document["paths"].items())
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8"><link rel="icon" href="data:,">'
        f'<meta name="viewport" content="width=device-width"><title>{title}</title><style>{_STYLE}</style>'
        f'<main><h1>{title}</h1><p>{about} For programs: <a href="/openapi.json">openapi.json</a>.</p>'
        f"{''.join(routes)}</main></html>"
    )


def _route(path: str, route: dict[str, Any], document: dict[str, Any], base: str) -> str:
    body = route["requestBody"]
    if options := body["content"].get("application/json"):
        fields = document["components"]["schemas"][options["schema"]["$ref"].rpartition("/")[2]]["properties"]
        sample = '{"fitness": {"corners": -1}}' if "fitness" in fields else '{"count": 3}'
        takes, example = (
            "A JSON object of these options.",
            f"-H 'Content-Type: application/json' -d '{sample}'",
        )
    else:
        fields = {parameter["name"]: parameter["schema"] for parameter in route["parameters"]}
        takes, example = f"{body['description']} Options go in the query.", "--data-binary @cat.png -o result"
    rows = "".join(_row(name, schema) for name, schema in fields.items())
    return (
        f"<h2>POST {escape(path)}</h2><p>{_prose(route['description'])}</p><p>Body: {_prose(takes)}</p>"
        f"<table><tr><th>option<th>kind<th>default<th>meaning{rows}</table>"
        f"<pre>{escape(f'curl {base}{path} {example}')}</pre>"
    )


def _prose(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))


def _row(name: str, schema: dict[str, Any]) -> str:
    kind = schema.get("anyOf", [schema])[0]
    default = json.dumps(schema["default"]) if "default" in schema else ""
    cells = name, " | ".join(kind.get("enum", [kind.get("type", "")])), default, schema.get("description", "")
    return "<tr>" + "".join(f"<td>{escape(cell)}" for cell in cells)
