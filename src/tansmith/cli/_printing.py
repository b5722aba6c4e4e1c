"""What `book` and `worksheet` share."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

Paper = Annotated[
    str,
    typer.Option(
        metavar="SIZE", help="A name such as a4, a3-landscape or letter; 152x229 in millimetres; or 6x9in."
    ),
]
Size = Annotated[
    float | None, typer.Option(metavar="MM", help="The side of your assembled set: print at true size.")
]
PerPage = Annotated[int | None, typer.Option(metavar="N", help="Figures to a page, not at true size.")]
Outline = Annotated[bool, typer.Option("--outline", help="Draw lines only, to save ink.")]
Greyscale = Annotated[bool, typer.Option("--greyscale", "--grayscale", help="Use black ink only.")]
Fonts = Annotated[
    list[Path] | None,
    typer.Option("--font", metavar="FILE", help="A font for other scripts; may be repeated."),
]
