from games.models.chat import ChatMessage
from games.models.matches import HintUse, LoggedMove, Match, Player
from games.models.pulse import Pulse
from games.models.ratings import Rating
from games.models.reports import Complaint, QuotedLine, Report
from games.models.reviews import Review
from games.models.scorepad import Pad
from games.models.tables import Seat, Table
from games.models.tournaments import Correction, Entrant, Round, RoundSeat, RoundTable, Tournament

__all__ = [
    "ChatMessage",
    "Complaint",
    "Correction",
    "Entrant",
    "HintUse",
    "LoggedMove",
    "Match",
    "Pad",
    "Player",
    "Pulse",
    "QuotedLine",
    "Rating",
    "Report",
    "Review",
    "Round",
    "RoundSeat",
    "RoundTable",
    "Seat",
    "Table",
    "Tournament",
]
