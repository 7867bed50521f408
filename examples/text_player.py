"""A player that reads the game as text and answers in words, as a language model would.

    python evaluate.py "cmd:python examples/text_player.py MODEL COMMAND..." doctrine --scenario 4 --games 2
    python evaluate.py "cmd:python examples/text_player.py --function my_model.py:ask" doctrine --scenario 4

The model is a command that reads a prompt on standard input and prints an answer, or a Python function from
the prompt to the answer. It is asked once a turn for orders to its platoons, or with --choices for every
single decision. A model whose answer cannot be used is asked once more, and then forfeits the game.

Without a model, a scripted stand-in answers. It only shows that the parts fit together.
"""

import argparse
import contextlib
import functools
import json
import pkgutil
import random
import re
import runpy
import subprocess
import sys
from pathlib import Path

ORDERS = ("advance", "assault", "hold", "overwatch", "withdraw", "auto")
ORDERS_PROMPT = """{briefing}
## Now
{situation}
Since you were last asked:
{events}

Standing orders:
{standing}

Give orders, which stand until replaced. advance: move there, using cover. assault: close in and dismount.
hold: defend there. overwatch: stand ready to fire. withdraw: break contact. auto: the platoon decides.
Think briefly, then write a line for each change, "PLATOON: ORDER" or "PLATOON: ORDER at PLACE", or write
"No change". A place is a name or a hex. Without one, advance and assault make for the goal.
"Fire support: PLACE", "Fire support: smoke at PLACE" or "Fire support: auto" directs the artillery."""
CHOICE_PROMPT = """{briefing}
## Now
{situation}
Since you were last asked:
{events}

A threat is the fire that known enemies could put on a unit there, where 1 is one sure kill. Your choices:
{choices}

Think briefly, then end with a line of the form "Answer: NUMBER"."""
ORDERS_REMINDER = '\n\nYour last answer held no order. Reply only with such lines, or with "No change".'
CHOICE_REMINDER = "\n\nYour last answer named no single choice. Reply with only the number of one."
NEWS = {"destroyed", "damaged", "exits", "hesitates", "breaks", "new_wave", "mines_found", "bridge_laid"}
"""The events that a commander is told of. The situation shows the outcome of the rest."""

# What a model adds after an order, and before a place. "Lemm (2)" is a place's name.
REMARK = r"(?:[.;,]\s|\s[-#\u2014]\s|\s\((?!\d+\))).*|\.\s*$"
PREPOSITION = r"(?i)^\s*(?:(?:at|to|on|in|into|towards?)\s+)?(?:the\s+)?(?:hex\s+)?"
# A whole number that is no part of odds (3-1), a vehicle's name (T-72), a decimal or a percentage.
NUMBER = r"(?<![\w-])(?<!\d[.,:])(\d{1,6})(?![\w%]|[-.,:]\d)"
# The ways to state a choice, the plainest first.
STATEMENTS = [
    rf"\b(?:answer|choice|decision)\b[\"']?\s*(?:is\b:?|:|=)\W*(?:(?:choice|option|number)\W*)?{NUMBER}",
    rf"\b(?:choose|chose|pick|select|go with|take)\W+(?:(?:choice|option|number)\W*)?{NUMBER}",
    rf"(?:^|[.!?:]\s|\b(?:but|so)\b)\W*{NUMBER}\W*\Z",
]


def orders_prompt(request, briefing):
    standing = [
        f"{each['name']}: {each['order']}" + (f" at {each['at']}" if each["at"] else "")
        for each in request["platoons"]
    ]
    standing += [
        f"Fire support: {request['support'] or 'auto'}",
        *(f"Refused: {why}" for why in request["refused"]),
    ]
    return ORDERS_PROMPT.format(
        briefing=briefing,
        situation=request["situation"],
        events="\n".join(event["text"] for event in request["events"] if event["event"] in NEWS)
        or "No news.",
        standing="\n".join(standing),
    )


def choice_prompt(request, briefing):
    choices = request.get("choices") or request["descriptions"]
    return CHOICE_PROMPT.format(
        briefing=briefing,
        situation=request.get("situation", ""),
        events="\n".join(event["text"] for event in request["events"]) or "Nothing.",
        choices="\n".join(f"{n}. {words}" for n, words in enumerate(choices, 1)),
    )


def orders_in(answer, platoons):
    """The reply that the answer's lines make, or None if it holds no order that the host would take.

    A line with only the platoon or only the order right is sent too, so that the host says what is wrong.
    """
    names, reply, usable = {name.lower() for name in platoons}, {"type": "orders", "orders": []}, False
    for line in re.sub(r"(?is)<think>.*?</think>|[*`\"]", "", answer).splitlines():
        name, _, rest = re.sub(r"^\W*(?:\d+[.)]\s+)?", "", line[:200]).partition(":")
        name, rest = name.strip(), re.sub(REMARK, "", rest).strip()
        order, _, at = rest.partition(" ")
        if name.lower() == "fire support" and rest:
            reply["smoke"] = order.lower() == "smoke" and bool(at)
            at = re.sub(PREPOSITION, "", at if reply["smoke"] else rest)
            reply["support"], usable = None if at.lower() in ("auto", "none") else at, True
        elif order and any(known := [name.lower() in names, order.lower() in ORDERS]):
            at = re.sub(PREPOSITION, "", at) or None
            reply["orders"].append({"platoon": name, "order": order.lower(), "at": at})
            usable |= all(known)
        usable |= bool(re.match(r"(?i)no changes?\b", name))
    return reply | {"orders": reply["orders"][-256:]} if usable else None


def choice_in(answer, descriptions):
    """The number of the choice that the answer makes, or None if it makes none or leaves a doubt."""
    quoted = [n for n, words in enumerate(descriptions, 1) if answer.strip().rstrip(".") == words]
    if len(quoted) == 1:
        return quoted[0]
    # The choices' own words are full of numbers, and so is whatever the model turns down.
    for words in sorted(descriptions, key=len, reverse=True):
        answer = answer.replace(words, "")
    answer = re.sub(r"(?is)<think>.*?</think>|[*`]", "", answer)
    answer = re.sub(
        r"(?i)(?:\bnot|n't|\bnever|\binstead of|\brather than)(?:\s+[a-z]+){0,2}\s+\d+", "", answer
    )
    for statement in STATEMENTS:
        if numbers := re.findall(statement, answer, re.IGNORECASE | re.MULTILINE):
            numbers = numbers[-1:]
            break
    else:
        # Nothing is stated, so only a number that opens a line or follows "option" can be a choice.
        numbers = re.findall(rf"(?im)(?:^\W*|\b(?:choice|option|number)\W*){NUMBER}", answer)
    chosen = {int(number) for number in numbers}
    return chosen.pop() if len(chosen) == 1 and 1 <= min(chosen) <= len(descriptions) else None


def action_in(answer, request):
    # The notes in square brackets are as full of numbers as the choices are.
    number = choice_in(re.sub(r" \[[^\]\d][^\]]*\]", "", answer), request["descriptions"])
    return number and {"type": "action", "action": request["legal"][number - 1]}


def reply_to(request, briefing, model):
    """The reply to a `command` or `decide` request. The model is asked at most twice."""
    if request["type"] == "command":
        prompt, reminder, wanted = orders_prompt(request, briefing), ORDERS_REMINDER, "order"
        read = functools.partial(orders_in, platoons=[each["name"] for each in request["platoons"]])
    else:
        prompt, reminder, wanted = choice_prompt(request, briefing), CHOICE_REMINDER, "single choice"
        read = functools.partial(action_in, request=request)
    for asked in (prompt, prompt + reminder):
        try:
            answer = str(model(asked) or "")
        except Exception as error:
            return {"type": "error", "message": f"the model failed: {type(error).__name__}: {error}"}
        if reply := read(answer):
            return reply
    return {"type": "error", "message": f"the model gave no {wanted}: {answer[-200:]!r}"}


def stand_in(prompt):
    """A script in the model's place. It reads only the prompt, and attacks or holds whatever happens."""
    if "Your choices:" in prompt:
        choices = re.findall(r"^(\d+)\. (.*)", prompt.rpartition("Your choices:")[2], re.MULTILINE)
        shots = [choice for choice in choices if re.search(r"Fire with| fires ", choice[1])]
        return f"I choose {random.choice(shots or choices)[0]}"
    standing = prompt.rpartition("Standing orders:\n")[2].partition("\nFire support:")[0]
    order = "advance" if "which attacks" in prompt.partition("\n")[0] else "hold"
    lines = [f"{name}: {order}" for name in re.findall(r"^(.*): auto$", standing, re.MULTILINE)]
    return "\n".join(lines) or "No change"


def command_model(command):
    def ask(prompt):
        return subprocess.run(
            command, input=prompt, stdout=subprocess.PIPE, encoding="utf-8", check=True
        ).stdout

    return ask


def function_named(name):
    """From `file.py:function` or `package.module:function`."""
    source, _, function = name.rpartition(":")
    if not source.endswith(".py"):
        sys.path.insert(0, "")
        return pkgutil.resolve_name(name)
    sys.path.insert(0, str(Path(source).parent))
    return runpy.run_path(source)[function]


def play(model, single_choices=False, name=None):
    """Speak the protocol on standard input and output, with `model(prompt)` as the player."""
    greeting = {"type": "hello", "protocol": 1, "name": name, "wants": ["briefing", "situation", "events"]}
    if single_choices:
        greeting["wants"] += ["descriptions", "choices"]
        greeting["delegate"] = ["setup", "facing"]
    else:
        greeting["platoon_orders"] = True
    briefing = ""
    for line in sys.stdin:
        request = json.loads(line)
        if request["type"] == "hello":
            reply = greeting
        elif request["type"] == "new_game":
            random.seed(request["seed"])
            reply = {"type": "ready"}
        elif request["type"] in ("command", "decide"):
            briefing = request.get("briefing", briefing)
            with contextlib.redirect_stdout(sys.stderr):
                reply = reply_to(request, briefing, model)
        else:
            return
        print(json.dumps(reply), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--choices", action="store_true", help="ask for every single decision")
    parser.add_argument("--function", metavar="FILE.py:NAME", help="the model, or package.module:NAME")
    parser.add_argument("command", nargs=argparse.REMAINDER, help="the model's command")
    arguments = parser.parse_args()
    if arguments.function and arguments.command:
        parser.error("give a function or a command, not both")
    if arguments.function:
        with contextlib.redirect_stdout(sys.stderr):
            model = function_named(arguments.function)
        play(model, arguments.choices)
    elif arguments.command:
        play(command_model(arguments.command), arguments.choices)
    else:
        play(stand_in, arguments.choices, name="scripted stand-in")


if __name__ == "__main__":
    main()
