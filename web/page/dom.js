// Small helpers for the document. Text only ever goes in as text.

const byId = (id) => document.getElementById(id);

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Leaves the same text alone, so that a screen reader does not say it again. */
function setText(node, text) {
  if (node.textContent !== (text ?? "")) node.textContent = text ?? "";
}

/** As `replaceChildren`, but a child that stays is not moved, and so keeps the focus. */
function setChildren(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
}

/** `options` are [value, label] pairs. */
function setOptions(select, options) {
  const shown = [...select.options].map((option) => [option.value, option.textContent]);
  if (JSON.stringify(shown) === JSON.stringify(options)) return;
  select.replaceChildren(...options.map(([value, label]) => element("option", { value }, label)));
}

function setLines(list, lines) {
  list.replaceChildren(...lines.flatMap(([label, text]) => [element("dt", {}, label), element("dd", {}, text)]));
}
