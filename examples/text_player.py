"""A player that reads the game as text and answers with a number, as a language model would.

    python evaluate.py "cmd:python examples/text_player.py MODEL COMMAND..." greedy --scenario 1 --games 2

MODEL COMMAND is any program that reads a prompt on standard input and prints an answer. Without one, a
stand-in picks by the words of the choices, which shows the plumbing and plays badly. A model that
names no choice is asked once more, and then forfeits the game.
"""

import json
import random
import re
import subprocess
import sys

PROMPT = """You command the {side} side in Team Yankee, a hex wargame. Hexes are named by column and row.

{text}

Since your last decision:
{events}

Your choices:
{choices}

Think briefly, then end with a line of the form "Answer: NUMBER"."""
REMINDER = "\n\nYour last answer named no single choice. Reply with only the number of one."

# A whole number that is no part of odds (3-1), a vehicle's name (T-72), a decimal or a percentage.
NUMBER = r"(?<![\w-])(?<!\d[.,:])(\d{1,6})(?![\w%]|[-.,:]\d)"
# The ways to state a choice, the plainest first.
STATEMENTS = [
    rf"\b(?:answer|choice|decision)\b[\"']?\s*(?:is\b:?|:|=)\W*(?:(?:choice|option|number)\W*)?{NUMBER}",
    rf"\b(?:choose|chose|pick|select|go with|take)\W+(?:(?:choice|option|number)\W*)?{NUMBER}",
    rf"(?:^|[.!?:]\s|\b(?:but|so)\b)\W*{NUMBER}\W*\Z",
]


def prompt_for(request):
    return PROMPT.format(
        side=request["side"],
        text=request["text"],
        events="\n".join(event["text"] for event in request["events"]) or "Nothing.",
        choices="\n".join(f"{n}. {words}" for n, words in enumerate(request["descriptions"], 1)),
    )


def ask_model(prompt):
    return subprocess.run(
        sys.argv[1:], input=prompt, capture_output=True, encoding="utf-8", check=True
    ).stdout


def stand_in(prompt, chance):
    choices = re.findall(r"^(\d+)\. (.*)", prompt.rpartition("Your choices:")[2], re.MULTILINE)
    shots = [choice for choice in choices if re.search(r"Fire with| fires ", choice[1])]
    return f"I choose {chance.choice(shots or choices)[0]}"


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


def decide(request, chance):
    for prompt in (prompt_for(request), prompt_for(request) + REMINDER):
        try:
            answer = ask_model(prompt) if sys.argv[1:] else stand_in(prompt, chance)
        except (OSError, ValueError, subprocess.CalledProcessError) as error:
            return {"type": "error", "message": f"the model failed: {error}"}
        if number := choice_in(answer, request["descriptions"]):
            return {"type": "action", "action": request["legal"][number - 1]}
    return {"type": "error", "message": f"the model named no single choice: {answer[-200:]!r}"}


def main():
    chance = random.Random()
    for line in sys.stdin:
        request = json.loads(line)
        if request["type"] == "hello":
            wants = ["text", "descriptions", "events"]
            reply = {"type": "hello", "protocol": 1, "wants": wants, "delegate": ["setup", "facing"]}
        elif request["type"] == "new_game":
            chance.seed(request["seed"])
            reply = {"type": "ready"}
        elif request["type"] == "decide":
            reply = decide(request, chance)
        else:
            return
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
