"""The same jobs in other simulators, where those are installed."""

import shutil
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from measure import Command, best


@dataclass(frozen=True)
class Peer:
    name: str
    # Writes the job's files into a folder and returns its command, or None if the peer is missing.
    prepare: Callable[[Path], Command | None]

    def seconds(self) -> float | None:
        with tempfile.TemporaryDirectory() as folder:
            command = self.prepare(Path(folder))
            return best(command).seconds if command else None


def caminos(folder: Path, dimensions: int) -> Command | None:
    """Dimension-order routing of one random permutation on a hypercube, with one-phit packets."""
    program = shutil.which("caminos")
    if not program:
        return None
    settings = {
        "random_seed": 1,
        "warmup": 0,
        "measured": 10000,
        "maximum_packet_size": 1,
        "launch_configurations": [],
        "topology": f"Hamming{{sides:{[2] * dimensions}, servers_per_router:1}}",
        "routing": f"DOR{{order:{list(range(dimensions))}}}",
        "traffic": f"Burst{{pattern:RandomPermutation, tasks:{2**dimensions}, messages_per_task:1, message_size:1}}",
        "router": "Basic{virtual_channels:1, virtual_channel_policies:[EnforceFlowControl,Random], delay:0, "
        "buffer_size:8, output_buffer_size:8, flit_size:1, bubble:false, intransit_priority:false, "
        "allow_request_busy_port:true, output_prioritize_lowest_label:false}",
        "link_classes": f"[{','.join(['LinkClass{delay:1}'] * (dimensions + 1))}]",
    }
    job = folder / "job.cfg"
    job.write_text(f"Configuration{{{', '.join(f'{name}:{value}' for name, value in settings.items())}}}")
    return [program, job]
