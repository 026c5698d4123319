// Puts words into the page, and remembers where each went, so that all can be given again in
// another language.

import { t, toText } from "./words.js";

/** The attributes of index.html whose values are words. */
const WORDED_ATTRIBUTES = ["aria-label", "placeholder", "title", "content"];

/** Selects the elements that may stand within a sentence of index.html, and so in its translation. */
const EMPHASIS = ":is(b, kbd):not([id])";

/** @type {WeakMap<Node, Words>} The words of each text node, and of each sentence with emphasis. */
const contents = new WeakMap();

/** @type {WeakMap<Element, Record<string, Words>>} The words of each element's attributes. */
const attributes = new WeakMap();

/**
 * Returns the nodes that show `words`. Any that are never translated are marked as English.
 * @type {(words: Words) => (Node | string)[]}
 */
export function nodesOf(words) {
  if (typeof words !== "object") return [String(words)];
  if (Array.isArray(words)) {
    return words.flatMap((part, index) => (index > 0 ? [" ", ...nodesOf(part)] : nodesOf(part)));
  }
  if ("english" in words) {
    const span = document.createElement("span");
    span.lang = "en";
    span.textContent = words.english;
    return [span];
  }
  const node = document.createTextNode(toText(words));
  contents.set(node, words);
  return [node];
}

/**
 * Makes `words` all that `element` holds.
 * @type {(element: Element, words: Words) => void}
 */
export function setWords(element, words) {
  element.replaceChildren(...nodesOf(words).filter(Boolean));
}

/**
 * Gives the attribute `name` of `element` the value `words`.
 * @type {(element: Element, name: string, words: Words) => void}
 */
export function setAttribute(element, name, words) {
  element.setAttribute(name, toText(words));
  if (typeof words === "object") attributes.set(element, { ...attributes.get(element), [name]: words });
  else delete attributes.get(element)?.[name];
}

/**
 * Takes the English that is written in `element`, and in all within it, as phrases to translate.
 * The title is left out, and so is an element whose `translate` is `no`.
 * web/tests/catalogues.spec.js finds the same phrases for the catalogues.
 * @type {(element: Element) => void}
 */
export function adoptMarkup(element) {
  if (element.matches("title, [translate=no]")) return;
  for (const name of WORDED_ATTRIBUTES) {
    const text = element.getAttribute(name) ?? "";
    if (hasWords(text)) setAttribute(element, name, t(text));
  }
  if (element.querySelector(`:scope > ${EMPHASIS}`)) {
    const sentence = [...element.childNodes].map(withTags).join("");
    contents.set(element, t(onOneLine(sentence)));
    return;
  }
  for (const node of element.childNodes) {
    if (node instanceof Element) adoptMarkup(node);
    else if (node instanceof Text && hasWords(node.data)) contents.set(node, t(onOneLine(node.data)));
  }
}

/**
 * Returns the text of `node`, between tags if it is an element.
 * @type {(node: Node) => string}
 */
function withTags(node) {
  const text = node.textContent ?? "";
  return node instanceof Element ? `<${node.localName}>${text}</${node.localName}>` : text;
}

/** @type {(text: string) => boolean} */
const hasWords = (text) => /[a-z]{2}/i.test(text);

/** @type {(text: string) => string} */
const onOneLine = (text) => text.replace(/\s+/g, " ").trim();

/**
 * Gives all the words in `node`, and in all within it, again in the player's language.
 * @type {(node: Node) => void}
 */
export function reword(node) {
  const words = contents.get(node);
  if (node instanceof Text && words) node.data = toText(words);
  if (!(node instanceof Element)) return;
  for (const [name, value] of Object.entries(attributes.get(node) ?? {})) {
    node.setAttribute(name, toText(value));
  }
  if (words) node.replaceChildren(...withEmphasis(toText(words)));
  else node.childNodes.forEach(reword);
}

/**
 * Returns the nodes of `text`, in which only `<b>` and `<kbd>` are markup.
 * @type {(text: string) => (Node | string)[]}
 */
function withEmphasis(text) {
  return text.split(/(<(?:b|kbd)>.*?<\/(?:b|kbd)>)/).map((piece) => {
    const [, tag, inner] = piece.match(/^<(b|kbd)>(.*)<\/\1>$/) ?? [];
    if (!tag) return piece;
    const element = document.createElement(tag);
    element.textContent = inner;
    return element;
  });
}

// This runs before any other module has written in the page, since each writes through this one.
adoptMarkup(document.documentElement);
