// The mouse, the keys and the focus, as every part of the page has them.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Event} event */
export const inputOf = (event) => /** @type {HTMLInputElement} */ (event.target);

/** A double click is one click, wherever its second half lands, and so is a key that is held. @param {MouseEvent | KeyboardEvent} event */
function ignoreRepeat(event) {
  const again = event instanceof KeyboardEvent ? event.repeat && event.key === "Enter" : event.detail > 1;
  if (!again || !(event.target instanceof Element) || event.target.closest("[data-repeats], textarea")) return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("click", ignoreRepeat, true);
addEventListener("keydown", ignoreRepeat, true);
// Nor does that half take the focus from a dialog that the first has opened.
addEventListener("mousedown", (event) => inputOf(event).closest("input, select, code, p") || ignoreRepeat(event), true);

/** Draws the page, and leaves the focus where it was, or else as near as can be. @param {() => void} draw */
export function keepingFocus(draw) {
  const focused = document.activeElement;
  const around = [];
  for (let element = focused; element; element = element.parentElement) around.push(element);
  draw();
  if (document.activeElement !== document.body || !(focused instanceof HTMLElement) || focused === document.body) return;
  // A button would act on the next key, so a part of the page that takes none stands in for a control that has gone.
  const next = focused.isConnected
    ? focused
    : around.find((element) => element.isConnected && element.matches("[tabindex='-1']"));
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/**
 * Lets the arrow keys move through a list or a grid of buttons, which Tab then passes in one step.
 * @param {KeyboardEvent} event
 * @returns {HTMLElement | undefined} the button that got the focus
 */
export function moveFocus(event) {
  const buttons = [.../** @type {HTMLElement} */ (event.currentTarget).querySelectorAll("button")];
  const at = buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target));
  const across = buttons.filter(({ offsetTop }) => offsetTop === buttons[0].offsetTop).length;
  const moves = { ArrowLeft: at - 1, ArrowRight: at + 1, ArrowUp: at - across, ArrowDown: at + across };
  const next = buttons[Reflect.get({ ...moves, Home: 0, End: buttons.length - 1 }, event.key)];
  if (next) event.preventDefault();
  next?.focus();
  return next;
}

/** Makes an element take a file that is dropped on it. @param {(file: File) => unknown} take */
export function dropping(take) {
  /** @param {DragEvent} event */
  const onDrop = (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length !== 1 || event.defaultPrevented) return; // the page as a whole explains
    event.preventDefault();
    take(files[0]);
  };
  return { "data-drop": true, onDrop };
}
