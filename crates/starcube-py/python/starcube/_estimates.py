"""What a job would take, without running it."""

from typing import Any

from starcube import _native
from starcube._errors import InputError
from starcube._request import Request
from starcube._results import Estimate


def estimate(job: str, **keywords: Any) -> Estimate:
    """Gives the memory, hops and time of `job`, such as "sort" or "route", with the keywords of its function.

    Nothing is run and no file is written, so the job need not fit this machine.
    """
    if not isinstance(job, str) or "estimate" not in _native.keywords(job):
        raise InputError(f'{job!r} has no estimate; name a job that has one, such as "sort" or "route"')
    # As in the job's own function, keys that are left out are random.
    defaults = {"keys": None} if "random" in _native.keywords(job) else {}
    return Request(job, defaults | keywords | {"estimate": True}).run(Estimate)
