// The Behaviour tab: a script as text, with its mistakes and its diagram.

import { Diagram } from "./diagram.js";
import { frame, watch } from "./game.js";
import { FileList, Panel, typed } from "./parts.js";
import { html, useEffect, useLayoutEffect, useMemo, useRef } from "./shared/ui.js";
import { change, choose, contents, namesOf, newGroup, now, set, state, ui } from "./store.js";

/** @import { Contents, Mistake } from "./types.js" */

/** A pause this long ends what one undo takes back. */
const burstMilliseconds = 1000;
/** A longer script is not coloured. */
const mostLines = 3000;
const tokens =
  /(#.*)|("[^"\n]*")|\b(stat\S\d+|anim\d+|gob\d+|nil|self)\b|\b(using|on|test|area|selfmove|input|import|create|next|sound|win|lose|loop|done|end|bbox|delay|move)\b/gi;
const tokenClasses = ["comment", "string", "name", "word"];

/** @param {string} line */
const colored = (line) =>
  line.split(tokens).map((text, i) => {
    const kind = tokenClasses[(i % (tokenClasses.length + 1)) - 1];
    return text && kind ? html`<span class=${kind}>${text}</span>` : text;
  });

/** @param {{name: string, file: Contents, mistakes: Mistake[]}} props */
function Text({ name, file, mistakes }) {
  const area = useRef(/** @type {HTMLTextAreaElement | null} */ (null));
  const burst = useRef({ group: "", at: 0 });
  useLayoutEffect(() => {
    const field = area.current;
    if (!field) return;
    if (field.value !== file.text) {
      // After an undo, the caret goes to what changed.
      let same = 0;
      while (same < file.text.length && file.text[same] === field.value[same]) same++;
      field.value = file.text;
      field.setSelectionRange(same, same);
    }
    if (!now.line) return;
    const start = file.text.split("\n", now.line - 1).reduce((sum, line) => sum + line.length + 1, 0);
    field.focus({ preventScroll: true });
    field.setSelectionRange(start, `${file.text}\n`.indexOf("\n", start));
    field.previousElementSibling?.children[now.line - 1]?.scrollIntoView({ block: "center", inline: "start" });
    now.line = 0;
  });
  /** @param {Event} event */
  function type(event) {
    const { group, at } = burst.current;
    burst.current = { group: group && event.timeStamp - at < burstMilliseconds ? group : newGroup(), at: event.timeStamp };
    file.text = typed(event);
    change({ do: "text", file: name, text: file.text }, burst.current.group);
  }
  const lines = useMemo(() => {
    const all = file.text.split("\n");
    return all.map((line, i) => {
      const mistake = mistakes.find((m) => m.line === i + 1);
      return html`<div class=${mistake ? (mistake.warning ? "warned" : "wrong") : ""}>${all.length > mostLines ? line : colored(line)}${"\n"}</div>`;
    });
  }, [file.text, JSON.stringify(mistakes)]);
  return html`<div class="script"><div>
    <pre aria-hidden="true">${lines}</pre>
    <textarea id="text" ref=${area} aria-label=${name} wrap="off" spellcheck=${false} readOnly=${now.offline} onInput=${type} />
  </div></div>`;
}

/** Shows a script, and plays a level that reads it if the current one does not. @type {(script: string, line?: number) => void} */
export function showScript(script, line = 0) {
  const isRead = state.outline?.scripts.some(({ file }) => file === script) || state.mistakes.some(({ file }) => file === script);
  if (!isRead) change({ do: "open", file: script });
  choose({ tab: "Behaviour", script });
  set({ line });
}

export function Behaviour() {
  const names = namesOf("script");
  const name = names.includes(ui.script) ? ui.script : names.includes(state.current) ? state.current : names[0];
  const [file, level] = [contents(name), state.outline];
  const index = level?.scripts.findIndex((script) => script.file === name) ?? -1;
  const gobs = level?.gobs ?? [];
  const own = gobs.filter((gob) => gob.script === index);
  const gob = own.find((g) => g.number === ui.gob) ?? own.find((g) => g.focus) ?? own.at(0);
  const watched = gob ? gobs.indexOf(gob) : -1;
  useEffect(() => watch(watched), [watched]);
  const script = level?.scripts[index];
  return html`
    <nav><${Panel} title="Scripts"><${FileList} names=${names} chosen=${name} pick=${showScript} /><//></nav>
    <main>
      ${file?.error && html`<p class="bad">${file.error}</p>`}
      ${file && !file.error && html`<${Text} key=${name} name=${name} file=${file} mistakes=${state.mistakes.filter((m) => m.file === name)} />`}
      <div id="mistakes">${state.mistakes.map(
        (
          m,
        ) => html`<button class=${m.warning ? "warned" : "wrong"} disabled=${!m.file} onClick=${() => showScript(m.file, m.line)}>
          ${m.file && `${m.file}, line ${m.line}: `}${m.message}
        </button>`,
      )}${state.mistakes.length === 0 && name && html`<span class="hint">No mistakes.</span>`}</div>
    </main>
    <aside>${
      script &&
      script.states.length > 0 &&
      html`<${Panel} title="States" side=${gob && `following gob${gob.number}`}>
      <${Diagram} script=${script} node=${frame?.node?.name} />
    <//>`
    }</aside>`;
}
