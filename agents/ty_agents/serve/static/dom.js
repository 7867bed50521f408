// Small helpers for building the page. Text always goes in as text.

export const $ = (id) => document.getElementById(id);
export const SIDES = ["us", "soviet"];
export const SIDE_NAMES = { us: "US", soviet: "Soviet" };

const present = (value) => value !== null && value !== undefined && value !== false && value !== "";

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (name === "style") Object.assign(element.style, value);
    else if (present(value)) element.setAttribute(name, value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(present));
  return element;
}

export const html = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Only for what the server drew, which escapes all text. */
export function drawn(element, markup) {
  element.innerHTML = markup;
  return element;
}

export const button = (label, onclick, key = "", attributes = {}) =>
  html("button", { type: "button", onclick, ...attributes }, html("span", {}, label), key && html("kbd", {}, key));

export const flag = (side) => html("span", { class: `flag ${side}` }, side === "us" ? "US" : "SOV");

export const percent = (share) => `${Math.round(100 * share)}%`;

let toastTimer;
export function toast(message) {
  $("toast").textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill($("toast")), 2500 + 40 * message.length);
}

export const spaced = (name) => name.replaceAll("_", " ");
