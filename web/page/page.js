// Passes what the player does to the worker, and shows the view that comes back.

/** Quicker work shows no progress bar, which would only flicker. */
const PROGRESS_DELAY_MS = 150;
const SPOILER_NAMES = { html: "Web page", txt: "Text", json: "JSON" };
const ERROR_PLACES = ["file-error", "rules-error", "patch-error"];

const engine = new Engine(({ step, fraction }) => {
  if (step) setText(byId("step"), step);
  if (fraction === undefined) byId("progress").removeAttribute("value");
  else byId("progress").value = fraction;
});
const callForRules = (...call) => perform("rules-error", ...call);
const formView = new FormView(callForRules);
let view = {};
let gameFiles;
/** Settles once all that has been asked is done. */
let lastCall;
let tasks = 0;

/** Marks the page as busy until `task` and all others are done, and returns its result. */
async function whileBusy(task) {
  tasks++;
  document.body.setAttribute("aria-busy", "true");
  const timer = setTimeout(() => (byId("working").hidden = false), PROGRESS_DELAY_MS);
  try {
    return await task();
  } finally {
    clearTimeout(timer);
    if (--tasks === 0) {
      byId("working").hidden = true;
      document.body.removeAttribute("aria-busy");
      prepareWhileIdle();
    }
  }
}

/** Has the module work ahead for Patch, in parts, so that what the player asks for goes first. */
async function prepareWhileIdle() {
  if (document.body.hasAttribute("data-preparing")) return;
  document.body.setAttribute("data-preparing", "");
  let hasMore = true;
  while (hasMore && tasks === 0) ({ hasMore } = await engine.call("prepare", byId("format").value));
  document.body.removeAttribute("data-preparing");
}

/** Calls the module and shows the outcome. An error goes in the element `errorPlace`. */
function perform(errorPlace, method, ...args) {
  lastCall = whileBusy(async () => {
    const reply = await engine.call(method, ...args);
    const crash =
      reply.crash &&
      `rgpatch has stopped: ${reply.crash}\nReload the page. If it happens again, use a newer browser or the command line, and report it.`;
    const error = crash ?? reply.error;
    for (const place of ERROR_PLACES) setText(byId(place), place === errorPlace ? error : "");
    if (reply.view) show(reply.view);
    if (error) byId(errorPlace).scrollIntoView({ block: "nearest" });
    if (method === "patch" && !error) showMade(reply.view.made);
    reply.downloads?.forEach(download);
    if (reply.gameFiles) await adoptGame(reply.gameFiles);
  });
  return lastCall;
}

const canPatch = () => Boolean(view.isReady) && !rulesAreRefused();

function show(next) {
  const startsRace = next.form?.isRace && !view.form?.isRace;
  view = next;
  const { game, saveFile, recipe, form } = view;
  const build = game?.isRetail ? "" : ", not the retail build but laid out like it";
  const waiting = saveFile ? `The save ${saveFile} needs its game.` : "No game yet.";
  setText(byId("game"), game ? `${game.title} (${game.file})${build}` : waiting);
  byId("pick-files").classList.toggle("main", !game);
  byId("remember-row").hidden = !game && !byId("remember").checked;

  byId("rules-wait").hidden = Boolean(game);
  byId("recipe").hidden = !recipe;
  setText(byId("recipe-title"), recipe?.title);
  setLines(byId("recipe-lines"), recipe?.lines ?? []);
  setText(byId("caveat"), form?.caveat);
  showUnlessTyping(byId("code"), form && !form.refusal ? form.code : "");
  const promise = form?.isRace ? "A race's code gives its rules, and not its game." : "The same code gives the same game.";
  setText(byId("code-hint"), `${promise} Paste one to fill in the rules.`);
  byId("copy-code").disabled = !form || Boolean(form.refusal);
  setText(byId("copy-code"), "Copy");
  formView.show(form ?? { starts: [], groups: [] });

  setText(byId("summary"), game ? (form?.summary ?? recipe.title) : "Choose your game first.");
  if (form?.refusal) setText(byId("patch-error"), form.refusal);
  byId("format-row").hidden = !game;
  setOptions(byId("format"), game?.formats ?? []);
  // A race's players get a patch, since the game itself must not be passed around.
  if (startsRace && byId("format").selectedIndex === 0) byId("format").selectedIndex = 1;
  // A disabled button would lose the focus, and a click that also enters a typed seed.
  byId("patch").setAttribute("aria-disabled", !canPatch());
}

function showMade({ title, words, lines, spoilers }) {
  for (const link of byId("downloads").querySelectorAll("a")) URL.revokeObjectURL(link.href);
  byId("downloads").replaceChildren();
  setText(byId("made-title"), title);
  setText(byId("words"), words);
  setLines(byId("made-lines"), lines);
  const button = (format) => {
    const onclick = () => perform("patch-error", "spoiler", format);
    return element("button", { type: "button", onclick }, SPOILER_NAMES[format] ?? format);
  };
  byId("spoilers").replaceChildren(...spoilers.map(button));
  byId("words-row").hidden = !words;
  byId("spoilers-row").hidden = spoilers.length === 0;
  byId("made").hidden = false;
  byId("words-row").scrollIntoView({ block: "nearest" });
}

function download({ name, blob }) {
  let link = [...byId("downloads").querySelectorAll("a")].find((link) => link.download === name);
  if (!link) {
    link = element("a", { href: URL.createObjectURL(blob), download: name }, name);
    byId("downloads").append(element("li", {}, link));
  }
  link.click();
}

/** Keeps the stored game in step with the check box. */
async function store() {
  const { checked } = byId("remember");
  try {
    await (checked ? storage.remember(gameFiles) : storage.forget());
  } catch (error) {
    byId("remember").checked = !checked;
    const verb = checked ? "remember" : "forget";
    setText(byId("file-error"), `This browser could not ${verb} the game (${error?.name}). Its storage may be full or turned off.`);
    // An earlier game must not stay behind a box that is clear.
    if (checked) await storage.forget().catch(() => {});
  }
}

/** Whether the game that is being opened comes from the browser's database. */
let isRecalling = false;

async function adoptGame(files) {
  gameFiles = files;
  if (byId("remember").checked && !isRecalling) await store();
}

async function recallGame() {
  // A browser that has no database has nothing to recall.
  const files = await storage.recall().catch(() => undefined);
  if (!files) return;
  byId("remember").checked = true;
  if (gameFiles) return store();
  isRecalling = true;
  await addFiles(files);
  isRecalling = false;
}

const addFiles = (files) => perform("file-error", "add_files", [...files]);

/** Takes a code, or an address that ends in one. */
function addCode(text) {
  typing.delete(byId("code"));
  byId("code").value = text.slice(text.lastIndexOf("#") + 1);
  return callForRules("add_code", byId("code").value);
}

const addCodeOfAddress = () => location.hash.length > 1 && addCode(location.hash);

function whenPicked(input, take) {
  input.onchange = () => {
    if (input.files.length > 0) take([...input.files]);
    // Otherwise picking the same file again would not count as a change.
    input.value = "";
  };
}

whenPicked(byId("files"), addFiles);
whenPicked(byId("save-file"), ([file]) => callForRules("add_save", file));
byId("pick-files").onclick = () => byId("files").click();
byId("remember").onchange = () => whileBusy(store);

const holdsFiles = (event) => event.dataTransfer.types.includes("Files");
document.ondragover = (event) => {
  if (!holdsFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dragging");
};
document.ondragleave = () => document.body.classList.remove("dragging");
document.ondrop = (event) => {
  if (!holdsFiles(event)) return;
  event.preventDefault();
  document.body.classList.remove("dragging");
  addFiles(event.dataTransfer.files);
};

whenTyped(byId("code"), (code) => (code.trim() ? addCode(code) : callForRules("view")));
// A pasted code replaces the one in the field, wherever the caret is.
byId("code").onpaste = (event) => {
  event.preventDefault();
  addCode(event.clipboardData.getData("text"));
};
byId("copy-code").onclick = async () => {
  byId("code").select();
  const copied = await navigator.clipboard?.writeText(view.form.code).then(() => true, () => false);
  if (copied) setText(byId("copy-code"), "Copied");
};
onhashchange = addCodeOfAddress;
byId("skip").onclick = () => byId("patch").focus();
byId("format").onchange = prepareWhileIdle;
byId("discard").onclick = () => callForRules("discard_recipe");

let isPatching = false;
byId("patch").onclick = async () => {
  if (isPatching) return;
  isPatching = true;
  await whileBusy(async () => {
    // This very click may have entered a typed seed or code.
    await lastCall;
    if (canPatch()) await perform("patch-error", "patch", byId("format").value);
    else document.querySelector(".error:not(:empty)")?.scrollIntoView({ block: "nearest" });
  });
  isPatching = false;
};

whileBusy(async () => {
  await perform("file-error", "view");
  await recallGame();
  await addCodeOfAddress();
});
