// The colours of the timeline's marks, and the sharing of one column by several.

const palette = ["#ff8a70", "#6cb2ff", "#5fd39a", "#c594ff", "#ffd866", "#ff8ac2", "#62dce6", "#b7d968"];
/** @type {Map<string, string>} */
const colors = new Map();

/**
 * Returns the colour that a name's letters pick, so that it outlasts a reload, or the next that is free.
 * @param {string} name
 */
export function eventColor(name) {
  if (!colors.has(name)) {
    const first = [...name].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 1009, 0) % palette.length;
    const choices = [...palette.slice(first), ...palette.slice(0, first)];
    const taken = new Set(colors.values());
    colors.set(name, choices.find((color) => !taken.has(color)) ?? choices[0]);
  }
  return colors.get(name);
}

/**
 * Groups marks by their column, keeping the first of each name there.
 * @template {{tick: number, name: string}} Mark
 * @param {Mark[]} marks
 * @param {(tick: number) => number} columnOf
 */
export function columns(marks, columnOf) {
  /** @type {Map<number, Mark[]>} */
  const all = new Map();
  for (const mark of marks) {
    const column = all.get(columnOf(mark.tick)) ?? [];
    if (!column.some(({ name }) => name === mark.name)) all.set(columnOf(mark.tick), [...column, mark]);
  }
  return all;
}
