"""One site with somebody in every role, and something at every address."""

import json

from django.contrib.auth.models import Group
from django.db import transaction

from accounts import recovery, sanctions
from accounts.models import Invitation, SitePolicy
from games.bots.puzzles import shipped
from games.daily import days
from games.engine.record import read_record
from games.history.uploads import store_upload
from games.models import Seat, Tournament
from games.moderation import reports
from games.moderation.actions import Case, act
from games.review.jobs import request_review
from games.scorepad.actions import open_pad, write_deal
from games.tournaments import entrants, planning, rounds, running
from tests.moderation.steps import say
from tests.support import tables
from tests.support.programs import program
from tests.support.reviews import make_reviews

ROLES = ("stranger", "guest", "spectator", "player", "host", "banned", "moderator")
HANDS = [[11, 12], [31, 32], [51, 52], [71, 72]]
RECORD = json.dumps(
    {
        "format": "nimmt-record/1",
        "seats": ["A", "B"],
        "deals": [{"rows": [[10], [30], [50], [70]], "turns": [{"cards": [11, 31]}]}],
    }
)


class Cast:
    """The host, the player and the banned player sat down at each table; the others did not."""

    def __init__(self, moderator):
        self.stranger = None
        self.guest = tables.person("Gil", guest=True)
        self.spectator, self.player, self.host, self.banned = tables.people(4)
        self.moderator = moderator
        self.other = tables.person("Olga")
        sitters = (self.host, self.player, self.banned, "easy")

        self.lobby = tables.lobby(*sitters, size=6)
        self.playing = tables.match(*sitters, hands=HANDS, tracker=True)
        self.team_game = tables.match(*sitters[:3], rules={"coop": "buffalo"})
        self.private = tables.match(*sitters, hands=HANDS, spectators=False)
        self.finished = tables.match(*sitters, hands=HANDS)
        self.match = tables.play_out(self.finished)
        with transaction.atomic():  # or a running server might claim it first
            review = request_review(self.match, 0)
            make_reviews()
        review.refresh_from_db()
        self.reviewed_step = next(review.findings.decisions).step
        self.message = say(self.playing, self.banned, "Oaf")
        self.report = reports.report_name(self.other, self.banned)
        self.ban = act(moderator, "ban", Case(self.banned), "Rude")
        self.upload = store_upload(self.player, read_record(RECORD.encode()))

        self.decision = str(tables.now(self.playing).decision)
        self.running_slug = tables.now(self.playing).table.match.slug
        self.bot_seat = Seat.objects.get(table__code=self.lobby, bot="easy").pk
        self.player_seat = tables.now(self.playing).table.seat_of(self.player.pk).id
        self.warning = sanctions.impose(moderator, self.other, "warning", "Rude").sanction
        sanctions.appeal(self.warning, "Sorry")
        self.reset_link = recovery.password_link(self.other).split("/")[-3:-1]
        self.past_day = str(days.today() - 3 * days.DAY)
        self.reported_tournament = Tournament.objects.create(name="Rude Cup")
        self.reported_tournament.organisers.add(self.other)
        keepers = [user.pk for user in sitters[:3]]
        self.pad, self.full_pad = (open_pad(["Ann", "Bo"], rules={}, keepers=keepers) for _ in "12")
        write_deal(self.pad.pk, 1, [3, 9], seen=[])
        write_deal(self.full_pad.pk, 1, [3, 66], seen=[])
        self.puzzle = next(iter(shipped()))
        self.puzzle_answer = str(shipped()[self.puzzle].best)
        self.policy = SitePolicy.objects.create()
        self.invitation = Invitation.objects.create(label="Class 7b")
        self.group = Group.objects.create(name="Helpers")
        self.program = program(self.player)
        self._hold_events()

    def _hold_events(self):
        """The host organises both, and the player has joined."""
        self.event, self.planned_event = (
            running.create(Tournament(name="Cup", rules={"deals": 1}), self.host) for _ in range(2)
        )
        for event in (self.event, self.planned_event):
            self.entrant = entrants.join(event.code, self.player, "Ben")
            rival = entrants.join(event.code, self.other, "Olga")
        planning.plan_round(self.planned_event.code, 1)
        self.planned_entrants = [self.entrant.pk, rival.pk]
        rounds.start_round(self.event.code, 1)
        self.event_table = self.event.rounds.get().tables.get()

    def value(self, word):
        """A word such as $match.slug is that attribute; any other word is itself."""
        if not word.startswith("$"):
            return word
        found = self
        for step in word[1:].split("."):
            found = found[int(step)] if step.isdigit() else getattr(found, step)
        return found
