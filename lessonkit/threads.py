"""The one use of threadpoolctl. It changes how long a fit takes, and never the method."""

from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import Any

from .host import IN_PAGE


@cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


def one_thread() -> AbstractContextManager[object]:
    """BLAS threads spend longer waiting than they save, on small matrices and on long SMO rows."""
    if IN_PAGE:
        return nullcontext()
    blas = _blas()
    if all(library.num_threads == 1 for library in blas.lib_controllers):
        return nullcontext()
    return blas.limit(limits=1)
