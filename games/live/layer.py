from channels.layers import InMemoryChannelLayer


class LocalLayer(InMemoryChannelLayer):
    """The in-memory layer for one listener, the hub, which leaves its groups by itself."""

    def __init__(self, capacity: int = 100_000) -> None:
        super().__init__(capacity=capacity)

    def _clean_expired(self) -> None:
        """No sweep: it walks every group for every message, and evicts a listener that lags."""
