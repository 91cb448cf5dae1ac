class AuditError(StarcubeError, Exception, BaseException):
    ...
class Census(Result):
    nodes: object
    edges: object
    degree: object
    components: object
    diameter: object
    mean_distance: object
    net: object
    faults: object
    link_faults: object
    job: object
    fields: object
    table: object
    node_names: object
    def to_pandas(self): ...
class DisconnectedError(InputError, StarcubeError, ValueError, Exception, BaseException):
    ...
class DtypeError(InputError, StarcubeError, ValueError, TypeError, Exception, BaseException):
    ...
class Embedding(Result):
    load: object
    expansion: object
    dilation: object
    dilation_vector: object
    avg_dilation: object
    congestion: object
    avg_congestion: object
    weighted_hops: object
    job: object
    fields: object
    table: object
    node_names: object
    def to_pandas(self): ...
    places: object
    mapping: object
class FileError(StarcubeError, OSError, Exception, BaseException):
    ...
class Findings(Result):
    sets: object
    passed: object
    failed: object
    cut: object
    worst: object
    failure: object
    net: object
    faults: object
    link_faults: object
    job: object
    fields: object
    table: object
    node_names: object
    def to_pandas(self): ...
class Finished(Result):
    states: object
    steps: object
    hops: object
    max_queue: object
    work: object
    net: object
    faults: object
    link_faults: object
    job: object
    fields: object
    table: object
    node_names: object
    def to_pandas(self): ...
class FoundPath(Result):
    hops: object
    path: object
    labels: object
    net: object
    faults: object
    link_faults: object
    job: object
    fields: object
    table: object
    node_names: object
    def to_pandas(self): ...
class InputError(StarcubeError, ValueError, Exception, BaseException):
    ...
class Loaded(Run, Result):
    points: object
    algo: object
    ports: object
    seed: object
    steps: object
    hops: object
    max_queue: object
    phases: object
    digest: object
    net: object
    faults: object
    link_faults: object
    job: object
    fields: object
    table: object
    node_names: object
    def to_pandas(self): ...
class Prefixes(Run, Result):
    keys: object
    total: object
    algo: object
    ports: object
    seed: object
    steps: object
    hops: object
    max_queue: object
    phases: object
    digest: object
    net: object
    faults: object
    link_faults: object
    job: object
    fields: object
    table: object
    node_names: object
    def to_pandas(self): ...
    values: object
class Program:
    def step(self, turn, /): ...
class Result:
    job: object
    fields: object
    table: object
    node_names: object
    def to_pandas(self): ...
class Routed(Run, Result):
    delivered: object
    undeliverable: object
    congestion: object
    busiest: object
    cut_off: object
    algo: object
    ports: object
    seed: object
    steps: object
    hops: object
    max_queue: object
    phases: object
    digest: object
    net: object
    faults: object
    link_faults: object
    job: object
    fields: object
    table: object
    node_names: object
    def to_pandas(self): ...
class RuleError(StarcubeError, Exception, BaseException):
    ...
class Run(Result):
    algo: object
    ports: object
    seed: object
    steps: object
    hops: object
    max_queue: object
    phases: object
    digest: object
    net: object
    faults: object
    link_faults: object
    job: object
    fields: object
    table: object
    node_names: object
    def to_pandas(self): ...
class Selected(Run, Result):
    keys: object
    ranks: object
    algo: object
    ports: object
    seed: object
    steps: object
    hops: object
    max_queue: object
    phases: object
    digest: object
    net: object
    faults: object
    link_faults: object
    job: object
    fields: object
    table: object
    node_names: object
    def to_pandas(self): ...
    values: object
    indices: object
class Sorted(Run, Result):
    keys: object
    algo: object
    ports: object
    seed: object
    steps: object
    hops: object
    max_queue: object
    phases: object
    digest: object
    net: object
    faults: object
    link_faults: object
    job: object
    fields: object
    table: object
    node_names: object
    def to_pandas(self): ...
    values: object
    order: object
class StarcubeError(Exception, BaseException):
    ...
class StarcubeWarning(UserWarning, Warning, Exception, BaseException):
    ...
class Sweep(Result):
    runs: object
    resumed: object
    failed: object
    svg: object
    job: object
    fields: object
    table: object
    node_names: object
    def to_pandas(self): ...
class TooLargeError(InputError, StarcubeError, ValueError, MemoryError, Exception, BaseException):
    ...
class Top(Run, Result):
    keys: object
    top: object
    comparisons: object
    algo: object
    ports: object
    seed: object
    steps: object
    hops: object
    max_queue: object
    phases: object
    digest: object
    net: object
    faults: object
    link_faults: object
    job: object
    fields: object
    table: object
    node_names: object
    def to_pandas(self): ...
    values: object
    indices: object
class Turn:
    def send(self, neighbor, message): ...
    def stay_awake(self): ...
    def work(self, amount): ...
class UnsupportedError(InputError, StarcubeError, ValueError, Exception, BaseException):
    ...
def embed(guest, host, *, map='auto', routing='can', out=None, report=None, threads=None): ...
def export(net, out=None, *, to=None): ...
def faults(job, *, net, size, links=False, sample=None, algo=None, keys=None, column=None, count=None, k=None, smallest=False, traffic=None, pattern=None, scan=None, ports='all', faults=None, link_faults=None, fault_rate=0.0, link_fault_rate=0.0, seed=0, out=None, report=None, threads=None): ...
def info(net, *, layers=False, faults=None, link_faults=None, fault_rate=0.0, link_fault_rate=0.0, seed=0, out=None, report=None, threads=None): ...
def load(*, net, rate, pattern='uniform', algo='greedy', warmup=None, steps=None, ports='all', faults=None, link_faults=None, fault_rate=0.0, link_fault_rate=0.0, seed=0, out=None, report=None, threads=None): ...
def map(guest, host, *, slots=1, effort=1.0, max_dilation=None, seed=0, scotch=None, rankfile=None, hosts=None, out=None, report=None, threads=None): ...
def pack(star, *, map='auto', routing='can', out=None, report=None, threads=None): ...
def path(net, source, destination, *, faults=None, link_faults=None, fault_rate=0.0, link_fault_rate=0.0, seed=0, out=None, report=None, threads=None): ...
def prefix(keys=None, *, net, op='sum', algo='auto', column=None, count=None, ports='all', faults=None, link_faults=None, fault_rate=0.0, link_fault_rate=0.0, seed=0, via=None, map=None, routing=None, audit=False, trace=None, out=None, report=None, threads=None): ...
def reproduce(*, full=False, out=None, report=None, threads=None): ...
def route(traffic=None, *, net, pattern=None, algo='greedy', scan='auto', table=True, ports='all', faults=None, link_faults=None, fault_rate=0.0, link_fault_rate=0.0, seed=0, audit=False, trace=None, out=None, report=None, threads=None): ...
def run_program(program, *, net, step_limit=None, ports='all', faults=None, link_faults=None, fault_rate=0.0, link_fault_rate=0.0, seed=0, audit=False, trace=None): ...
def select(keys=None, *, net, rank=None, median=False, quantiles=None, algo='auto', scan='auto', column=None, count=None, ports='all', faults=None, link_faults=None, fault_rate=0.0, link_fault_rate=0.0, seed=0, via=None, map=None, routing=None, audit=False, trace=None, out=None, report=None, threads=None): ...
def sort(keys=None, *, net, algo='auto', scan='auto', column=None, count=None, ports='all', faults=None, link_faults=None, fault_rate=0.0, link_fault_rate=0.0, seed=0, via=None, map=None, routing=None, audit=False, trace=None, out=None, report=None, threads=None): ...
def sweep(job, *, out=None, plot=None, report=None, x=None, y=None, log=None, title=None, threads=None, **ranges): ...
def topk(keys=None, *, net, k, smallest=False, algo='auto', column=None, count=None, ports='all', faults=None, link_faults=None, fault_rate=0.0, link_fault_rate=0.0, seed=0, via=None, map=None, routing=None, audit=False, trace=None, out=None, report=None, threads=None): ...
