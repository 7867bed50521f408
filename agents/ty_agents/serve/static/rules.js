// The lobby's form for rule packs and options. It keeps the player's choices from one scenario to the next.

import { $, button, fill, html } from "./dom.js";

const DRAW = "draw";

export class Rules {
  #chosen = {};
  #scenario = "";

  constructor(lobby, onchange) {
    Object.assign(this, { lobby, onchange });
    const { given, amendments } = lobby;
    const pack = ([name, { title, about }]) => {
      const fixed = given.packs.includes(name);
      const box = html("input", { type: "checkbox", name: "pack", value: name, checked: fixed, disabled: fixed, onchange });
      return html("label", { title: fixed ? "Chosen on the command line" : about }, box, title);
    };
    fill($("packs"), html("span", { class: "muted" }, "Rule packs"), Object.entries(lobby.packs).map(pack));
    fill($("fog"), Object.entries(lobby.fogs).map(([value, [label]]) => html("option", { value }, label)));
    $("fog").onchange = () => this.#choose("fog", $("fog").value);
    const topic = (title, fields, id) => html("details", { id }, html("summary", {}, title, html("span", { class: "count" })), html("div", {}, fields));
    const warps = [["", "none"], ...Object.entries(amendments.time_warp)];
    const warp = { name: "time_warp", label: "Time warp", note: "A force from Force Eagle's War joins this battle.", values: warps };
    const reset = button("Reset the options", () => this.#reset(), "", { id: "reset" });
    fill(
      $("options"),
      Object.entries(lobby.topics).map(([title, options]) => topic(title, options.map((option) => this.#field(option)))),
      topic("Reinforcements", this.#field(warp)),
      topic("Force Eagle's variants", this.#variants(), "variants"),
      html("div", { class: "row" }, reset),
    );
  }

  get packs() {
    return [...$("packs").querySelectorAll(":checked:enabled")].map((box) => box.value);
  }

  /** Those that the player has set. */
  get options() {
    const { variants, ...others } = this.#chosen;
    return this.#scenario.startsWith("force_eagle.") ? this.#chosen : others;
  }

  set scenario(name) {
    this.#scenario = name;
    $("variants").hidden = !name.startsWith("force_eagle.");
  }

  /** `inForce` is the value of every option, as the server worked it out. */
  show(inForce) {
    const values = { time_warp: "", ...inForce, ...this.lobby.given.options, ...this.#chosen };
    $("fog").value = values.fog;
    for (const field of $("options").querySelectorAll("[name]")) {
      if (field.type === "checkbox") field.checked = values[field.name];
      else field.value = values[field.name];
    }
    const variants = (values.variants ?? "").split(/[\s,;]+/).map((word) => word.split(":")[0].toLowerCase());
    for (const box of $("variants").querySelectorAll("input")) box.checked = variants.includes(box.value.toLowerCase());
    for (const topic of $("options").querySelectorAll("details")) {
      const on = [...topic.querySelectorAll("input, select")].filter((field) => field.checked || field.selectedIndex > 0).length;
      topic.querySelector(".count").textContent = on ? ` · ${on} on` : "";
    }
  }

  #choose(name, value) {
    this.#chosen[name] = value;
    this.onchange();
  }

  #reset() {
    this.#chosen = this.#chosen.fog ? { fog: this.#chosen.fog } : {};
    this.onchange();
  }

  #field({ name, label, note, values }) {
    const words = html("span", {}, label, html("small", {}, note));
    const onchange = ({ target }) => this.#choose(name, target.type === "checkbox" ? target.checked : values[target.selectedIndex][0]);
    if (typeof values[0][0] === "boolean") return html("label", {}, html("input", { type: "checkbox", name, onchange }), words);
    const entries = values.map(([value, text]) => Object.assign(html("option", {}, text), { value }));
    return html("label", { class: "choice" }, words, html("select", { name, onchange }, entries));
  }

  #variants() {
    const onchange = ({ target }) => {
      const ticked = [...$("variants").querySelectorAll(":checked")].map((box) => box.value).filter((name) => name !== DRAW);
      const drawn = target.value === DRAW && target.checked;
      this.#choose("variants", drawn ? `${DRAW}:${crypto.getRandomValues(new Uint32Array(1))[0]}` : ticked.join(","));
    };
    const tick = ([value, about]) => {
      const owner = { U: "US: ", S: "Soviet: " }[value[0]] ?? "";
      return html("label", {}, html("input", { type: "checkbox", value, onchange }), html("span", {}, owner, about));
    };
    return [[DRAW, "One for each side, drawn in secret"], ...Object.entries(this.lobby.amendments.variants)].map(tick);
  }
}
