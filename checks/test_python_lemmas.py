"""The star paper's lemmas and the estimates from Python, against NumPy and the command."""

import numpy as np
import pandas as pd
import pytest
import starcube as sc
from conftest import starcube

TABLE = np.random.default_rng(0).integers(-50, 50, (100, 5))


@pytest.mark.parametrize("keys", [TABLE, TABLE.tolist(), TABLE / 4, np.asfortranarray(TABLE), TABLE[:, :1]])
@pytest.mark.parametrize(("op", "ufunc"), [("sum", np.add), ("min", np.minimum), ("max", np.maximum)])
def test_each_column_of_an_array_is_scanned(keys, op, ufunc):
    result = sc.prefix(keys, net="star:4", op=op)
    assert np.array_equal(result.values, ufunc.accumulate(keys, axis=0))
    assert result.totals == ufunc.reduce(keys, axis=0).tolist()


def test_columns_are_named_in_a_frame_or_a_file(tmp_path):
    frame = pd.DataFrame(TABLE, columns=list("abcde"))
    frame.to_csv(tmp_path / "t.csv", index=False)
    command = starcube("prefix --net star:4 --column d --column a", tmp_path / "t.csv")
    for keys in [frame, tmp_path / "t.csv"]:
        result = sc.prefix(keys, net="star:4", column=["d", "a"])
        assert np.array_equal(result.values, frame[["d", "a"]].cumsum())
        assert (result.columns, result.digest) == (["d", "a"], command["digest"])


def test_long_integers_stay_exact_beside_floats():
    frame = pd.DataFrame({"a": [2**53 + 1, 2], "b": [0.5, 1.0]})
    values = sc.prefix(frame, column=["a", "b"], net="star:3").values
    assert values.tolist() == [[2**53 + 1, 0.5], [2**53 + 3, 1.5]]


def test_a_bad_cell_is_named():
    with pytest.raises(sc.InputError, match=r"index \(1, 1\) is nan"):
        sc.prefix(np.array([[1, 2], [3, np.nan]]), net="star:3")
    frame = pd.DataFrame({"a": [1, 2], "b": [0.5, np.nan]})
    with pytest.raises(sc.InputError, match="column 'b'"):
        sc.prefix(frame, column=["a", "b"], net="star:3")
    with pytest.raises(sc.InputError, match="no column 'z'"):
        sc.prefix(frame, column=["a", "z"], net="star:3")


def test_rows_of_unequal_length_are_refused():
    with pytest.raises(sc.InputError, match="length"):
        sc.prefix([[1, 2], [3]], net="star:3")


def test_the_lemmas_move_the_keys():
    keys = [30, 10, 20]
    assert sc.lemma("pack", keys, net="star:4", at=[9, 20, 3]).values.tolist() == [20, 30, 10]
    assert sc.lemma("sort-sample", keys, net="star:4").indices.tolist() == [1, 2, 0]
    assert sc.lemma("copy", keys, net="star:4").values.tolist() == keys * 4
    assert sc.lemma("pack", net="star:5").digest == starcube("lemma pack --random --net star:5")["digest"]


def test_an_estimate_is_the_commands():
    estimate = sc.estimate("sort", net="star:12", algo="shear")
    command = starcube("sort --random --net star:12 --algo shear --estimate")["estimate"]
    assert (estimate.bytes, estimate.hops) == (command["bytes"], command["hops"])
    assert sc.estimate("embed", guest="cube:10", host="star:7").bytes > 0
