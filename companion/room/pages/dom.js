// Builds elements, and brings the page up to date with them. Text is only ever set as text, never as markup.

const HANDLERS = ["onclick", "oninput", "onchange", "onfocus"];

// An attribute that is false or null is left out, and so is such a child.
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (HANDLERS.includes(name)) element[name] = value;
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.classList.add(...classes.filter(Boolean));
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

// Changes only what differs, so that a finger, a keyboard and a screen reader all keep their place.
export function patch(shown, wanted) {
  const [olds, fresh] = [[...shown.childNodes], [...wanted.childNodes]];
  olds.slice(fresh.length).forEach((old) => old.remove());
  fresh.forEach((next, place) => {
    const old = olds[place];
    if (!old) shown.append(next);
    else if (old.nodeName !== next.nodeName) old.replaceWith(next);
    else if (old.nodeType === Node.ELEMENT_NODE) update(old, next);
    else if (old.data !== next.data) old.data = next.data;
  });
}

function update(old, next) {
  const value = next.value;
  for (const { name } of [...old.attributes]) {
    if (!next.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  for (const name of HANDLERS) old[name] = next[name];
  patch(old, next);
  if (old.matches("input, select") && old.value !== value) old.value = value;
}

export function say(id, text) {
  const line = document.getElementById(id);
  if (line.textContent !== text) line.textContent = text;
}

export const redraw = () => dispatchEvent(new Event("redraw"));

export const button = (selector, label, onclick, attributes) =>
  h(`button.${selector}`, { type: "button", onclick, ...attributes }, label);

export const signed = (number) => `${number}`.replace("-", "−");
export const count = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;
