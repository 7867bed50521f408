"""A bot that speaks the protocol: `program.py HABIT LOG`. It notes its processes and all that it hears."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

habit, log = sys.argv[1], Path(sys.argv[2])
helper = subprocess.Popen(["sleep", "600"], stdout=subprocess.DEVNULL)
with log.with_suffix(".pids").open("a") as file:
    print(os.getpid(), helper.pid, file=file)

HELLOS = {
    "curious": {
        "wants": ["position", "orders", "descriptions", "choices", "text", "events", "battle"],
        "features": {"globals": [], "units": [], "actions": []},
        "delegate": ["setup"],
        "version": 3,
    },
    "commands": {"platoon_orders": True, "wants": ["briefing", "situation", "position", "choices"]},
    "future": {"protocol": 2},
    "greedy_for_features": {"features": {"units": ["luck"]}},
}
ANSWERS = {
    "babbles": "thinking...",
    "cheats": '{"type": "action", "action": 63}',
    "misorders": '{"type": "action", "order": {"do": "salvo"}}',
    "vague": '{"type": "action"}',
    "complains": '{"type": "error", "message": "no idea"}',
}

for line in sys.stdin:
    with log.open("a") as file:
        file.write(line)
    request = json.loads(line)
    if request["type"] == "hello":
        reply = json.dumps({"type": "hello", "protocol": 1} | HELLOS.get(habit, {}))
    elif request["type"] == "new_game":
        reply = '\r\n{"type": "ready", "mood": "keen"}\r'
    elif request["type"] == "quit" or habit == "stalls":
        time.sleep(600 if habit == "stalls" else 0)
        break
    elif request["type"] == "command":
        name = request["platoons"][0]["name"]
        tried = [(name, "hold", "Eschbach"), (name, "advnce", None), (name, "assault", "Eshbach")]
        tried.append((name + "x", "withdraw", None))
        orders = [dict(zip(("platoon", "order", "at"), each, strict=True)) for each in tried]
        given = {"orders": orders, "support": "Hill 205"} if "briefing" in request else {"orders": []}
        reply = json.dumps({"type": "orders"} | given)
    elif habit == "dies":
        sys.exit(3)
    else:
        reply = ANSWERS.get(habit) or json.dumps({"type": "action", "order": request["orders"][0]})
    print(reply, flush=True)
