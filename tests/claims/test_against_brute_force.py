"""The verdicts on generated claims, and those of each method alone, beside those of playing everything."""

from collections import Counter

import pytest

from claims.brute_force import truth_of
from claims.generated_claims import CLAIMS_EACH, generated_pack
from paperfoe.analysis.claims.pasting import pasted
from paperfoe.analysis.claims.settling import Hearing, settle
from paperfoe.analysis.effort import Effort
from support.thoroughness import batches

CLAIMS = 125
AMPLE = 5_000_000


@pytest.mark.parametrize("batch", batches(CLAIMS // CLAIMS_EACH), ids=str)
def test_each_verdict_is_true_and_each_case_against_a_claim_fails_when_pasted(batch):
    tally, left_by_the_solver = Counter(), 0
    for seed in batch:
        generated = generated_pack(seed)
        program = generated.program()
        for claim in program.claims:
            truth, verdict = truth_of(generated, program, claim), settle(program, claim, Effort(AMPLE))
            assert verdict.outcome == truth.verdict, (claim.name, generated.text)
            if verdict.against:
                assert pasted(claim, verdict.opening, verdict.against), (claim.name, generated.text)
            by_seed = Hearing(program, claim, Effort(AMPLE)).play_by_seed(5, Effort(AMPLE))
            assert by_seed is None or by_seed.outcome == truth.verdict == "fails", (
                claim.name,
                generated.text,
            )
            by_the_solver = Hearing(program, claim, Effort(AMPLE)).ask_the_solver(Effort(AMPLE))
            assert by_the_solver is None or by_the_solver.outcome == truth.verdict, (
                claim.name,
                generated.text,
            )
            left_by_the_solver += by_the_solver is None
            tally[truth.verdict] += 1
    assert left_by_the_solver < tally.total() / 10
    assert min(tally["proved"], tally["fails"], 3 * tally["empty"]) >= CLAIMS / 4, tally
