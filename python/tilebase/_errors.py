"""Defines the exceptions for a search that reaches its limit of nodes, time, memory or depth."""

# For each kind of limit, the advice that the error message gives.
_REMEDIES = {
    "node": "make an Oracle with a higher max_nodes",
    "time": "make an Oracle with a higher time_limit",
    "memory": "make an Oracle with a higher max_memory",
    "depth": "raise max_depth",
}


class LimitReached(RuntimeError):
    """The board can reach its goal, but a limit stopped the search before it found a path.

    If the memory limit stopped the search, the exception is also a `MemoryError`.

    Attributes:
        limit: The kind of limit: "node", "time", "depth" or "memory".
        lower_bound: Every path to the goal has at least this many moves.
    """

    def __init__(self, limit: str, lower_bound: int) -> None:
        super().__init__(limit, lower_bound)
        self.limit = limit
        self.lower_bound = lower_bound

    def __str__(self) -> str:
        return (
            f"the {self.limit} limit ended the search, and the distance is at least "
            f"{self.lower_bound}; {_REMEDIES[self.limit]}, or find a path that may not be the "
            'shortest by calling tilebase.solve(board, "beam") with no limit'
        )


class MemoryLimitReached(LimitReached, MemoryError):
    """A search ran out of memory before it found a path."""


def make_limit_error(limit: str, lower_bound: int) -> LimitReached:
    """Returns the exception for a search that was stopped by a limit.

    The compiled module `_native` looks this function up by name, so do not rename it.
    """
    if limit == "memory":
        return MemoryLimitReached(limit, lower_bound)
    return LimitReached(limit, lower_bound)
