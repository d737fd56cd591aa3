"""What a player can read off a table's frames."""

import re

HEADER = re.compile(r'data-version="(\d+)"')
STAGE = re.compile(r'<div id="stage" data-stage="([^"]*)"')
PROMPT = re.compile(r'data-asks="(\w+)"[^>]* data-decision="([\d.]+)"')
HAND = re.compile(r'<div id="hand" data-region.*?</div>', re.DOTALL)
CARD = re.compile(r'data-card="(\d+)"')
ROWS = (1, 2, 3, 4)


class Page:
    """`asked` is "card", "row" or "". `left_at` has when each decision made way for the next."""

    def __init__(self):
        self.version = -1
        self.stage = self.decision = self.asked = ""
        self.is_over = False
        self.hand = []
        self.left_at = {}
        self.frames = self.bytes = 0

    def apply(self, frame, now):
        self.frames += 1
        self.bytes += len(frame)
        self.version = int(HEADER.search(frame)[1])
        if stage := STAGE.search(frame):
            self.stage = stage[1]
        if hand := HAND.search(frame):
            self.hand = [int(card) for card in CARD.findall(hand[0])]
        if prompt := PROMPT.search(frame):
            asks, decision = prompt.groups()
            self.asked = asks if asks in ("card", "row") else ""
            self.is_over = asks == "over"
            if decision != self.decision:
                self.left_at[self.decision] = now
                self.decision = decision

    def any_move(self, random):
        if self.asked == "row":
            return {"decision": self.decision, "move": "take-row", "row": random.choice(ROWS)}
        return {"decision": self.decision, "move": "pick", "card": random.choice(self.hand)}
