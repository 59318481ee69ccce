// Preact, with templates in place of JSX.

import htm from "./built/htm.js";
import { h } from "./built/preact.js";

export { useEffect, useLayoutEffect, useMemo, useRef, useState } from "./built/hooks.js";
export { render } from "./built/preact.js";

/** @typedef {import("./built/preact.js").ComponentChildren} Markup */

/** @type {(strings: TemplateStringsArray, ...values: unknown[]) => Markup} */
export const html = htm.bind(h);
