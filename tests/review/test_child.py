import msgspec
import psutil
import pytest
from django.conf import settings

from games.bots.review import SeatReview
from games.bots.review.child import Child, ChildEnded, Job, review_for
from games.engine import Deal, Pick, Rules
from games.models import codec
from tests.support.reviews import HANDS, ROWS


def test_the_child_reviews_at_low_priority_and_its_end_is_noticed():
    moves = [Deal(ROWS, HANDS), Pick(0, 56), Pick(1, 90), Pick(0, 11), Pick(1, 91)]
    job = Job(Rules(), 2, 0, [(move.kind, codec.encode(move)) for move in moves], frozenset())
    others = set(psutil.Process().children())
    child, heard = Child(settings.CACHE_DIR / "kernel"), []
    try:
        result = child.review(job, heard.append)
        assert msgspec.json.decode(result, type=SeatReview) == review_for(job)
        assert heard == [25, 50, 75, 100]
        (process,) = set(psutil.Process().children()) - others
        assert process.nice() >= 10
        process.kill()
        with pytest.raises(ChildEnded):
            child.review(job, heard.append)
    finally:
        child.close()
