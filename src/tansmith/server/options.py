"""What the API's routes take, with the limits and the words that its OpenAPI page shows."""

from typing import Annotated, Any, Literal

from fastapi import Depends, Query
from pydantic import BaseModel, ConfigDict, Field

from tansmith.model.limits import DEFAULT_TIMEOUT, MOST_PIECE_CORNERS, MOST_PIECES
from tansmith.model.sets import SET_NAMES
from tansmith.server.uploads import upload
from tansmith.words import languages

File = Annotated[tuple[bytes, str], Depends(upload)]  # its content and its name
_SETS = f"One of {', '.join(SET_NAMES)}; or a set of your own, as the JSON that /api/pieces gives."
Set = Annotated[str, Query(alias="set", description=_SETS)]
PackSet = Annotated[
    str | None,
    Query(alias="set", description=f"{_SETS} By default a pack's own, else tangram."),
]
Seconds = Annotated[float, Query(gt=0, le=DEFAULT_TIMEOUT, description="Seconds for each figure.")]
Exact = Annotated[bool, Query(description="Do not fit pieces to a rough figure.")]
Flips = Annotated[bool, Query(description="Whether pieces may be turned over.")]
All = Annotated[bool, Query(description="Find every answer, and count them.")]
Light = Annotated[bool, Query(description="Give a figure with very many answers a few, and no grade.")]
OwnAnswer = Annotated[bool, Query(description="Explain the first answer that the file itself holds.")]
Pages = Annotated[
    str | None, Query(max_length=300, description="The pages to read of a PDF or TIFF, such as 1-3,5.")
]
Target = Annotated[
    str,
    Query(max_length=20_000, description="The figure to be made: its corners, WKT, JSON or built-in name."),
]
Count = Annotated[int, Query(ge=1, le=100)]
Title = Annotated[str | None, Query(max_length=300)]
TrueSize = Annotated[float | None, Query(description="The assembled set's side in mm, for true size.")]
Outline = Annotated[bool, Query(description="Lines only, to save ink.")]
Paper = Annotated[str, Query(max_length=60, description="Such as a4, letter, 152x229 (in mm) or 6x9in.")]
Lang = Annotated[str, Query(max_length=20, description=f"One of {', '.join(languages())}.")]
Prose = Annotated[str, Query(max_length=2000)]
Margin = Annotated[float, Query(description="In mm.")]
Key = Annotated[bool, Query(description="Give the answer key in place of the sheet.")]
CutFormat = Annotated[Literal["svg", "dxf", "stl", "3mf"], Query(alias="format")]
Size = Annotated[float, Query(description="The assembled set's side in mm.")]
Pixels = Annotated[int, Query(ge=16, le=2048, description="Each picture's width.")]
Scale = Annotated[float | None, Query(description="Pixels to a unit.")]
Splits = Annotated[
    str | None, Query(max_length=60, description="Shares such as 80,10,10; a folder for each.")
]
Kerf = Annotated[float, Query(description="The beam's width in mm.")]
Bed = Annotated[str | None, Query(max_length=60, description="The machine's bed, such as 495x279 (in mm).")]
Frames = Annotated[bool, Query(description="A frame for each figure.")]
Cards = Annotated[bool, Query(description="An engraved card for each figure.")]
Millimetres = Annotated[float | None, Query(description="In mm.")]
Preview = Annotated[
    bool,
    Query(
        description="Give JSON: the `count` of sheets, and `width`, `height` and `svg` of the first `sheets`."
    ),
]
BuiltIn = Annotated[bool, Query(description="Keep the game's own figures too.")]


class Piece(BaseModel):
    piece: str
    corners: list[tuple[float, float]] = Field(max_length=MOST_PIECE_CORNERS)


class Making(BaseModel):
    model_config = ConfigDict(extra="forbid")

    count: int = Field(12, ge=1, le=100, description="How many figures.")
    seed: int = Field(0, description="A seed always gives the same figures.")
    pieces: str = Field("tangram", alias="set", description="A built-in set.")
    where: str = Field(
        "", max_length=1000, description="Conditions, such as corners<=12, answers=1, level=2..3."
    )
    symmetry: Literal["mirror", "turn", "any"] | None = None
    holes: bool = Field(True, description="Allow holes.")
    points: bool = Field(False, description="Allow pieces that touch only at a point.")
    grid: bool = Field(False, description="Keep all pieces on one grid.")
    timeout: float = Field(5, gt=0, le=DEFAULT_TIMEOUT, description="Seconds to look for a new figure.")


class Breeding(Making):
    parents: list[Annotated[list[Piece], Field(max_length=MOST_PIECES)]] = Field(
        [], max_length=100, description="Arrangements to breed from, each a list of {piece, corners}."
    )
    fitness: dict[str, float] = Field({}, description="A weight for each measure that should be high or low.")


class Imagining(BaseModel):
    model_config = ConfigDict(extra="forbid")

    word: str = Field(min_length=1, max_length=100, description="What to draw, such as giraffe.")
    count: int = Field(4, ge=1, le=50, description="How many figures.")
    seed: int = Field(0, description="Another seed gives other figures.")
    new: bool = Field(False, description="Leave out the library's figures.")


def _imagining(body: Imagining) -> dict[str, Any]:
    return body.model_dump()


def _making(body: Making) -> dict[str, Any]:
    return body.model_dump()


def _breeding(body: Breeding) -> dict[str, Any]:
    return body.model_dump()


MakingBody = Annotated[dict[str, Any], Depends(_making)]
ImaginingBody = Annotated[dict[str, Any], Depends(_imagining)]
BreedingBody = Annotated[dict[str, Any], Depends(_breeding)]
