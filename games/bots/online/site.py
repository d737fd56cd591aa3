"""A site's API, as a program uses it."""

import json
import logging
import random
import time
from collections.abc import Iterator
from typing import Any

import requests

from games.engine.errors import printable
from games.engine.record.notation import Json

logger = logging.getLogger(__name__)

# The site sends an empty line every ten seconds.
TIMEOUTS = (10, 30)
FIRST_PAUSE, LONGEST_PAUSE = 0.5, 4
TRIES_A_MOVE = 8


class Refused(Exception):
    """Trying again would not help. The text says why."""


class Site:
    def __init__(self, address: str, token: str) -> None:
        self.address, self._token = address, token
        self._has_connected = False

    def events(self) -> Iterator[Json]:
        """Without end: it connects again whenever the stream breaks."""
        pause = FIRST_PAUSE
        while True:
            try:
                with self._request("GET", "stream/", stream=True) as response:
                    for line in filter(None, response.iter_lines()):
                        self._has_connected, pause = True, FIRST_PAUSE
                        if (event := json.loads(line))["type"] == "closed":
                            raise Refused(printable(event["message"]))
                        yield event
            except (requests.RequestException, ValueError) as error:
                if not self._has_connected and isinstance(error, requests.exceptions.SSLError):
                    raise Refused(f"{self.address} has no valid HTTPS: {error}") from None
                time.sleep(_retry_after(error))
            if pause == FIRST_PAUSE:
                logger.warning("No connection to %s. Trying until there is one.", self.address)
            time.sleep(pause * random.uniform(0.5, 1))
            pause = min(2 * pause, LONGEST_PAUSE)

    def move(self, match: str, answer: Json) -> None:
        """If it never arrives, the next connection is asked again."""
        for _try in range(TRIES_A_MOVE):
            try:
                self._request("POST", f"matches/{match}/move/", json=answer)
                return
            except requests.RequestException as error:
                time.sleep(_retry_after(error) or 1)

    def _request(self, method: str, path: str, **options: Any) -> requests.Response:
        response = requests.request(
            method,
            f"{self.address}/api/{path}",
            auth=self._sign,  # As a plain header, an entry in ~/.netrc would replace it.
            timeout=TIMEOUTS,
            allow_redirects=False,
            **options,
        )
        is_json = "json" in response.headers.get("Content-Type", "")
        # While the site restarts, a proxy may answer anything in its place.
        is_a_proxys = self._has_connected and not is_json
        if response.status_code == 429 or response.status_code >= 500 or is_a_proxys:
            raise requests.HTTPError(response=response)
        if response.is_redirect:
            place = printable(response.headers["Location"].partition("/api/")[0])
            raise Refused(f"{self.address} sends its visitors on to {place}. Connect there.")
        if not is_json:
            status = response.status_code
            raise Refused(f"{self.address} has no Nimmt API: it answered with status {status}.")
        if not response.ok:
            raise Refused(printable(str(response.json().get("message", response.reason))))
        return response

    def _sign(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Bearer {self._token}"
        return request


def _retry_after(error: Exception) -> int:
    response = getattr(error, "response", None)
    seconds = "" if response is None else response.headers.get("Retry-After", "")
    return int(seconds) if seconds.isdecimal() else 0
