"""Three processor instructions that Numba has no name for. LLVM finds them on any machine."""

from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.extending import intrinsic

LANES = 16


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
def count_below(_typing: Any, keys: Any, start: Any, key: Any) -> Any:
    """How many of the int32 keys[start : start + LANES] are below `key`, in one comparison."""

    def emit(context: Any, build: Any, signature: Any, given: Any) -> Any:
        vector = ir.VectorType(ir.IntType(32), LANES)
        first = context.make_array(signature.args[0])(context, build, given[0]).data
        address = build.bitcast(build.gep(first, [given[1]]), vector.as_pointer())
        alone = build.insert_element(vector(None), given[2], ir.IntType(32)(0))
        repeated = build.shuffle_vector(alone, alone, vector(None))
        below = build.icmp_signed("<", build.load(address, align=4), repeated)
        return build.ctpop(build.zext(build.bitcast(below, ir.IntType(LANES)), ir.IntType(64)))

    return types.uint64(keys, types.int64, types.int32), emit
