// Renames and removes what the library lists.

import { call, loadLibrary } from "./api.js";
import { iconButton } from "./controls.js";
import { ask, askFor } from "./dialog.js";
import { act, create, open } from "./project.js";
import { ref, state } from "./state.js";

/** @param {string} name @param {string} what */
function discard(name, what) {
  ask(
    "Move it to the trash?",
    `${what} will go to the folder named trash, from which you can take it back.`,
    "Move it",
    async () => {
      await act(() => call("discard", { name }).then(loadLibrary));
      const { matches } = state.library;
      if (name !== ref().name || matches.some((match) => match.name === name)) return;
      if (matches.length) open(matches[0].name);
      else create(state.catalog.templates[0].name);
    },
  );
}

/** @param {string} name */
function rename(name) {
  const start = name.replace(/^.*\/|\.\w+$/g, "");
  askFor(
    { title: `Rename ${name}`, about: "Its letters and digits make the name of its file.", verb: "Rename", start },
    async (to) => {
      let renamed = "";
      const done = await act(async () => {
        renamed = await call("rename", { name, to });
        await loadLibrary();
      }, "answer");
      return done && (name !== ref().name || open(renamed));
    },
  );
}

/** @param {string} name @param {string} what says what would go to the trash */
export const tidyButtons = (name, what = name) => [
  iconButton(`rename-${name}`, "pencil", `Rename ${name}`, () => rename(name)),
  iconButton(`discard-${name}`, "trash", `Move ${name} to the trash`, () => discard(name, what)),
];
