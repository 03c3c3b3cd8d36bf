// Building elements, and bringing the document into line with them. Views rebuild everything for each
// scene; `patch` changes only what differs, so focus, typed text and scrolling survive.
// A string only ever becomes a text node or an attribute's value, never markup.

const SVG = "http://www.w3.org/2000/svg";

/** `h("p.note.wide", { title }, "text", child)`. Whatever is false or null is left out. */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = ["svg", "path"].includes(tag)
    ? document.createElementNS(SVG, tag)
    : document.createElement(tag);
  const { is = {}, ...plain } = attributes ?? {};
  classes.push(...Object.keys(is).filter((name) => is[name]));
  if (classes.length) element.setAttribute("class", classes.join(" "));
  for (const [name, value] of Object.entries(plain)) {
    if (value !== false && value != null) set(element, name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) =>
  children.flat(Infinity).filter((child) => child !== false && child != null && child !== "");

function set(element, name, value) {
  // The content security policy forbids the style attribute, but not the object behind it.
  if (name === "style") element.style.cssText = value;
  else element.setAttribute(name, value);
}

const identity = (node) => `${node.nodeName} ${node.dataset?.key ?? ""}`;

/** Make `parent` hold these children. An element is kept if its tag and its `data-key` are the same. */
export function patch(parent, ...children) {
  const spare = new Map();
  for (const node of parent.childNodes)
    spare.set(identity(node), [...(spare.get(identity(node)) ?? []), node]);
  const nodes = present(children).map((child) => {
    const wanted = child instanceof Node ? child : new Text(child);
    const kept = spare.get(identity(wanted))?.shift();
    return kept ? update(kept, wanted) : wanted;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  nodes.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

function update(node, wanted) {
  if (node instanceof Text) {
    if (node.data !== wanted.data) node.data = wanted.data;
    return node;
  }
  for (const name of node.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value) set(node, name, value);
  }
  patch(node, ...wanted.childNodes);
  return node;
}

export const byId = (id) => document.getElementById(id);
export const clamp = (least, value, most) => Math.max(least, Math.min(value, most));
