"""Records what a release's command gives and writes, in a new folder of releases/."""

import argparse
import re
import shutil
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import runs
from results import ANY, Refused, Row, observe, output, write_table

RELEASES = Path(__file__).resolve().parent.parent
# The fields that `auto` may change by choosing better.
CHOSEN: tuple[str, ...] = ("algo", "scan", "steps", "hops", "max_queue", "phases", "digest", "comparisons", "paper")
CHOSEN += ("via", "map", "routing", "native_steps", "slowdown", "top.node", "out.node")
# For the flags whose help lists no values in a form that can be read. Any other takes 1.
VALUES = {
    "--delimiter": "comma|semicolon|tab|pipe|space|none",
    "--decimal": "point|comma",
    "--effort": "1|quick",
}


def promised(command: str, row: Row) -> Row:
    """Without the values that a later release may correct or better."""
    free: tuple[str, ...] = ("failure.cause",)
    if command == "reproduce":
        free += ("claims", "out")
    if "--algo bitonic" in command:
        free += ("comparisons",)
    if command.startswith("load") and "--steps 200 " in command:
        # These runs are too short to settle.
        free += ("points.saturated", "out.saturated")
    if "--algo auto" in command:
        free += CHOSEN
        # Only some algorithms have these.
        row = {name: cell for name, cell in row.items() if not name.startswith(("scan", "paper", "phases"))}
    return {name: ANY if name in free or name.split(".")[0] in free else cell for name, cell in row.items()}


def flags(binary: Path, words: list[str]) -> Iterator[str]:
    """A line for each command: its words, a colon, and its flags with their values."""
    page = output(binary, [*words, "--help"], RELEASES)
    found = []
    for entry in re.split(r"\n(?= {2,6}-|\S)", page):
        if flag := re.match(r" +(-\w\b)?(?:, )?(--[\w-]+)?( <)?", entry):
            listed = re.search(r"\[possible values: (.*?)\]", " ".join(entry.split()))
            values = listed[1].replace(", ", "|") if listed else VALUES.get(flag[2], "1")
            names = [name for name in flag.group(1, 2) if name and name not in ["-h", "--help", "-V", "--version"]]
            found += [f"{name}={values}" if flag[3] else name for name in names]
    yield f"{' '.join(words)}: {' '.join(found)}"
    listing = page.partition("Commands:\n")[2].partition("\n\n")[0]
    for name in re.findall(r"^  (\w+)", listing, re.MULTILINE):
        if name != "help":
            yield from flags(binary, [*words, name])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="the release's own build of the command")
    binary = parser.parse_args().binary.resolve()
    folder = RELEASES / output(binary, ["--version"], RELEASES).split()[-1]
    files = folder / "files"
    if files.exists():
        sys.exit(f"{folder.name} is on record already, and a record is never made again")
    shutil.copytree(RELEASES / "tools/inputs", files)

    for command in runs.STORED:
        output(binary, command.split(), files)
    (folder / "stored.txt").write_text("\n".join(runs.STORED) + "\n")
    (folder / "flags.txt").write_text("\n".join(flags(binary, [])) + "\n")

    tables: dict[str, dict[str, Row]] = defaultdict(dict)
    for command in runs.commands():
        try:
            tables[command.split()[0]][command] = promised(command, observe(binary, command, files))
        except Refused as refusal:
            print(f"left out: {refusal}")
    (folder / "results").mkdir()
    for job, rows in tables.items():
        write_table(folder / f"results/{job}.tsv", rows)


if __name__ == "__main__":
    main()
