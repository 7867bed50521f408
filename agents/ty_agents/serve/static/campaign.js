// The lobby's page for the six-mission campaign.

import { call } from "./api.js";
import { $, button, fill, html, spaced, toast } from "./dom.js";

const OUTCOMES = { us: "won", soviet: "lost", null: "drawn" };
const counted = (counts) => Object.entries(counts).map(([type, count]) => `${count.length ?? count} ${type}`).join(", ") || "none";
const failed = (error) => toast(error.message);

export async function showCampaigns() {
  const { teams, missions, campaigns } = await call("campaigns");
  const team = html("select", { id: "team" }, Object.entries(teams).map(([name, parts]) => html("option", { value: name }, `${spaced(name)}: ${parts.join(", ")}`)));
  const start = () => call("campaigns", { team: team.value }).then(showCampaigns, failed);
  fill(
    $("campaign"),
    campaigns.map((campaign) => card(campaign, missions)),
    html(
      "section",
      {},
      html("h2", {}, "Force Eagle's campaign"),
      html("p", {}, "Lead one US team through six missions, in any order, against the scripted Soviets. Losses carry over, and only some are made good."),
      html("label", {}, "Team ", team),
      button("Begin a campaign", start, "", { id: "begin", class: "primary" }),
    ),
  );
}

function card({ name, team, current, missions_left: left, force, held, grade, reports }, missions) {
  const boxes = Object.keys(force).map((element) => html("input", { type: "checkbox", value: element, checked: true, disabled: Boolean(current) }));
  const play = (mission) => () => {
    const resting = boxes.filter((box) => !box.checked).map((box) => box.value);
    call(`campaigns/${name}/missions`, { mission, sit_out: resting }).then((game) => (location.href = `/games/${game.name}`), failed);
  };
  const remove = () => confirm("Delete this campaign? Its games stay.") && call(`campaigns/${name}`, null, "DELETE").then(showCampaigns, failed);
  const report = ({ mission, winner, lost, returned }) =>
    html("li", {}, html("b", {}, `${missions[mission]}: ${OUTCOMES[winner]}`), html("small", {}, `Lost: ${counted(lost)}. Refitted: ${counted(returned)}.`));
  const element = (box) => html("label", {}, box, html("span", {}, html("b", {}, box.value), ` ${counted(force[box.value])}`));
  const offer = (mission) => button(`${current ? "Resume " : ""}${missions[mission]}`, play(mission), "", { "data-mission": mission });
  return html(
    "section",
    {},
    html("h2", {}, grade ? `A ${spaced(grade)}` : `Team: ${spaced(team)}`),
    reports.length > 0 && html("p", { class: "muted" }, `${held} of ${reports.length} missions won or drawn`),
    html("ul", {}, reports.map(report)),
    !grade && [html("h3", {}, "Who goes"), boxes.map(element), html("h3", {}, current ? "Under way" : "Next mission")],
    html("div", { class: "row" }, (current ? [current] : left).map(offer)),
    html("div", { class: "row quiet" }, button("Delete", remove)),
  );
}
