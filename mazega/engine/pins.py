"""Handing a NamedTuple of many arrays to a kernel as one address.

numba would pass each array as seven words or more, to every kernel and helper. That slows both the
calls and the compiler, and makes a caller depend on the types of what it only passes on.
"""

import zlib
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    NativeValue,
    infer_getattr,
    lower_getattr_generic,
    models,
    register_model,
    unbox,
)

_WORD = ir.IntType(64)
_TYPES: dict[Any, Any] = {}


class Pin(int):
    """The address of a table that says where a NamedTuple's arrays are, and holds its numbers.

    In a kernel it has the tuple's fields. The address is good for as long as the pin is kept.
    """

    value: Any
    table: Any
    type: Any


def pin(value: Any) -> Any:
    """Return a `Pin`, which stands in for the value as a kernel's argument."""
    table = np.array(_words(value), np.int64)
    pinned = Pin(table.ctypes.data)
    pinned.value, pinned.table, pinned.type = value, table, PinType(typeof(value))
    return pinned


def typeof(value: Any) -> Any:
    """Return numba's type for a value. Asking numba each time would cost as much as a short run."""
    if isinstance(value, Pin):
        return value.type
    if (shape := _shape(value)) not in _TYPES:
        _TYPES[shape] = numba.typeof(value)
    return _TYPES[shape]


def _shape(value: Any) -> Any:
    """Return something that differs wherever numba's type for the value does."""
    if isinstance(value, np.ndarray):
        return value.dtype, value.ndim, value.flags.num
    if isinstance(value, tuple):
        return type(value), *map(_shape, value)
    return value.dtype if isinstance(value, np.generic) else type(value)


def _words(value: Any) -> list[int]:
    if isinstance(value, np.ndarray):
        return [value.ctypes.data, *value.shape, *value.strides]
    if isinstance(value, tuple):
        return [word for item in value for word in _words(item)]
    if isinstance(value, np.void):  # a record, which must be the first of its array
        return _words(value.base)[:1]
    if isinstance(value, float | np.floating):
        return [int(np.float64(value).view(np.int64))]
    return [int(value)]


def _size(kind: Any) -> int:
    """Count the `_words` of a value of this numba type."""
    if isinstance(kind, numba.types.BaseTuple):
        return sum(map(_size, kind))
    return int(1 + 2 * kind.ndim if isinstance(kind, numba.types.Array) else 1)


class PinType(numba.types.Type):  # type: ignore[misc]
    def __init__(self, content: Any) -> None:
        self.content = content
        super().__init__(f"Pin({content})")

    @property
    def mangling_args(self) -> tuple[str, tuple[()]]:
        """A short name in symbols, which would otherwise spell out every field."""
        return f"Pin{zlib.crc32(self.name.encode())}", ()


@register_model(PinType)
class PinModel(models.PrimitiveModel):  # type: ignore[misc]
    """A plain word, so that a kernel can pass on as an int64 what another takes as a pin."""

    def __init__(self, manager: Any, kind: PinType) -> None:
        super().__init__(manager, kind, _WORD)


def _unbox(kind: PinType, pinned: Any, c: Any) -> Any:
    return NativeValue(c.pyapi.long_as_longlong(pinned))


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = PinType

    def generic_resolve(self, kind: PinType, name: str) -> Any:
        return dict(zip(kind.content.fields, kind.content, strict=True)).get(name)


def _field(context: Any, builder: Any, kind: PinType, address: Any, name: str) -> Any:
    """LLVM is told that the table is all there and never changes, so loops read it only once."""
    content, notes = kind.content, builder.module.add_metadata
    table = builder.inttoptr(address, _WORD.as_pointer())
    table.set_metadata("dereferenceable", notes([_WORD(8 * _size(content))]))
    index = content.fields.index(name)
    first, words = sum(map(_size, content.types[:index])), []
    for offset in range(first, first + _size(content[index])):
        words.append(builder.load(cgutils.gep_inbounds(builder, table, offset), align=1))
        words[-1].set_metadata("invariant.load", notes([]))
    return _rebuild(context, builder, content[index], iter(words))


def _rebuild(context: Any, builder: Any, kind: Any, words: Any) -> Any:
    """Undo `_words`."""
    if isinstance(kind, numba.types.BaseTuple):
        items = [_rebuild(context, builder, item, words) for item in kind]
        return context.make_tuple(builder, kind, items)
    if isinstance(kind, numba.types.Array):
        array = context.make_array(kind)(context, builder)
        data = builder.inttoptr(next(words), array.data.type)
        shape, strides = ([next(words) for _ in range(kind.ndim)] for _ in range(2))
        size = context.get_abi_sizeof(context.get_data_type(kind.dtype))
        context.populate_array(
            array, data=data, shape=shape, strides=strides, itemsize=size, meminfo=None
        )
        return array._getvalue()
    if isinstance(kind, numba.types.Record):
        return builder.inttoptr(next(words), context.get_value_type(kind))
    if isinstance(kind, numba.types.Float):
        number = builder.bitcast(next(words), ir.DoubleType())
        return context.cast(builder, number, numba.float64, kind)
    return context.cast(builder, next(words), numba.int64, kind)


unbox(PinType)(_unbox)
lower_getattr_generic(PinType)(_field)
