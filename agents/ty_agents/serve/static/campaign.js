// The lobby's page for the six-mission campaign.

import { call } from "./api.js";
import { goalAndTerms, rulesInForce } from "./briefing.js";
import { $, button, fill, html, spaced, toast } from "./dom.js";
import { lastPlayed, showGames } from "./games.js";

const OUTCOMES = { us: "won", soviet: "lost", null: "drawn" };
const counted = (counts) => Object.entries(counts).map(([type, count]) => `${count.length ?? count} ${type}`).join(", ") || "none";
const failed = (error) => toast(error.message);

/** For a button that must not act twice on a double click. */
const once = (work) => async ({ currentTarget: control, detail }) => {
  if (detail > 1) return;
  control.disabled = true;
  await work().catch(failed);
  control.disabled = false;
};

export async function showCampaigns() {
  const { teams, missions, campaigns } = await call("campaigns");
  const team = html("select", { id: "team" }, Object.keys(teams).map((name) => html("option", { value: name }, spaced(name))));
  const parts = html("small");
  team.onchange = () => fill(parts, teams[team.value].join(", "));
  team.onchange();
  const title = html("input", { id: "campaign-name", value: `Campaign ${campaigns.length + 1}`, maxlength: 80 });
  const start = once(() => call("campaigns", { team: team.value, title: title.value }).then(showCampaigns).then(() => $("campaign").scrollIntoView()));
  fill(
    $("campaign"),
    campaigns.map((campaign) => card(campaign, missions)),
    html(
      "section",
      {},
      html("h2", {}, "Force Eagle's campaign"),
      html("p", {}, "Lead one US team through six missions, in any order, against the scripted Soviets. Losses carry over, and only some are made good."),
      html("label", {}, "Name ", title),
      html("label", {}, "Team ", team),
      parts,
      button("Begin a campaign", start, "", { id: "begin", class: "primary" }),
    ),
  );
}

function card({ name, title, time, fault, team, current, sitting_out: resting, missions_left: left, force, held, grade, reports }, missions) {
  const remove = () => confirm(`Delete ${title}? Its games stay.`) && call(`campaigns/${name}`, null, "DELETE").then(showCampaigns).then(showGames).catch(failed);
  const heading = [
    html("h2", {}, title),
    html("p", { class: "muted" }, team && `Team: ${spaced(team)} · `, "Last played ", lastPlayed(time)),
    fault && html("p", { class: "fault" }, team ? `Its mission cannot be opened. Delete that game to play it again. ${fault}` : `This campaign cannot be opened. ${fault}`),
  ];
  const foot = html("div", { class: "row quiet" }, button("Delete", remove));
  if (!team) return html("section", {}, heading, foot);
  const box = (element) => {
    const empty = Object.keys(force[element]).length === 0;
    return html("input", { type: "checkbox", value: element, checked: !empty && !resting.includes(element), disabled: Boolean(current) || empty });
  };
  const boxes = Object.keys(force).map(box);
  const play = (mission) => once(() => {
    const home = boxes.filter((box) => !box.checked).map((box) => box.value);
    return call(`campaigns/${name}/missions`, { mission, sit_out: home }).then((game) => (location.href = `/games/${game.name}`));
  });
  const details = html("div", { class: "mission" });
  const brief = async (mission) => {
    const battle = await call(`missions/${mission}`);
    for (const control of offers) control.ariaPressed = control.dataset.mission === mission;
    fill(
      details,
      goalAndTerms(battle),
      html("small", {}, `${battle.turns} turns. The Soviets have ${battle.forces.soviet}.`),
      rulesInForce(battle.in_force),
      html("img", { src: `/api/map.svg?name=${battle.name}`, alt: "The mission's map" }),
      html("h3", {}, "Who goes"),
      boxes.map(element),
      button(`Begin ${missions[mission]}`, play(mission), "", { class: "primary", "data-play": mission }),
    );
  };
  const report = ({ mission, winner, lost, returned }) =>
    html("li", {}, html("b", {}, `${missions[mission]}: ${OUTCOMES[winner]}`), html("small", {}, `Lost: ${counted(lost)}. Refitted: ${counted(returned)}.`));
  const element = (box) => html("label", {}, box, html("span", {}, html("b", {}, box.value), ` ${counted(force[box.value])}`));
  const offers = current ? [] : left.map((mission) => button(missions[mission], () => brief(mission).catch(failed), "", { "data-mission": mission }));
  if (current) fill(details, boxes.map(element), button(`Resume ${missions[current]}`, play(current), "", { class: "primary", "data-play": current }));
  else if (!grade) fill(details, html("small", {}, `Your force: ${Object.entries(force).map(([name, types]) => `${name} (${counted(types)})`).join("; ")}.`));
  return html(
    "section",
    {},
    heading,
    grade && html("p", {}, html("b", {}, `A ${spaced(grade)}`)),
    reports.length > 0 && html("p", { class: "muted" }, `${held} of ${reports.length} missions won or drawn`),
    html("ul", {}, reports.map(report)),
    !grade && html("h3", {}, current ? `Who goes on ${missions[current]}` : "Choose the next mission to see its goal"),
    html("div", { class: "row" }, offers),
    details,
    foot,
  );
}
