"""`setup` takes over a piece that a facts file has already named."""

import pytest

from paperfoe.game.bot import Bot
from support import program_of


@pytest.mark.parametrize("manner", ["", ", clamped"])
@pytest.mark.parametrize(("in_the_file", "wounds"), [({}, 2), ({"wounds": 1}, 1)])
def test_it_gives_the_fields_that_the_file_left_out(manner, in_the_file, wounds):
    program = program_of(f"""
        piece Guard:
            wounds: 0 to 3 = 0{manner}
        steps setup:
            let cook = Guard(name: "Cook", wounds: 2)
            say cook.wounds
    """)
    facts = {"Guard": [{"name": "Cook", **in_the_file}]}
    assert Bot(program).decide("setup", facts) == [str(wounds)]
