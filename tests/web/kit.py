"""Helpers that drive the server and the page as a player would."""

import ty_agents
import ty_env

CENTRES = """(selector) => [...document.querySelectorAll(selector)].map((each) => each.getAttribute("d"))"""


def finished_game(scenario, seed):
    game, agent = ty_env.Game(scenario, seed), ty_agents.load("doctrine")
    while game.to_act:
        game.apply(agent.act(game.view(game.to_act)))
    return game


class Tab:
    def __init__(self, page):
        self.page, self.errors = page, []
        page.set_default_timeout(60_000)
        page.on(
            "console",
            lambda message: message.type in ("error", "warning") and self.errors.append(message.text),
        )
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    def open(self, address):
        self.page.goto(address)
        return self.settled()

    def settled(self):
        """The kind of decision on the card, once the page has nothing left to show."""
        self.page.wait_for_selector("body[aria-busy=false]", state="attached")
        return self.page.get_attribute("#card", "data-decision")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            kind = self.settled()
        return kind

    def click(self, selector):
        self.page.locator(selector).first.click()
        return self.settled()
