"""A read-only dictionary keyed by balls' names, in which 3 finds "3"."""

from typing import Any, NoReturn, TypeVar

_Value = TypeVar("_Value")


class ByName(dict[str, _Value]):
    """It is a `dict`, since a mapping proxy cannot be pickled or written as JSON."""

    def __missing__(self, key: object) -> _Value:
        if isinstance(key, str):
            raise KeyError(key)
        return self[str(key)]

    def __contains__(self, key: object) -> bool:
        return super().__contains__(str(key))

    def get(self, key: object, default: Any = None) -> Any:
        return super().get(str(key), default)

    def __reduce__(self) -> tuple[Any, ...]:
        return ByName, (dict(self),)

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("this cannot be changed; dict() makes a copy that can")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse
