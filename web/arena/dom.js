// Small helpers for building the page.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
export function makeSvg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** @param {string} name One of the symbols in page.html. */
export function icon(name) {
  const picture = makeSvg("svg", { class: "icon", viewBox: "-6 -6 12 12", "aria-hidden": "true" });
  picture.append(makeSvg("use", { href: `#${name}` }));
  return picture;
}

/**
 * Rule text, or a part of some, with each participant in its own colour and shape.
 * @param {string} text
 */
export function ruleCode(text) {
  const parts = text.split(/\b(player|red|green|blue|if|and|then)\b/).map((part, index) => {
    if (index % 2 === 0) return part;
    return /if|and|then/.test(part) ? make("span", "keyword", part) : make("span", `kind ${part}`, icon(part), part);
  });
  return make("code", "", ...parts);
}

/**
 * Leaves the element alone when nothing has changed, since this is called many times a second.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {WeakMap<Element, Animation>} */
const flashes = new WeakMap();

/**
 * @param {Element} element
 * @param {string} colour
 */
export function flash(element, colour) {
  flashes.get(element)?.cancel();
  flashes.set(element, element.animate([{ backgroundColor: colour, offset: 0 }], { duration: 600, easing: "ease-out" }));
}

/** @param {string} message */
export function notify(message) {
  const toast = make("p", "", message);
  byId("toast").replaceChildren(toast);
  setTimeout(() => toast.remove(), 3000 + 50 * message.length);
}
