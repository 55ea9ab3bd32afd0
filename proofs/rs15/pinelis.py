"""Pinelis's inequality, which the slides quote and so do we."""

from omd_verify.derive import Quoted

from . import paper

paper["pinelis"].states(
    Quoted("pinelis"),
    reading="The slide does not define D. We take Pinelis's definition, "
    "‖x + y‖² + ‖x − y‖² ≤ 2‖x‖² + 2D²‖y‖². The statement covers finitely supported laws, "
    "finitely many steps and every finite dimension, with σ > 0.",
)
