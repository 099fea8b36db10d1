"""Handing a NamedTuple of many arrays to a kernel as one address.

numba would pass each array as seven words or more, to every kernel and helper. That slows both the
calls and the compiler, and makes a caller depend on the types of what it only passes on.
"""

import zlib
from array import array
from collections.abc import Iterator, Sequence
from typing import Any

import numba
import numpy as np
from llvmlite import ir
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
_WHOLE = int, np.integer, np.bool_
_ARRAY = [object.__basicsize__ // 8 + field for field in (0, 2, 3)]
"""The words of an array object that point to its data, shape and strides, in numpy's C API."""
_TYPES: dict[Any, Any] = {}


class Pin(int):
    """The address of a table that holds a NamedTuple's numbers, and the ids of its arrays.

    In a kernel it has the tuple's fields. The address is good for as long as the pin is kept.
    """

    value: Any
    table: Any
    type: Any


def pin(value: tuple[Any, ...]) -> Any:
    """Return a `Pin`, which stands in for the value as a kernel's argument."""
    table = array("q", _words(value))
    pinned = Pin(table.buffer_info()[0])
    if (key := (Pin, _shape(value))) not in _TYPES:
        _TYPES[key] = PinType(numba.typeof(value))
    pinned.value, pinned.table, pinned.type = value, table, _TYPES[key]
    return pinned


def repin(pinned: Any, **fields: Any) -> None:
    """Give some of a pin's fields other values, which must be of the same numba types."""
    pinned.value = pinned.value._replace(**fields)
    pinned.table[:] = array("q", _words(pinned.value))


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
    return value.dtype if isinstance(value, np.void) else type(value)


def _words(values: tuple[Any, ...]) -> Iterator[int]:
    for value in values:
        if isinstance(value, np.ndarray):
            yield id(value)
        elif isinstance(value, _WHOLE):
            yield int(value)
        elif isinstance(value, tuple):
            yield from _words(value)
        elif isinstance(value, np.void):  # a record, which must be the first of its array
            yield id(value.base)
        else:
            yield int(np.float64(value).view(np.int64))


def _size(kind: Any) -> int:
    """Count the `_words` of a value of this numba type."""
    return sum(map(_size, kind)) if isinstance(kind, numba.types.BaseTuple) else 1


def _spell(kind: Any) -> str:
    """Name a type with its fields' names, which numba leaves out but cached kernels depend on."""
    if not isinstance(kind, numba.types.BaseNamedTuple):
        return str(kind)
    fields = (f"{name}={_spell(item)}" for name, item in zip(kind.fields, kind, strict=True))
    return f"({', '.join(fields)})"


class PinType(numba.types.Type):  # type: ignore[misc]
    def __init__(self, content: Any) -> None:
        self.content = content
        super().__init__(f"Pin({_spell(content)})")

    @property
    def key(self) -> Any:
        return self.content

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
    kinds, index = kind.content.types, kind.content.fields.index(name)
    first = sum(map(_size, kinds[:index]))
    words = _read(builder, address, range(first, first + _size(kinds[index])))
    return _rebuild(context, builder, kinds[index], words)


def _read(builder: Any, address: Any, places: Sequence[int]) -> list[Any]:
    """Load words. LLVM is told that they are there and never change, so loops read them once."""
    first, notes = builder.inttoptr(address, _WORD.as_pointer()), builder.module.add_metadata
    first.set_metadata("dereferenceable", notes([_WORD(8 * max(places, default=0) + 8)]))
    words = [builder.load(builder.gep(first, [_WORD(k)], True), align=1) for k in places]
    for word in words:
        word.set_metadata("invariant.load", notes([]))
    return words


def _rebuild(context: Any, builder: Any, kind: Any, words: list[Any]) -> Any:
    """Undo `_words`, and use them up."""
    if isinstance(kind, numba.types.BaseTuple):
        items = [_rebuild(context, builder, item, words) for item in kind]
        return context.make_tuple(builder, kind, items)
    word = words.pop(0)
    if isinstance(kind, numba.types.Float):
        return context.cast(builder, builder.bitcast(word, ir.DoubleType()), numba.float64, kind)
    if isinstance(kind, numba.types.Integer | numba.types.Boolean):
        return context.cast(builder, word, numba.int64, kind)
    data, shape, strides = _read(builder, word, _ARRAY)
    if isinstance(kind, numba.types.Record):
        return builder.inttoptr(data, context.get_value_type(kind))
    struct = context.make_array(kind)(context, builder)
    context.populate_array(
        struct,
        data=builder.inttoptr(data, struct.data.type),
        shape=_read(builder, shape, range(kind.ndim)),
        strides=_read(builder, strides, range(kind.ndim)),
        itemsize=context.get_abi_sizeof(context.get_data_type(kind.dtype)),
        meminfo=None,
    )
    return struct._getvalue()


unbox(PinType)(_unbox)
lower_getattr_generic(PinType)(_field)
