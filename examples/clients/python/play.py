"""Two players play a game of Shed under house rules. models.py is generated: see docs/languages.md."""

import json
import os
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from models import Credentials, Game, HouseRules, JoinRequest, MoveRequest, MoveResult
from models import Naming, NewGame, NoticePage, Powers, Problem

URL = os.environ.get("SHED_URL", "http://127.0.0.1:8787")


class Refused(Exception):
    def __init__(self, problem: Problem):
        super().__init__(f"{problem.code}: {problem.detail}")


def call(reply_type, path: str, token: str | None = None, body=None):
    """POSTs the body if there is one, and otherwise GETs."""
    data = json.dumps(body.to_dict()).encode() if body else None
    headers = {"User-Agent": "shed-example"}  # workers.dev is reported to refuse Python's own.
    if token:
        headers["Authorization"] = f"Bearer {token}"
    try:
        with urlopen(Request(URL + path, data, headers)) as reply:
            return reply_type.from_dict(json.load(reply))
    except HTTPError as error:
        raise Refused(Problem.from_dict(json.load(error))) from None


tokens = [call(Credentials, "/v1/players", body=Naming(name)).token for name in ("Ada", "Sam")]

rules = HouseRules(hand_size=4, max_moves=100, gamble=True, play_drawn=True, powers=Powers(the_7=["plain"], j=["skip"]))
game = call(Game, "/v1/games", tokens[0], NewGame(house_rules=rules, opponents=["human"]))
path = f"/v1/games/{game.id}"
print(f"Rules: hand {game.rules.hand_size}, run {game.rules.burn_run}, sevens {len(game.rules.powers.the_7 or [])}")

game = call(Game, f"{path}/join", tokens[1], JoinRequest(game.invite_code))
notice = call(NoticePage, "/v1/me/notices?wait=20", tokens[0]).items[0]
print(f"Notice: {notice.type}: {notice.text}")

while game.status != "finished":
    token = tokens[game.waiting_on[0]]
    game = call(Game, path, token)
    result = call(MoveResult, f"{path}/moves", token, MoveRequest(version=game.version, move=game.legal_moves[0]))
    for event in result.events:
        print(event.text)
    game = result.game
print(f"Finished: {game.end_reason}")

try:
    call(MoveResult, f"{path}/moves", tokens[0], MoveRequest(version=game.version, code="pickup"))
except Refused as refused:
    print(f"Refused: {refused}")
