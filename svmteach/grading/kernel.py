"""The program that a submission's kernel starts as: python kernel.py LIMITS [KERNEL OPTIONS]"""

import json
import os
import sys


def _lower(limits: dict[str, int]) -> None:
    """Set the system's limits, which no code that follows can raise again."""
    for name, wanted in limits.items():
        import resource  # Windows has none, and is given no limits

        kind = getattr(resource, name)
        present = resource.getrlimit(kind)[0]
        limit = wanted if present == resource.RLIM_INFINITY else min(wanted, present)
        resource.setrlimit(kind, (limit, limit))


if __name__ == "__main__":
    _lower(json.loads(sys.argv.pop(1)))
    # Last, so that a file handed in can be imported, but cannot stand in for a library.
    sys.path.append(os.getcwd())

    from ipykernel.kernelapp import launch_new_instance

    launch_new_instance()
