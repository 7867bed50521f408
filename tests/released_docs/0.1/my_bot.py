# ruff: noqa: E401, I001
import json, random, sys

for line in sys.stdin:
    request = json.loads(line)
    if request["type"] == "hello":
        reply = {"type": "hello", "protocol": 1, "name": "coin", "version": "1", "wants": []}
    elif request["type"] == "new_game":
        random.seed(request["seed"])
        reply = {"type": "ready"}
    elif request["type"] == "decide":
        reply = {"type": "action", "action": random.choice(request["legal"])}
    else:
        break
    print(json.dumps(reply), flush=True)
