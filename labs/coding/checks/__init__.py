"""The checks for a forest that is written from scratch. They need NumPy and nothing else.

They judge what a function does, so any valid tie-break or use of random numbers passes. The browser
and my_forest.py get these modules as one text, so no name may stand for two things among them.
"""

from collections.abc import Callable, Collection

from .forest import measured
from .randomness import check_bootstrap, check_features
from .running import LONGEST_TEXT, Code, Failure, Names
from .splits import check_best_split, check_gini
from .trees import check_predict, check_tree
from .votes import check_oob, check_vote

# The functions that each stage asks for, and its checks.
STAGES: dict[str, tuple[tuple[str, ...], Callable[[Code], None]]] = {
    "gini": (("gini",), check_gini),
    "best-split": (("best_split",), check_best_split),
    "tree": (("grow_tree",), check_tree),
    "predict": (("predict_tree",), check_predict),
    "bootstrap": (("draw_bag", "grow_forest"), check_bootstrap),
    "features": (("offer_features", "grow_tree"), check_features),
    "vote": (("vote", "predict_forest"), check_vote),
    "oob": (("oob_error",), check_oob),
}
FINALE = "forest"
DETAILS = {"call": "Input", "expected": "Expected", "got": "Your code gave", "printed": "Printed"}


def refused(details: dict[str, str]) -> Names:
    return {"passed": False} | {name: text[:LONGEST_TEXT] for name, text in details.items()}


def attempt(solution: str, stage: str, draft: str) -> Names:
    code, (wanted, check) = Code(solution), STAGES[stage]
    try:
        code.load(stage, draft, wanted)
        check(code)
    except Failure as failure:
        return refused(failure.details)
    return {"passed": True, "message": "Every check passed.", "printed": code.preamble.getvalue()}


def is_bagging(own: Collection[str]) -> bool:
    """The learner's tree sees every feature, until the stage "features" replaces it."""
    return "tree" in own and "features" not in own


def ending(solution: str, drafts: dict[str, str], seed: int, say: Callable[[str], object]) -> Names:
    """The drafts that pass, calling each other, with our functions in the gaps."""
    own, failed, code = [], {}, Code(solution)
    for stage in filter(drafts.__contains__, STAGES):
        say(stage)
        if (report := attempt(solution, stage, drafts[stage]))["passed"]:
            own.append(stage)
        else:
            failed[stage] = report["message"]
    if not own:
        reasons = "".join(f" {stage}: {message}" for stage, message in failed.items())
        return refused({"message": f"Pass a stage first: so far, all the code is ours.{reasons}"})
    say(", ".join(own))
    m = 2 if is_bagging(own) else 1
    try:
        for stage in own:
            code.load(stage, drafts[stage], STAGES[stage][0])
        yours = measured(code, m, seed)
    except Failure as failure:
        together = f"Your stages pass alone, but not together. This call ran {', '.join(code.ran)}."
        return refused(failure.details | {"message": f"{together} {failure.details['message']}"})
    forests = {"yours": yours, "ours": measured(Code(solution), m, seed)}
    return {"passed": len(own) == len(STAGES), "own": own, "failed": failed} | forests


def run(
    solution: str,
    drafts: dict[str, str],
    stage: str,
    seed: int = 0,
    say: Callable[[str], object] = len,
) -> Names:
    """The report on one stage, or on the whole forest. `say` is told whose code is about to run."""
    if stage == FINALE:
        return ending(solution, drafts, seed, say)
    say(stage)
    return attempt(solution, stage, drafts[stage])
