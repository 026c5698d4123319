// Small helpers over the document. Strings always become text, never markup.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`The page has no ${kind.name} called ${id}.`);
}

/** @type {(id: string) => HTMLElement} */
export const part = (id) => find(id, HTMLElement);

/** @type {(id: string) => HTMLInputElement} */
export const input = (id) => find(id, HTMLInputElement);

/** @type {(id: string) => HTMLSelectElement} */
export const select = (id) => find(id, HTMLSelectElement);

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 * @returns {T}
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function html(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(attributes: Attributes, action: () => void, ...children: (Node | string)[]) => HTMLElement} */
export function button(attributes, action, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", action);
  return element;
}

/** @type {(id: string, action: () => void) => void} */
export function onClick(id, action) {
  part(id).addEventListener("click", () => part(id).ariaDisabled === "true" || action());
}

/** @type {(id: string, action: () => void) => void} */
export function onSubmit(id, action) {
  part(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/**
 * Unlike `disabled`, this lets a button keep the keyboard's focus.
 * @type {(id: string, isEnabled: boolean) => void}
 */
export function enable(id, isEnabled) {
  part(id).setAttribute("aria-disabled", String(!isEnabled));
}

/**
 * Some hosts may not use the clipboard, and the text is then left selected.
 * @type {(buttonId: string, textId: string) => void}
 */
export function offerCopy(buttonId, textId) {
  const label = part(buttonId).textContent;
  onClick(buttonId, async () => {
    getSelection()?.selectAllChildren(part(textId));
    try {
      await navigator.clipboard.writeText(part(textId).textContent);
      part(buttonId).textContent = "Copied";
    } catch {
      part(buttonId).textContent = "Selected";
    }
    setTimeout(() => (part(buttonId).textContent = label), 1500);
  });
}

/** @returns {boolean} */
export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @type {(...elements: Element[]) => void} Scrolls as little as it must. If not all fit, the last one wins. */
export function bringIntoView(...elements) {
  elements.forEach((element) => element.scrollIntoView({ block: "nearest" }));
}
