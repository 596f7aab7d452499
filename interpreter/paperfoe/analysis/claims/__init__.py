"""Proving a pack's claims, or finding a case against them. docs/claims.md says what the verdicts mean."""

from collections.abc import Iterator
from functools import cache

from paperfoe.analysis.claims.settling import settle
from paperfoe.analysis.claims.verdict import Verdict
from paperfoe.analysis.effort import Effort, Watcher, unwatched
from paperfoe.analysis.parts import is_in, own_packs
from paperfoe.checker.packs import check_packs
from paperfoe.files.limits import limits
from paperfoe.meaning.program import Block, Program

CLAIMS_WORTH = 4
"""All of a pack's claims may take as much as so many that use all of `proof_effort`."""


def verdicts_on(program: Program, effort: Effort, watch: Watcher = unwatched) -> Iterator[Verdict]:
    """On the pack's claims; or on the add-ons' claims, and on those of their host that they break.

    Each claim has an equal share of the effort that is left, so a hard one cannot starve the rest.
    """
    own = [claim for claim in program.claims if is_in(own_packs(program), claim.place)]
    hosts = [claim for claim in program.claims if claim not in own]
    host_alone = cache(lambda: check_packs(program.packs[:1]))
    allowance = effort.left

    def share(among: int) -> Effort:
        return effort.share(min(allowance // CLAIMS_WORTH, effort.left // among))

    def fails_anyway(claim: Block, effort: Effort) -> bool:
        alone = host_alone()
        return not alone.problems and settle(alone, alone.claims[hosts.index(claim)], effort).is_refuted

    for done, claim in enumerate([*own, *hosts]):
        watch(f'Proving the claim "{claim.name}"', done, len(program.claims))
        left = len(program.claims) - done
        verdict = settle(program, claim, share(left))
        if claim in own:
            yield verdict
        elif verdict.is_refuted and not fails_anyway(claim, share(left)):
            yield verdict._replace(outcome="broken")


def effort_for_claims(haste: int = 1) -> Effort:
    """It is apart from the effort of the other proofs. In `haste`, it is so many times less."""
    return Effort(CLAIMS_WORTH * limits().proof_effort // haste)
