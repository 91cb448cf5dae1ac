"""Users' files and placements come through whole, on several ranks and from Python."""

import pytest
from test_mpi import refusal, shared, write_parts


@pytest.mark.parametrize(
    "command",
    [
        "topk part-{rank}.csv -k 1 --out part-1.csv",
        "topk part-{rank}.csv -k 1 --trace part-1.csv",
        "topk part-{rank}.csv -k 1 --report link",
        "topk part-1.csv -k 1 --out part-{rank}.csv",
        "sort part-{rank}.csv --out part-0.csv",
        "sort part-1.csv --out part-{rank}.csv",
        "route part-{rank}.csv --out part-1.csv",
    ],
)
def test_no_output_replaces_any_ranks_input(command, tmp_path):
    write_parts(tmp_path, "0,1\n", "1,0\n")
    (tmp_path / "link").symlink_to("part-1.csv")
    assert "would replace the input" in refusal(2, f"{command} --net cube:1", tmp_path)
    assert [(tmp_path / f"part-{rank}.csv").read_text() for rank in range(2)] == ["0,1\n", "1,0\n"]


def test_no_output_replaces_another_ranks(tmp_path):
    assert "same file" in refusal(2, "sort --random --net cube:1 --out o-{rank} --report o-1", tmp_path)


def test_parts_are_sorted_in_place_only_if_nothing_is_lost(tmp_path):
    command = "sort part-{rank}.csv --net cube:1 --out part-{rank}.csv"
    write_parts(tmp_path, "v\n4\n3\n", "v\n2\n# checked\n1\n")
    assert "would be lost" in refusal(2, command, tmp_path)
    write_parts(tmp_path, "v\n4\n3\n", "v\n2\n1\n")
    shared(2, command, cwd=tmp_path)
    assert [(tmp_path / f"part-{rank}.csv").read_text() for rank in range(2)] == ["v\n1\n2\n", "v\n3\n4\n"]
