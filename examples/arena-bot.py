# A bot for the arena: shed arena "exec:python3 examples/arena-bot.py" random
import json
import sys

RANKS = "3 4 5 6 7 8 9 J Q K A 2 10".split()


def cost(move):
    """Low cards go first, as many as can, and high ones are laid face up."""
    cards = move["faceUp"] if move["type"] == "arrange" else move.get("cards", [])
    heights = [RANKS.index(card[:-1]) if card != "JK" else len(RANKS) for card in cards]
    if move["type"] == "arrange":
        return -sum(heights)
    return heights[0] - len(cards) / 100 if cards else 100


for line in sys.stdin:
    view = json.loads(line)["view"]
    # Without flush, the answer would sit in a buffer until the arena gave up.
    print(json.dumps(min(view["legalMoves"], key=cost)), flush=True)
