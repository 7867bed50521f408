"""Helpers that use the server and the page as a player would."""

import json

import ty_agents
import ty_env
import ty_env.render
from ty_agents.serve.play import choices
from ty_agents.serve.play.seats import Seats

DIRECTION_KEYS = {"NW": "w", "NE": "e", "W": "a", "E": "d", "SW": "z", "SE": "x"}


def finished_game(scenario, seed):
    game, agent = ty_env.Game(scenario, seed), ty_agents.load("doctrine")
    while game.to_act:
        game.apply(agent.act(game.view(game.to_act)))
    return game


def seats(player, opponent="doctrine"):
    """`player` is a side, or "both" for two people."""
    if player == "both":
        return Seats(us=None, soviet=None, viewer=None)
    return Seats(**{side: None if side == player else opponent for side in ("us", "soviet")}, viewer=player)


def secrets_of(game, side):
    """Words that would give away what this side has never been told."""
    enemy, name = ("soviet", "Soviet") if side == "us" else ("us", "US")
    told, umpire = json.dumps([game.view(side).to_dict(), game.view(side).events()]), game.view(None)
    hidden = [unit for unit in umpire.to_dict()["units"] if unit["side"] == enemy and unit.get("anonymous")]
    private = ("plots", "entry_edge", "sets_up", "out_of_command")
    lines = {
        each["text"] for each in umpire.events() if each.get("side") == enemy and each["event"] in private
    }
    # A short ID could turn up among the figures of a drawing, so look for it in a name or as a label.
    untold = [unit for unit in hidden if f'"{unit["id"]}"' not in told]
    names = {form for unit in untold for form in (f"{unit['type']} {unit['id']}", f">{unit['id']}<")}
    return names | {line for line in lines if line not in told} | {f"{name} plot at", '"seed"', '"digest"'}


def leaks(texts, game, side):
    heard = "\n".join(texts)
    return sorted(secret for secret in secrets_of(game, side) if secret in heard)


class Seat:
    """A game played over HTTP. It keeps every response."""

    def __init__(self, client, name):
        self.client, self.name, self.path, self.heard = client, name, f"/api/games/{name}", []
        self.state = self._noted(client.get(self.path))
        self.frames = list(self.state["frames"])
        self._catch_up()

    @classmethod
    def start(cls, client, scenario, side, opponent="doctrine", **more):
        enemy = "soviet" if side == "us" else "us"
        return cls(
            client,
            client.post("/api/games", json={"scenario": scenario, enemy: opponent, **more}).json()["name"],
        )

    @property
    def decision(self):
        return self.state["decision"]

    def request(self, route, **body):
        seen = {"reel": self.state["reel"], "frames": len(self.frames)}
        return self.client.post(f"{self.path}/{route}", json=seen | body)

    def ask(self, route, **body):
        return self._noted(self.request(route, **body))

    def play(self, route, **body):
        self.state = self.ask(route, **body)
        self.frames += self.state["frames"]
        self._catch_up()

    def play_until(self, kind):
        while self.decision and self.decision["kind"] != kind:
            self.play("delegate", span="phase")

    def _catch_up(self):
        if not (self.decision or self.state["over"] or self.state["handover"]):
            self.play("advance")

    def _noted(self, response):
        assert response.status_code == 200, response.text
        self.heard.append(response.text)
        return response.json()


class Tab:
    """A page in Chromium. It keeps every error, and the text of every answer from the API."""

    def __init__(self, page):
        self.page, self.errors, self.addresses, self._answers = page, [], [], []
        page.set_default_timeout(60_000)
        page.on("dialog", lambda dialog: dialog.accept())
        page.on("console", lambda line: line.type in ("error", "warning") and self.errors.append(line.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("request", lambda request: self.addresses.append(request.url))
        page.on("response", lambda answer: "/api/games/" in answer.url and self._answers.append(answer))

    @property
    def heard(self):
        return [answer.text() for answer in self._answers]

    def open(self, address):
        self.page.goto(address)
        return self.settled()

    def settled(self):
        """The kind of decision on the card, once the page has nothing left to show."""
        done = "document.body.ariaBusy === 'false' && [document.getElementById('card')?.dataset.decision]"
        return self.page.wait_for_function(f"() => {done}", polling=10).json_value()[0]

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            kind = self.settled()
        return kind

    def click(self, selector):
        self.page.locator(selector).first.click(force=True)
        return self.settled()

    def lobby(self, address=None):
        """Opens the first page, or waits until its form shows the last choice."""
        if address:
            self.page.goto(address)
        self.page.wait_for_selector("form[aria-busy=false]")

    def started(self, saved_games):
        """The match that the page goes to."""
        self.page.wait_for_url("**/games/*", timeout=600_000)
        self.settled()
        return saved_games.match(self.page.url.rpartition("/")[2])

    def expect_refusals(self):
        """Forgets the console's lines about failed requests, of which there must be some."""
        refusals = [error for error in self.errors if "Failed to load resource" in error]
        assert refusals
        self.errors[:] = [error for error in self.errors if error not in refusals]

    def text(self, selector):
        return self.page.inner_text(selector)

    def spot(self, battle, hex):
        """Near the top of the hex, clear of the counters in it."""
        sheet = (
            "() => { const m = document.querySelector('#sheet svg').getScreenCTM(); return [m.a, m.e, m.f]; }"
        )
        (scale, left, top), (x, y) = self.page.evaluate(sheet), ty_env.render.hex_centres(battle)[hex]
        return left + scale * x, top + scale * (y - 22)

    def by_mouse(self, view, chooser):
        """Plays the action that `chooser(view)` gives. The whole map must be showing."""
        action = chooser(view)
        choice = choices.choice(view, action)
        if choice.get("pick"):
            chip = f".chips [aria-label={json.dumps(choice['text'])}]"
            if self.page.get_attribute(chip, "aria-pressed") != "true":
                self.page.locator(chip).first.scroll_into_view_if_needed()
                self.click(chip)
            return [action, *self.by_mouse(choices.after_pick(view, action), chooser)]
        if "direction" in choice:
            self.click(f".compass .{choice['direction']}")
        elif "hex" in choice and choice["do"] != "salvo":
            self.page.mouse.click(*self.spot(view._battle, choice["hex"]))
            if self.page.is_visible("#menu"):
                self.page.locator("#menu").get_by_text(choice["text"], exact=True).first.click()
        else:
            self.page.locator("#card").get_by_text(choice["text"], exact=True).first.click()
        self.settled()
        if self.page.is_visible("#confirm"):
            self.click("#confirm")
        return [action]

    def by_keyboard(self, view):
        """Plays the last unit's, or the decision's, last kind of choice. Returns what it does."""
        choice = choices.choice(view, int(view.legal_actions()[-1]))
        if choice.get("pick"):
            while self.page.get_attribute(".chips button:last-child", "aria-pressed") != "true":
                self.press("Shift+N")
            return self.by_keyboard(choices.after_pick(view, choice["action"]))
        if "direction" in choice:
            self.press(DIRECTION_KEYS[choice["direction"]])
        elif "hex" in choice and choice["do"] != "salvo":
            self.press("t", "Enter")
            if self.page.is_visible("#menu"):
                self.press("Enter")
        else:
            button = self.page.locator("#card button").filter(has_text=choice["text"]).last
            self.press(button.locator("kbd").inner_text())
        if self.page.is_visible("#confirm"):
            self.press("Enter")
        return choice["do"]
