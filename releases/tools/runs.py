"""The command lines whose results a release records. Those that it refuses are left out."""

from collections.abc import Iterator
from itertools import cycle, product

PORTS = ["--ports all", "--ports single"]
GRIDS = ["star:4", "cube:4", "mesh:3x5x2", "torus:4x5", "ring:13"]
OTHERS = ["pancake:4", "bubble:4", "nkstar:5,2", "ccc:3", "cayley:2134,2341", "cities.edges"]
DAMAGED = [
    "star:4 --faults 3,@2134",
    "cube:4 --faults 9",
    "cube:5 --faults 8,16",
    "torus:4x5 --link-faults 0-1,5-6",
    "mesh:4x4 --fault-rate 0.1 --link-fault-rate 0.05",
    "cities.edges --faults-file faults.txt",
]
NETS = GRIDS + OTHERS + DAMAGED
SCANS = ["chain", "symbol", "sweep", "log"]
CUBE_MAPS = ["nonh", "mnonh", "hier", "qhier", "pivot"]
MAPS = [*CUBE_MAPS, "h", "gray", "identity"]
ROUTINGS = ["can", "rcan", "ecan", "ocan", "balanced"]
PATTERNS = [
    "uniform",
    "randperm",
    "bitcomp",
    "bitrev",
    "transpose",
    "shuffle",
    "tornado",
    "neighbor",
    "hotspot:1,2",
    "inverse",
    "all-to-all",
]
FORMATS = {
    "edgelist": "edges",
    "metis": "graph",
    "scotch": "grf",
    "graphml": "graphml",
    "dot": "dot",
    "anynet": "anynet",
}
# Their number is odd, so that each meets both port models.
KEYS = ["--random", "--keys 9", "keys.csv --column price", "--keys 300 --seed 7", "keys.csv --column count"]

EXPORTS = [
    f"export {net} --to {to} --out {name}.{suffix}"
    for name, net in [("star", "star:4"), ("weighted", "cities.edges")]
    for to, suffix in FORMATS.items()
]
MAP_FILES = [
    "embed cube:4 star:4 --map hier --out embedded.csv",
    "map cities.edges torus:4x4 --effort quick --out placed.csv --scotch placed.map",
    "map ring:24 cities.edges --slots 2 --effort quick --out doubled.csv --scotch doubled.map",
]
TRACES = [
    "sort --random --net star:3 --algo selection --scan chain --trace sort.jsonl",
    "select --keys 9 --rank 2,7 --net mesh:2x2 --algo sample --scan sweep --trace select.jsonl",
    "prefix --random --net star:4 --via cube:2 --map hier --routing can --algo sweep --op max --trace prefix.jsonl",
    "topk --random -k 2 --smallest --net cube:3 --faults 5 --algo exchange --ports single --trace topk.jsonl",
    "route traffic.csv --net cities.edges --algo greedy --link-faults 0-1 --trace route.jsonl",
]
SWEEPS = [
    f"sweep {job} --out sweep-{job.split()[0]}.csv"
    for job in [
        "sort keys.csv --column price --net star:3..4 --algo shear,selection --scan chain",
        "select --median --net cube:3..4 --algo sample --scan sweep --seed 0..1",
        "prefix --net star:4 --via cube:3 --map hier --routing can,rcan --algo chain",
        "topk --net cube:3 -k 1..4:x2 --algo exchange --faults 1,2 --faults 5",
        "route --net torus:3..4x3..4 --pattern randperm,tornado --algo greedy",
        "load --net star:4 --rate 0.1..0.3:0.2 --algo greedy --steps 200",
        "faults topk --net cube:3 -k 2 --algo exchange --size 1..2",
        "embed cube:3..4 star:4..5 --map hier",
        "map cities.edges torus:4x4 --effort quick --seed 0..1",
        "pack star:4..5 --map hier",
        "info --net cube:4 --fault-rate 0.1..0.7:0.3 --seed 0..1",
        "path star:4..5 0 23",
    ]
]
# The commands that write the files that a user might keep.
STORED = EXPORTS + MAP_FILES + TRACES + SWEEPS


def on_keys(jobs: list[str], nets: list[str]) -> Iterator[str]:
    """Each job on each network under each port model. The keys take turns."""
    for (job, net, ports), keys in zip(product(jobs, nets, PORTS), cycle(KEYS)):
        yield f"{job} {keys} --net {net} {ports}"


def emulations() -> Iterator[str]:
    """Each map and each routing at least once."""
    for name, routing in zip(CUBE_MAPS, ROUTINGS, strict=True):
        yield f"star:5 --via cube:5 --map {name} --routing {routing}"
    yield "mesh:4x5 --via cube:4 --map h --routing can"
    yield "star:4 --via mesh:2x3x4 --map identity --routing can"
    yield "cube:5 --via torus:4x8 --map gray --routing can"
    yield "torus:4x4 --via cube:4 --map identity --routing balanced --link-faults 0-1"
    yield "star:4 --via cube:4 --map embedded.csv --routing rcan"


def keyed() -> Iterator[str]:
    everywhere = [*NETS, *emulations()]
    yield from on_keys(["sort --algo merge-split", "sort --algo shear"], everywhere)
    scanning = ["sort --algo selection", "sort --algo quick"]
    scanning += ["select --median --algo sample", "select --quantiles 3 --algo medians"]
    for job in scanning:
        yield from on_keys([f"{job} --scan sweep"], everywhere)
        yield from on_keys([f"{job} --scan chain"], GRIDS)
        for scan, ports in product(SCANS, PORTS):
            # With this many keys, there are rounds of pivots.
            yield f"{job} --scan {scan} --keys 700 --net star:5 {ports}"
        yield f"{job} --scan sweep --keys 400 --net mesh:3x4 --audit"
    yield "select keys.csv --column price --rank 30,1,7 --net cube:3 --algo sample --scan sweep"
    yield from on_keys(["prefix --algo chain", "prefix --algo sweep"], everywhere)
    yield from on_keys(
        [f"prefix --algo {scan} --op {op}" for scan in SCANS for op in ["sum", "min", "max"]], ["star:5"]
    )
    yield from on_keys(["topk -k 4 --algo exchange-as-printed"], ["cube:4", "cube:4 --faults 9"])
    for algo in ["exchange", "bitonic"]:
        yield from on_keys([f"topk -k 4 --algo {algo}", f"topk -k 7 --smallest --algo {algo}"], everywhere)
    yield from on_keys(["topk -k 3 --algo flood", "topk -k 5 --smallest --algo tree"], everywhere)


def routed() -> Iterator[str]:
    for algo, ports in product(["greedy", "valiant"], PORTS):
        for net, traffic in product(NETS, ["--pattern randperm", "traffic.csv"]):
            yield f"route {traffic} --algo {algo} --net {net} {ports}"
        for pattern, net in product(PATTERNS, ["star:4", "torus:4x4"]):
            yield f"route --pattern {pattern} --algo {algo} --net {net} {ports} --seed 1"
        for net in ["star:7", "cube:13", "mesh:70x70", "pancake:7"]:
            yield f"route --pattern uniform --algo {algo} --net {net} {ports}"
        yield f"route --pattern hotspot --algo {algo} --net star:6 --fault-rate 0.1 {ports} --audit"
        load = f"load --algo {algo} {ports} --warmup 100 --steps 200"
        yield from (f"{load} --pattern uniform --rate 0.02 --net {net}" for net in NETS)
        yield f"{load} --pattern uniform --rate 0.05,1 --net mesh:4x4"
        yield f"load --algo {algo} {ports} --warmup 3000 --steps 3000 --pattern uniform --rate 0.05,1 --net ring:12"
    for pattern in PATTERNS:
        net = "star:4" if pattern == "inverse" else "torus:4x4"
        yield f"load --algo greedy --warmup 100 --steps 200 --pattern {pattern} --rate 0.05 --net {net}"
    packings = [f"{algo} --scan {scan}" for algo in ["packing", "packing-lockstep"] for scan in SCANS]
    for (algo, net, ports), traffic in zip(
        product([*packings, "sort"], GRIDS, PORTS), cycle(["--pattern randperm", "partial.csv", "--seed 3"])
    ):
        yield f"route {traffic} --algo {algo} --net {net} {ports}"


def searches() -> Iterator[str]:
    for ports in PORTS:
        for algo in ["exchange", "exchange-as-printed", "flood", "tree"]:
            yield f"faults topk --random -k 8 --net cube:3 --size 2 --algo {algo} {ports}"
        for algo in ["greedy", "valiant"]:
            yield f"faults route --net star:4 --size 3 --links --sample 10 --algo {algo} {ports}"
            yield f"faults route --net cities.edges --size 2 --algo {algo} {ports}"


def placements() -> Iterator[str]:
    pairs = ["cube:4 star:4", "cube:7 star:6", "mesh:2x3x4 star:4", "torus:4x8 cube:5", "cube:5 mesh:4x9"]
    pairs += ["ring:12 cities.edges"]
    for pair, name, routing in product(pairs, MAPS, ROUTINGS):
        yield f"embed {pair} --map {name} --routing {routing}"
    for net in GRIDS + OTHERS:
        yield f"embed ring:12 {net} --map identity --routing can"
        yield f"map ring:12 {net} --effort 0.0001"
    for name, routing in zip(CUBE_MAPS, ROUTINGS, strict=True):
        yield f"pack star:5 --map {name} --routing {routing}"
    yield "map cities.edges mesh:3x4 --effort quick --seed 3"
    yield "map ring:24 torus:3x4 --slots 2 --max-dilation 1 --effort quick"


def graphs() -> Iterator[str]:
    for net in [*NETS, "star:8", "cube:4 --faults 1,2,4,8"]:
        yield f"info {net} --layers"
        yield f"path {net} 2 11"
    yield from (f"export {net} --to edgelist" for net in GRIDS + OTHERS)
    yield "info star:20"
    yield "path star:5 @54321 @12345"
    yield "path cities.edges @oslo @graz"


def stored() -> Iterator[str]:
    """Reading what `STORED` wrote."""
    for file in (command.split()[-1] for command in EXPORTS):
        yield f"info {file} --layers"
        yield f"export {file} --to edgelist"
    yield "embed cube:4 star:4 --map embedded.csv --routing can"
    for suffix in ["csv", "map"]:
        yield f"embed cities.edges torus:4x4 --map placed.{suffix} --routing can"
        yield f"embed ring:24 cities.edges --map doubled.{suffix} --routing can"


def automatic() -> Iterator[str]:
    """With the choice left to `auto`, only the answer is kept."""
    for job in ["sort", "select --median", "prefix", "topk -k 3"]:
        for net in ["star:4", "cities.edges", "star:4 --via cube:3"]:
            yield f"{job} keys.csv --column price --net {net} --algo auto"


def commands() -> list[str]:
    return [*keyed(), *routed(), *searches(), *placements(), *graphs(), *stored(), *automatic(), "reproduce"]
