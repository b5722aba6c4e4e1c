"""Finds the figures in a picture: propose, see pieces, judge by fitting, choose, and account for the rest.

The plainest layer is tried first, and the others only if edges are left that it does not explain.
"""

from __future__ import annotations

from tansmith.model.sets import PieceSet
from tansmith.pictures.accounting import Account, Found
from tansmith.pictures.layers import View
from tansmith.pictures.trial import Trial


def found_in(view: View, piece_set: PieceSet) -> list[Found]:
    trial = Trial(view, piece_set)
    trial.look(view, view.plainest())
    if trial.explains_all():
        return [Found([verdict.best], plain=not verdict.best.pieces) for verdict in trial.chosen()]
    trial.look(view, view.others(), closely=True)
    account = Account(trial)
    if not trial.sure and all(candidate.bare for candidate in account.likely([])):
        afar = view.from_afar()
        trial.look(afar, afar.plainest())
    return account.found()
