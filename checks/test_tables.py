import pytest
from conftest import DATA, read_csv, reference, starcube


@pytest.mark.third_party
@pytest.mark.parametrize("row", reference("tables.csv"), ids=lambda row: row["column"])
def test_real_tables_give_the_reference_values(row, tmp_path):
    table, column = DATA / row["file"], row["column"]
    count = int(row["rows"]) - int(row["missing"])

    ranks = ",".join(str(rank) for rank in [1, *range(count, count - 5, -1)])
    extremes = starcube(f"select --column {column} --net star:7 --rank {ranks}", table)
    assert (extremes["keys"], extremes["skipped"]) == (count, int(row["missing"]))
    assert extremes["values"] == pytest.approx([float(row["min"]), *map(float, row["top5"].split())])

    median = starcube(f"select --column {column} --net star:7 --median", table)
    assert median["values"] == pytest.approx([float(row["lower_median"])])
    assert starcube(f"prefix --column {column} --net cube:10", table)["total"] == pytest.approx(float(row["sum"]))

    out = tmp_path / "sorted.csv"
    starcube(f"sort --column {column} --net star:8 --algo selection", table, "--out", out)
    rows = read_csv(out)
    assert rows == sorted(read_csv(table), key=lambda row: float(row[column].replace("NA", "inf")))
    keys = [float(row[column]) for row in rows[:count]]
    assert (sum(key < 0 for key in keys), len(set(keys))) == (int(row["negative"]), int(row["distinct"]))
