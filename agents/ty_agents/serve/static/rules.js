// The lobby's form for rule packs and options.

import { $, fill, html, spaced } from "./dom.js";

const LABELS = {
  fog: "Fog of war",
  command_control: "Command control",
  copperhead: "Copperhead guided shells",
  bannon: "Bannon as a counter of his own",
  long_range_small_arms: "Long-range small arms",
  limited_ammo: "Limited missiles",
  half_range_is_close: "Exactly half range counts as close",
  weak_shots: "Shots worse than 1-4 are rolled at 1-4",
  reaction: "Reaction fire as the move phase opens, against",
  t72_restricted: "The T-72's fire is restricted",
};
const AMENDMENTS = { variants: ["Priced variants", "such as U4, S2"], time_warp: ["Time warp", "W1, W2 or W3"] };

export class Rules {
  constructor(lobby, scenario) {
    Object.assign(this, { lobby, scenario });
    const pack = ([name, { title, about }]) =>
      html("label", { title: about }, html("input", { type: "checkbox", name: "pack", value: name, onchange: () => this.#show() }), title);
    fill($("packs"), html("span", { class: "muted" }, "Add rule packs"), Object.entries(lobby.packs).map(pack));
    this.#show();
  }

  get packs() {
    return [...$("packs").querySelectorAll(":checked")].map((box) => box.value);
  }

  /** Those that differ from what the scenario and the packs give. */
  get options() {
    const usual = this.#usual();
    const read = (field) => (field.type === "checkbox" ? field.checked : field.dataset.number ? Number(field.value) : field.value.trim());
    const values = [...$("options").querySelectorAll("[name]")].map((field) => [field.name, read(field)]);
    return Object.fromEntries(values.filter(([name, value]) => value !== (usual[name] ?? "")));
  }

  #usual() {
    const off = Object.fromEntries(Object.entries(this.lobby.options).map(([name, { values }]) => [name, values[0]]));
    return Object.assign(off, this.scenario.options, ...this.packs.map((name) => this.lobby.packs[name].options));
  }

  #show() {
    const usual = this.#usual();
    const fields = (ofPacks) =>
      Object.entries(this.lobby.options).filter(([, rule]) => Boolean(rule.note) === ofPacks).map(([name, rule]) => field(name, rule, usual[name]));
    const amendment = ([name, [label, placeholder]]) =>
      (name !== "variants" || this.scenario.name.startsWith("force_eagle.")) && html("label", {}, label, html("input", { name, placeholder, maxlength: 200 }));
    fill($("options"), fields(false), html("h3", {}, "From the rule packs"), Object.entries(AMENDMENTS).map(amendment), fields(true));
  }
}

function field(name, { values, note }, value) {
  const label = [LABELS[name] ?? html("span", {}, spaced(name), note && html("small", {}, note))];
  if (typeof values[0] === "boolean") return html("label", {}, html("input", { type: "checkbox", name, checked: value }), label);
  const entries = values.map((each) => html("option", { value: String(each), selected: each === value }, spaced(String(each))));
  const select = html("select", { name, "data-number": typeof values[0] === "number" && "yes" }, entries);
  return html("label", {}, note ? [select, label] : [label, select]);
}
