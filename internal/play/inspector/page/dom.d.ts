// What checked files may import from dom.js.

export function $(id: string): HTMLElement;
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className?: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag];
export function setText(element: Element, text: string | number): void;
export function toast(text: string): void;
export function copy(text: string, done?: string): void;
