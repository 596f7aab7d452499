import pytest

from support import problems_of


@pytest.mark.parametrize(
    "line", ["define x = {}", 'define x = "{{{}}}"', "table x:\n    | d2 | r |\n    | any | {} |"]
)
@pytest.mark.parametrize(("depth", "codes"), [(50, []), (51, ["limit"])])
def test_brackets_that_only_group_count_as_nesting(line, depth, codes):
    assert [found.code for found in problems_of(line.format("(" * depth + "1" + ")" * depth))] == codes
