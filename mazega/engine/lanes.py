"""Four numbers at a time: a SIMD type for the few loops that LLVM does not vectorise by itself.

In a kernel, lanes of floats or of 64-bit words take the usual operators, with each other or with a
number on the right. Mostly the lanes are four individuals, so that a formula reads as it would for
one, and adds its terms in the same order on every processor.
"""

import operator
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

from mazega.engine.jit import inline, primitive

Array = NDArray[Any]
Lanes = Any
LANES = 4


class LanesType(numba.types.Type):  # type: ignore[misc]
    def __init__(self, element: Any) -> None:
        self.element = element
        super().__init__(f"Lanes({element})")


@register_model(LanesType)
class LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: LanesType) -> None:
        element = manager.lookup(lanes.element).get_value_type()
        super().__init__(manager, lanes, ir.VectorType(element, LANES))


FLOATS, WORDS = LanesType(numba.float64), LanesType(numba.uint64)
_INDEX = ir.IntType(32)


def _join(builder: Any, values: Any) -> Any:
    vector = ir.VectorType(values[0].type, LANES)(ir.Undefined)
    for lane, value in enumerate(values):
        vector = builder.insert_element(vector, value, _INDEX(lane))
    return vector


def _operands(context: Any, builder: Any, signature: Any, values: Any) -> list[Any]:
    """Repeat each plain number in all lanes, in the type of the first operand."""
    element = signature.args[0].element
    return [
        value
        if isinstance(kind, LanesType)
        else _join(builder, [context.cast(builder, value, kind, element)] * LANES)
        for value, kind in zip(values, signature.args, strict=True)
    ]


def _define(
    functions: tuple[Any, ...], emit: Callable[..., Any], result: LanesType | None = None
) -> None:
    """Teach numba binary operators on lanes. `emit` takes the builder and two vectors."""

    def typer(left: Any, right: Any) -> Any:
        return (result or left) if isinstance(left, LanesType) else None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return emit(builder, *_operands(context, builder, signature, values))

    for function in functions:
        type_callable(function)(lambda context: typer)
        lower_builtin(function, LanesType, LanesType)(lower)
        lower_builtin(function, LanesType, numba.types.Number)(lower)


def _instruction(for_floats: str, for_words: str) -> Callable[..., Any]:
    def emit(builder: Any, left: Any, right: Any) -> Any:
        name = for_words if isinstance(left.type.element, ir.IntType) else for_floats
        return getattr(builder, name)(left, right)

    return emit


def _greater(builder: Any, left: Any, right: Any) -> Any:
    ones = ir.VectorType(ir.IntType(64), LANES)
    return builder.zext(builder.fcmp_ordered(">", left, right), ones)


_define((operator.add, operator.iadd), _instruction("fadd", "add"))
_define((operator.sub, operator.isub), _instruction("fsub", "sub"))
_define((operator.mul, operator.imul), _instruction("fmul", "mul"))
_define((operator.truediv,), ir.IRBuilder.fdiv)
_define((operator.and_,), ir.IRBuilder.and_)
_define((operator.or_, operator.ior), ir.IRBuilder.or_)
_define((operator.xor, operator.ixor), ir.IRBuilder.xor)
_define((operator.lshift,), ir.IRBuilder.shl)
_define((operator.rshift, operator.irshift), ir.IRBuilder.lshr)
_define((operator.gt,), _greater, WORDS)  # of floats: 1 where it holds, else 0


@primitive
def join(typing: Any, numbers: Any) -> Any:
    """Make lanes from a tuple of four floats or words."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _join(builder, cgutils.unpack_tuple(builder, values[0]))

    return LanesType(numbers.dtype)(numbers), emit


@primitive
def split(typing: Any, lanes: Any) -> Any:
    """Return the lanes as a tuple."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        numbers = [builder.extract_element(values[0], _INDEX(lane)) for lane in range(LANES)]
        return context.make_tuple(builder, signature.return_type, numbers)

    return numba.types.UniTuple(lanes.element, LANES)(lanes), emit


@primitive
def reinterpret(typing: Any, lanes: Any) -> Any:
    """Take the bits of floats as words, or of words as floats."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.bitcast(values[0], context.get_value_type(signature.return_type))

    return (WORDS if lanes == FLOATS else FLOATS)(lanes), emit


@primitive
def at_most(typing: Any, lanes: Any, limit: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        left, right = _operands(context, builder, signature, values)
        return builder.select(builder.fcmp_ordered("<", left, right), left, right)

    return FLOATS(lanes, limit), emit


def _llvm(name: str) -> Callable[..., Any]:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        operands = _operands(context, builder, signature, values)
        shape = ir.FunctionType(operands[0].type, [operands[0].type] * len(operands))
        function = cgutils.get_or_insert_function(builder.module, shape, f"llvm.{name}.v{LANES}f64")
        return builder.call(function, operands)

    return emit


@primitive
def sqrt(typing: Any, lanes: Any) -> Any:
    return FLOATS(lanes), _llvm("sqrt")


@primitive
def absolute(typing: Any, lanes: Any) -> Any:
    return FLOATS(lanes), _llvm("fabs")


@primitive
def nearest_whole(typing: Any, lanes: Any) -> Any:
    return FLOATS(lanes), _llvm("rint")


@primitive
def multiply_add(typing: Any, lanes: Any, factor: Any, term: Any) -> Any:
    """Return lanes * factor + term, in one instruction where there is one."""
    return FLOATS(lanes, factor, term), _llvm("fmuladd")


def _pointer(context: Any, builder: Any, kind: Any, array: Any, index: Any) -> Any:
    if not kind.is_c_contig:
        raise TypeError(f"Lanes are loaded and stored in contiguous arrays only, not {kind}")
    data = context.make_array(kind)(context, builder, array).data
    vector = context.get_value_type(LanesType(kind.dtype))
    return builder.bitcast(builder.gep(data, [index]), vector.as_pointer())


@primitive
def load(typing: Any, array: Any, index: Any) -> Any:
    """Return array[index : index + 4] of a contiguous array, which must hold all four."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_pointer(context, builder, array, *values), align=8)

    return LanesType(array.dtype)(array, numba.int64), emit


@primitive
def store(typing: Any, array: Any, index: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], _pointer(context, builder, array, *values[:2]), align=8)
        return context.get_dummy_value()

    return numba.none(array, numba.int64, LanesType(array.dtype)), emit


@inline
def repeat(number: Any) -> Lanes:
    return join((number, number, number, number))


@inline
def _add_lanes(lanes: Lanes) -> Any:
    a, b, c, d = split(lanes)
    return (a + b) + (c + d)


@inline
def _four_rows(array: Array, row: int) -> tuple[np.uint64, ...]:
    """Past the end the last row stands in, so that loops need no tail."""
    first, last = np.uint64(row), np.uint64(len(array) - 1)
    one, two, three = np.uint64(1), np.uint64(2), np.uint64(3)
    return first, min(first + one, last), min(first + two, last), min(first + three, last)


@inline
def read_column(array: Array, row: int, column: int | np.uint64) -> Lanes:
    """Return array[row : row + 4, column]."""
    a, b, c, d = _four_rows(array, row)
    return join((array[a, column], array[b, column], array[c, column], array[d, column]))


@inline
def sum_rows(array: Array, row: int, term: Callable[[Lanes], Lanes]) -> Lanes:
    """Return the sums of `term` over each of four rows. Reading along a row is the quicker way."""
    a, b, c, d = _four_rows(array, row)
    whole = array.shape[1] - array.shape[1] % LANES
    w = x = y = z = total = repeat(0.0)
    for column in range(0, whole, LANES):
        w, x = w + term(load(array[a], column)), x + term(load(array[b], column))
        y, z = y + term(load(array[c], column)), z + term(load(array[d], column))
    if whole:
        total = join((_add_lanes(w), _add_lanes(x), _add_lanes(y), _add_lanes(z)))
    for column in range(whole, array.shape[1]):
        total += term(read_column(array, row, column))
    return total


@inline
def write_column(array: Array, row: int, column: int, lanes: Lanes) -> None:
    a, b, c, d = _four_rows(array, row)
    array[a, column], array[b, column], array[c, column], array[d, column] = split(lanes)


@inline
def read(array: Array, index: int) -> Lanes:
    """Return array[index : index + 4]."""
    a, b, c, d = _four_rows(array, index)
    return join((array[a], array[b], array[c], array[d]))


@inline
def write(array: Array, index: int, lanes: Lanes) -> None:
    a, b, c, d = _four_rows(array, index)
    array[a], array[b], array[c], array[d] = split(lanes)
