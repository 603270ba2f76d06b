"""How the inner loops become machine code.

A `kernel` is called from Python. A `step` is a piece of a kernel, pasted into it by the compiler.
Neither may allocate: callers hand in every array, so the loops count no references and need no GIL.
"""

from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import njit, types
from numba.extending import intrinsic, register_jitable
from numpy.typing import NDArray

Array = NDArray[Any]
Record = Any  # one element of a structured array; its fields read as attributes
Unsigned = Any  # Numba tests every signed index for being negative, so hot loops avoid them
Function = TypeVar("Function", bound=Callable[..., Any])

LANES = 16  # the 32-bit keys that `bits_below` compares at once
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_SOURCES = b"".join(file.read_bytes() for file in sorted(Path(__file__).parents[1].rglob("*.py")))
_EDITION = sha256(_SOURCES).hexdigest()[:8]


def kernel(function: Function) -> Function:
    # Numba's cache goes by name and watches only the kernel's own file, not those of its steps.
    function.__qualname__ += f"_{_EDITION}"
    try:
        compiled = njit(nogil=True, cache=True, **_OPTIONS)(function)
    except RuntimeError:  # no folder for the cache is writable: compile in each process
        return njit(nogil=True, **_OPTIONS)(function)

    @wraps(compiled, updated=())
    def call(*arguments: Any) -> Any:
        try:
            return compiled(*arguments)
        except Exception:  # a kernel raises nothing, so this is its cache: a file cut short, say
            compiled.recompile()  # which empties the cache
            return compiled(*arguments)

    return cast(Function, call)


def step(function: Function) -> Function:
    return register_jitable(forceinline=True, **_OPTIONS)(function)


@step
def signed(number: Any) -> int:
    """An unsigned number as an ordinary one. Numba would turn a mix of the two into a float."""
    return int(np.int64(number))


# Three processor instructions that Numba has no name for. LLVM finds them on any machine.


@intrinsic
def count_ones(_typing: Any, word: Any) -> Any:
    """How many bits of a 64-bit word are set."""
    return types.uint64(types.uint64), lambda _context, build, _types, given: build.ctpop(given[0])


@intrinsic
def lowest_one(_typing: Any, word: Any) -> Any:
    """The place of the lowest set bit, or 64."""

    def emit(_context: Any, build: Any, _types: Any, given: Any) -> Any:
        return build.cttz(given[0], ir.IntType(1)(0))

    return types.uint64(types.uint64), emit


@intrinsic
def bits_below(_typing: Any, keys: Any, start: Any, key: Any) -> Any:
    """A bit for each key in the 64 bytes from keys[start] on: whether it is below `key`, signed."""
    width = keys.dtype.bitwidth

    def emit(context: Any, build: Any, signature: Any, given: Any) -> Any:
        vector = ir.VectorType(ir.IntType(width), 512 // width)
        first = context.make_array(signature.args[0])(context, build, given[0]).data
        address = build.bitcast(build.gep(first, [given[1]]), vector.as_pointer())
        alone = build.insert_element(vector(None), given[2], ir.IntType(32)(0))
        everywhere = ir.VectorType(ir.IntType(32), vector.count)(None)
        repeated = build.shuffle_vector(alone, alone, everywhere)
        below = build.icmp_signed("<", build.load(address, align=width // 8), repeated)
        return build.zext(build.bitcast(below, ir.IntType(vector.count)), ir.IntType(64))

    return types.uint64(keys, types.int64, types.Integer.from_bitwidth(width)), emit
