// The controls that put a fighter in a team.

/** @import { Place, Value } from "./types" */
import { select, slot, text } from "./fields.js";
import { placesOf, state, tableAt } from "./state.js";
import { same } from "./text.js";

/** @param {Place} place */
export function teamFields(place) {
  const team = slot("team", place);
  const used = placesOf("fighter").flatMap((other) => (tableAt(other).team === undefined ? [] : [String(tableAt(other).team)]));
  const names = [...used, ...state.catalog.teams].filter((name, i, all) => all.findIndex((first) => same(first, name)) === i);
  /** @param {Value} value */
  const rename = (value) => {
    if (value === null) throw new Error("a team needs a name");
    const members = placesOf("fighter").filter((other) => same(tableAt(other).team, tableAt(place).team));
    return { edits: members.map((member) => ({ ...member, key: "team", value })) };
  };
  const name = { id: `${team.id}-name`, anchor: `${team.anchor}-name`, value: team.value, change: rename };
  return [
    select("Team", team, [["", "Its own"], ...names.map((name) => [name, name])]),
    // A half-typed name could be that of another team.
    team.value !== undefined && text("Its name", name, "", true),
  ];
}
