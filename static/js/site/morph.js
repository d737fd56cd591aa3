// Changes elements in place, so that focus, scrolling and a click in progress survive a push.

// What the visitor or a script of ours put there, and the server knows nothing of.
const isLocal = (name) => name === "open" || name.startsWith("data-ui-");

function copyAttributes(element, model) {
  for (const name of element.getAttributeNames()) {
    if (!model.hasAttribute(name) && !isLocal(name)) element.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}

function counterpart(model, candidate) {
  if (!model.id) return candidate?.nodeName === model.nodeName && !candidate.id ? candidate : null;
  while (candidate && candidate.id !== model.id) candidate = candidate.nextSibling;
  return candidate?.nodeName === model.nodeName ? candidate : null;
}

function morphChildren(parent, model) {
  const wanted = new Set([...model.children].map((child) => child.id));
  for (const child of [...parent.children]) {
    if (child.id && !wanted.has(child.id)) child.remove();
  }
  let next = parent.firstChild;
  for (const child of [...model.childNodes]) {
    const kept = counterpart(child, next);
    if (!kept) {
      parent.insertBefore(child, next);
      continue;
    }
    while (next !== kept) next = removeAndAdvance(next);
    next = kept.nextSibling;
    morph(kept, child);
  }
  while (next) next = removeAndAdvance(next);
}

function removeAndAdvance(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

/** Make `node` look like `model`, which is used up. Children are matched by id, or by order. */
export function morph(node, model) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.data !== model.data) node.data = model.data;
    return;
  }
  if (model.hasAttribute("data-same")) return; // the server says that it is unchanged
  // A custom element draws itself when it is connected.
  if (node.nodeName.includes("-")) return node.replaceWith(model);
  const choice = node.nodeName === "SELECT" ? model.value : null;
  copyAttributes(node, model);
  morphChildren(node, model);
  if (choice !== null && node.querySelector("[selected]")) node.value = choice;
}
