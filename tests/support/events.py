"""Tournaments, set up and played through their own addresses."""

from django.test import Client

from games.models import RoundTable, Tournament
from tests.support.tables import play_out


class Event:
    """`organiser` and each of `phones` is a client. One deal a round, and no clock."""

    def __init__(self, *names, **fields):
        self.organiser, self.phones = Client(), {}
        created = self.organiser.post("/tournaments/new/", {"deals": 1, "clock": 0} | fields)
        assert created.status_code == 302, created.context["form"].errors
        self.url, self.code = created.url, created.url.split("/")[2]
        for name in names:
            assert self.join(name).status_code == 302

    @property
    def row(self):
        return Tournament.objects.get(code=self.code)

    def entrant(self, name):
        return self.row.entrants.get(name=name)

    def join(self, name, client=None):
        client = client or Client()
        response = client.post(f"{self.url}join/", {"name": name})
        if response.status_code == 302:
            self.phones[name] = client
        return response

    def do(self, verb, answer=302, **fields):
        """As the organiser."""
        response = self.organiser.post(f"{self.url}{verb}/", fields)
        assert response.status_code == answer, response.content.decode()
        return response

    def say(self, name, status):
        return self.phones[name].post(f"{self.url}status/", {"status": status})

    def tables(self, number):
        tables = RoundTable.objects.filter(round__tournament__code=self.code, round__number=number)
        return list(tables.select_related("table", "match"))

    def seating(self, number):
        return [[str(seat.entrant) for seat in table.seats.all()] for table in self.tables(number)]

    def play(self, number):
        """Start the round, unless it has started, and play it out."""
        self.do("start", number=number)
        for table in self.tables(number):
            play_out(table.table.code, seed=table.number)
