from importlib import import_module
from importlib.util import find_spec
from types import SimpleNamespace


async def _nothing(**_):
    pass


lifecycle = (
    import_module("games.lifecycle")
    if find_spec("games.lifecycle")
    else SimpleNamespace(start=_nothing, stop=_nothing, work=_nothing, runner_alive=lambda: True)
)
