import { explainingDelay } from "./notice.js";

export async function call(path, body, method = body ? "POST" : "GET") {
  const request = body ? { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } } : {};
  const response = await explainingDelay(fetch(`/api/${path}`, { method, ...request })).catch(() => {
    throw new Error("The server does not answer. Is team-yankee still running?");
  });
  const answer = await response.json().catch(() => ({}));
  if (response.ok) return answer;
  const message = answer.error ?? `the server answered ${response.status}`;
  throw Object.assign(new Error(message[0].toUpperCase() + message.slice(1)), { status: response.status });
}

/** The last part of the page's address, which names its game. */
export const pageName = () => location.pathname.split("/").pop() || "game";
