"""Topic models by anchor words and regularized EM, as a scikit-learn estimator."""

import os

from kedge import _core, anchors
from kedge._estimator import TopicModel
from kedge._regularizers import (
    Decorrelation,
    OnTopics,
    Relative,
    Scheduled,
    SmoothPhi,
    SmoothTheta,
    SparsePhi,
    SparseTheta,
)
from kedge._results import Effects, Note, Report

__all__ = [
    "Decorrelation",
    "Effects",
    "Note",
    "OnTopics",
    "Relative",
    "Report",
    "Scheduled",
    "SmoothPhi",
    "SmoothTheta",
    "SparsePhi",
    "SparseTheta",
    "TopicModel",
    "anchors",
]

# A forked child would wait for ever for the threads that GNU's OpenMP keeps in its parent.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_core.end_idle_threads)
