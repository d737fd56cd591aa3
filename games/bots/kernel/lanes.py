"""`Lanes`: 64 unsigned bytes that compiled code treats as one value.

Numba widens small integers to 64 bits, so its own vectoriser wastes most of a register. This
type is an LLVM vector instead: `a + b` is one AVX-512 instruction, two of AVX2 or four of NEON.
Arithmetic wraps at 256, a plain integer stands for itself in every lane, and a comparison gives
255 where it holds and 0 elsewhere. Lanes cannot branch: choose with `where`.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba import extending
from numba.core import cgutils, types
from numpy.typing import NDArray

WIDTH = 64

Lanes: TypeAlias = Any  # Exists only inside compiled code.
Bytes: TypeAlias = NDArray[np.uint8]
Function = TypeVar("Function", bound=Callable[..., Any])

# Numba's annotations do not describe how compiled code calls these.
njit: Any = numba.njit
_model: Any = extending.models.PrimitiveModel
_declare: Any = cgutils.get_or_insert_function

_BYTE = ir.IntType(8)
_INDEX = ir.IntType(32)
_VECTOR = ir.VectorType(_BYTE, WIDTH)


def inlined(function: Function) -> Function:
    """Compile a helper into its callers. It may not allocate, so slices cost nothing."""
    options = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, njit(forceinline=True, error_model="numpy", **options)(function))


def entry_point(function: Function) -> Function:
    """Compile a function that Python calls. Other threads run meanwhile."""
    return cast(Function, njit(nogil=True, error_model="numpy", _nrt=False)(function))


def vectors(*shape: int) -> Bytes:
    """Zeroed room for `shape` vectors, each within one cache line."""
    size = WIDTH
    for length in shape:
        size *= length
    room = np.zeros(size + WIDTH, np.uint8)
    start = -room.__array_interface__["data"][0] % WIDTH
    return room[start : start + size].reshape(*shape, WIDTH)


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Lanes")


_LANES = _LanesType()
extending.register_model(_LanesType)(lambda manager, kind: _model(manager, kind, _VECTOR))


def _operation(definition: Any) -> Callable[..., Lanes]:
    """`definition` takes types, and returns a signature and a function that emits LLVM code."""
    return cast(Callable[..., Lanes], extending.intrinsic(definition))


def _shuffle(builder: Any, first: Any, second: Any, positions: Any) -> Any:
    mask = ir.Constant(ir.VectorType(_INDEX, len(positions)), list(positions))
    return builder.shuffle_vector(first, second, mask)


def _as_vector(builder: Any, value: Any) -> Any:
    if value.type == _VECTOR:
        return value
    byte = builder.trunc(value, _BYTE)
    single = builder.insert_element(_VECTOR(ir.Undefined), byte, _INDEX(0))
    return _shuffle(builder, single, single, [0] * WIDTH)


def _call(builder: Any, name: str, *arguments: Any) -> Any:
    kind = ir.FunctionType(arguments[0].type, [argument.type for argument in arguments])
    return builder.call(_declare(builder.module, kind, name), arguments)


def _generator(emit: Callable[..., Any]) -> Callable[..., Any]:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return emit(builder, *(_as_vector(builder, value) for value in values))

    return generate


def _binary(emit: Callable[..., Any]) -> Any:
    return _operation(lambda typing, a, b: (_LANES(a, b), _generator(emit)))


def _define(python_operator: Any, emit: Callable[..., Any]) -> None:
    operation = _binary(emit)

    @extending.overload(python_operator, jit_options={"forceinline": True})
    def for_lanes(a: Any, b: Any) -> Any:
        def apply(a: Any, b: Any) -> Any:
            return operation(a, b)

        return apply if _LANES in (a, b) else None


def _comparison(symbol: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.sext(builder.icmp_unsigned(symbol, a, b), _VECTOR)


def _llvm(name: str) -> Any:
    return _binary(lambda builder, a, b: _call(builder, f"llvm.{name}.v{WIDTH}i8", a, b))


_define(operator.add, ir.IRBuilder.add)
_define(operator.sub, ir.IRBuilder.sub)
_define(operator.mul, ir.IRBuilder.mul)
_define(operator.and_, ir.IRBuilder.and_)
_define(operator.or_, ir.IRBuilder.or_)
_define(operator.rshift, ir.IRBuilder.lshr)
_define(operator.eq, _comparison("=="))
_define(operator.lt, _comparison("<"))
_define(operator.ge, _comparison(">="))
_define(operator.gt, _comparison(">"))

minimum = _llvm("umin")
maximum = _llvm("umax")
subtract_down_to_0 = _llvm("usub.sat")


@_operation
def every_lane(typing: Any, number: Any) -> Any:
    return _LANES(number), _generator(lambda builder, vector: vector)


@_operation
def where(typing: Any, condition: Any, then: Any, otherwise: Any) -> Any:
    def emit(builder: Any, mask: Any, a: Any, b: Any) -> Any:
        return builder.select(builder.icmp_signed("<", mask, _VECTOR(None)), a, b)

    return _LANES(condition, then, otherwise), _generator(emit)


def _address(context: Any, builder: Any, kind: Any, array: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(data, _VECTOR.as_pointer())


@_operation
def load(typing: Any, array: Any) -> Any:
    """The first 64 bytes of a contiguous array. Nothing checks that it has them."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, array, values[0]), align=1)

    return _LANES(array), generate


@_operation
def store(typing: Any, array: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = _address(context, builder, array, values[0])
        builder.store(_as_vector(builder, values[1]), address, align=1)

    return types.void(array, value), generate


def _look_up_among(size: int) -> Any:
    """`table[index]` in every lane, for an array of 64 bytes and indexes below `size`."""

    def definition(typing: Any, table: Any, index: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            entries = builder.load(_address(context, builder, table, values[0]), align=1)
            features = context.codegen().magic_tuple()[2].split(",")
            if "+avx512vbmi" in features:
                return _call(builder, "llvm.x86.avx512.permvar.qi.512", entries, values[1])
            return _look_up_by_halves(builder, entries, values[1], 0, size, "+avx2" in features)

        return _LANES(table, index), generate

    return _operation(definition)


look_up = _look_up_among(WIDTH)  # An index below 128 counts modulo 64.
look_up_in_16 = _look_up_among(16)


def _look_up_by_halves(
    builder: Any, entries: Any, index: Any, start: int, size: int, avx2: bool
) -> Any:
    """Most processors can only look up in 16 bytes: ask both halves, and keep the right one."""
    if size > 16:
        half = size // 2
        low = _look_up_by_halves(builder, entries, index, start, half, avx2)
        high = _look_up_by_halves(builder, entries, index, start + half, half, avx2)
        bit = builder.and_(index, _VECTOR([half] * WIDTH))
        return builder.select(builder.icmp_unsigned("==", bit, _VECTOR(None)), low, high)
    step = 32 if avx2 else 16
    table = _shuffle(builder, entries, entries, [start + at % 16 for at in range(step)])
    parts = []
    for lane in range(0, WIDTH, step):
        part = _shuffle(builder, index, index, range(lane, lane + step))
        if avx2:
            parts.append(_call(builder, "llvm.x86.avx2.pshuf.b", table, part))
        else:
            parts.append(_permute(builder, table, builder.and_(part, part.type([15] * step))))
    while len(parts) > 1:
        pairs = zip(parts[::2], parts[1::2], strict=True)
        parts = [_shuffle(builder, a, b, range(2 * a.type.count)) for a, b in pairs]
    return parts[0]


def _permute(builder: Any, table: Any, index: Any) -> Any:
    """Byte by byte, in the form that LLVM turns into one instruction where there is one."""
    result = table.type(ir.Undefined)
    for lane in map(_INDEX, range(table.type.count)):
        entry = builder.extract_element(table, builder.extract_element(index, lane))
        result = builder.insert_element(result, entry, lane)
    return result
