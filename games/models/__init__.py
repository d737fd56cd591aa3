from games.models.chat import ChatMessage
from games.models.daily import DailyAttempt, DailyDeal
from games.models.friends import Follow, FriendSettings
from games.models.matches import HintUse, LoggedMove, Match, Player
from games.models.matchmaking import Waiter
from games.models.notices import Attendance, Device, Mail, Notice, Push, Recipient
from games.models.programs import Program
from games.models.pulse import Pulse
from games.models.puzzles import OwnPuzzle, PuzzleAnswer, PuzzleRating, Solver
from games.models.ratings import Rating
from games.models.reports import Complaint, QuotedLine, Report
from games.models.reviews import Review
from games.models.scorepad import Pad
from games.models.tables import Seat, Table
from games.models.tournaments import Correction, Entrant, Round, RoundSeat, RoundTable, Tournament

__all__ = [
    "Attendance",
    "ChatMessage",
    "Complaint",
    "Correction",
    "DailyAttempt",
    "DailyDeal",
    "Device",
    "Entrant",
    "Follow",
    "FriendSettings",
    "HintUse",
    "LoggedMove",
    "Mail",
    "Match",
    "Notice",
    "OwnPuzzle",
    "Pad",
    "Player",
    "Program",
    "Pulse",
    "Push",
    "PuzzleAnswer",
    "PuzzleRating",
    "QuotedLine",
    "Rating",
    "Recipient",
    "Report",
    "Review",
    "Round",
    "RoundSeat",
    "RoundTable",
    "Seat",
    "Solver",
    "Table",
    "Tournament",
    "Waiter",
]
