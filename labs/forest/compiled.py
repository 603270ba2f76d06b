"""How the inner loops become machine code.

A `kernel` is called from Python. A `step` is a piece of a kernel, pasted into it by the compiler.
Neither may allocate: callers hand in every array, so the loops count no references and need no GIL.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from numba import njit
from numba.extending import register_jitable
from numpy.typing import NDArray

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    try:
        return njit(nogil=True, cache=True, **_OPTIONS)(function)
    except RuntimeError:  # no folder for the cache is writable: compile in each process
        return njit(nogil=True, **_OPTIONS)(function)


def step(function: Function) -> Function:
    return register_jitable(forceinline=True, **_OPTIONS)(function)
