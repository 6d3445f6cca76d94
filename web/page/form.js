// Shows the controls that the module lists. It knows their four kinds, and no rule.

class FormView {
  #starts = new Map();
  #groups = new Map();
  #rows = new Map();
  #call;

  /** `call` takes a method of the module's `Session` and its arguments. */
  constructor(call) {
    this.#call = call;
  }

  show({ starts, groups }) {
    byId("starts-row").hidden = starts.length === 0;
    setChildren(byId("starts"), starts.map((start) => this.#start(start)));
    setChildren(byId("groups"), groups.map((group) => this.#group(group)));
  }

  #start({ id, label, explanation, isChosen }) {
    if (!this.#starts.has(id)) {
      const input = element("input", { type: "radio", name: "start", onchange: () => this.#call("start_from", id) });
      const text = element("span", {}, label, " ", element("span", { className: "hint" }));
      this.#starts.set(id, element("label", {}, input, text));
    }
    const card = this.#starts.get(id);
    setText(card.querySelector(".hint"), explanation);
    card.control.checked = isChosen;
    return card;
  }

  #group({ title, controls }) {
    if (!this.#groups.has(title)) {
      const contents = element("span", { className: "hint" });
      const rows = element("div");
      const details = element("details", {}, element("summary", {}, title, " ", contents), rows);
      this.#groups.set(title, { details, contents, rows });
    }
    const { details, contents, rows } = this.#groups.get(title);
    const labels = controls.map((control) => control.label);
    setText(contents, labels.slice(0, 4).join(", ") + (labels.length > 4 ? ", …" : ""));
    setChildren(rows, controls.map((control) => this.#row(control)));
    return details;
  }

  #row(control) {
    if (!this.#rows.has(control.key)) this.#rows.set(control.key, this.#newRow(control));
    const { row, input, hint } = this.#rows.get(control.key);
    const { kind, choices, chosen } = control;
    row.classList.toggle("indented", control.isIndented);
    setText(hint, control.explanation);
    if (kind === "toggle") {
      input.checked = chosen === 1;
    } else if (kind === "seed") {
      showUnlessTyping(input, chosen === 0 ? "" : choices[chosen]);
    } else {
      setOptions(input, choices.map((choice) => [choice, choice]));
      input.selectedIndex = chosen;
    }
    return row;
  }

  #newRow({ key, kind, label, choices }) {
    const id = `rule-${this.#rows.size}`;
    const button = (text, onclick) => element("button", { type: "button", onclick }, text);
    const buttons = [];
    let input;
    if (kind === "toggle") {
      input = element("input", { type: "checkbox" });
      input.onchange = () => this.#call("choose", key, choices[Number(input.checked)]);
    } else if (kind === "seed") {
      input = element("input", { type: "text", placeholder: "none", autocomplete: "off", spellcheck: false });
      whenTyped(input, (text) => this.#call("set_seed", text));
      buttons.push(button("New seed", () => this.#call("roll_seed")));
    } else {
      input = element("select");
      input.onchange = () => this.#call("choose", key, input.value);
      if (kind === "save") buttons.push(button("Choose a save", () => byId("save-file").click()));
    }
    const hint = element("p", { className: "hint", id: `${id}-hint` });
    input.id = id;
    input.setAttribute("aria-describedby", hint.id);
    const name = element("label", { htmlFor: id }, label);
    return { row: element("div", { className: "control" }, name, input, ...buttons, hint), input, hint };
  }
}

/** After a refused seed or code, the form holds other rules than the player has asked for. */
const rulesAreRefused = () => byId("rules-error").textContent !== "";

/** The text fields that hold what the player has typed and not yet entered. */
const typing = new WeakSet();

function whenTyped(input, enter) {
  input.oninput = () => typing.add(input);
  // Firefox sends no `change` for text that was filled in by a tool rather than by keys.
  input.onblur = () => typing.delete(input) && enter(input.value);
  input.onkeydown = (event) => {
    if (event.key === "Enter" && !event.isComposing) input.onblur();
  };
}

/** Text that was refused stays too, so that it can be mended. */
function showUnlessTyping(input, text) {
  if (!typing.has(input) && !rulesAreRefused() && input.value !== text) input.value = text;
}
