"""The one use of threadpoolctl. It changes how long a fit takes, and never the method."""

from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import Any


@cache
def _blas() -> Any:
    try:
        from threadpoolctl import ThreadpoolController
    except ImportError:  # Python in a browser, which has no threads to limit
        return None
    return ThreadpoolController().select(user_api="blas")


def one_thread() -> AbstractContextManager[object]:
    """BLAS threads spend longer waiting than they save, on small matrices and on long SMO rows."""
    blas = _blas()
    if blas is None or all(library.num_threads == 1 for library in blas.lib_controllers):
        return nullcontext()
    return blas.limit(limits=1)
