"""Lets a caller count the work of sign decisions, and stop them by raising, without handing a budget to each.

A cached decision is free, so counted work starts with empty caches. Otherwise an answer would depend on earlier ones.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import Any, TypeAlias, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])
Caches: TypeAlias = dict[Callable[..., Any], Callable[..., Any]]  # each function, with its cached version

_listener: ContextVar[Callable[[int], None] | None] = ContextVar("listener", default=None)
_SHARED: Caches = {}  # for work that nobody counts
_caches: ContextVar[Caches] = ContextVar("caches", default=_SHARED)


@contextmanager
def own_caches() -> Iterator[None]:
    """Within it, only its own decisions are remembered. One inside another shares the outer one's."""
    current = _caches.get()
    token = _caches.set({} if current is _SHARED else current)
    try:
        yield
    finally:
        _caches.reset(token)


@contextmanager
def metered(listener: Callable[[int], None]) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        with own_caches():
            yield
    finally:
        _listener.reset(token)


def report(work: int) -> None:
    if listener := _listener.get():
        listener(work)


def remembered(size: int) -> Callable[[Function], Function]:
    """`lru_cache` for a function that may decide a sign."""

    def decorate(function: Function) -> Function:
        @wraps(function)
        def cached(*arguments: Hashable) -> Any:
            caches = _caches.get()
            if function not in caches:
                caches[function] = lru_cache(size)(function)
            return caches[function](*arguments)

        return cast(Function, cached)

    return decorate
