from games.models.chat import ChatMessage
from games.models.matches import HintUse, LoggedMove, Match, Player
from games.models.pulse import Pulse
from games.models.tables import Seat, Table

__all__ = ["ChatMessage", "HintUse", "LoggedMove", "Match", "Player", "Pulse", "Seat", "Table"]
