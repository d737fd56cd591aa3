"""PettingZoo environments, installed with `nimmt[rl]`. docs/training.md describes them."""

from games.bots.environment.parallel import ParallelEnvironment as parallel_env
from games.bots.environment.spaces import PARTS, WAIT, move_for, observe
from games.bots.environment.turn_based import TurnBasedEnvironment as env

__all__ = ["PARTS", "WAIT", "env", "move_for", "observe", "parallel_env"]
