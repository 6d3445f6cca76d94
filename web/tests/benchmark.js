// Times the page in Chromium beside the release binary, and checks that their bytes agree.
//
//     npm run benchmark -- [--ff1 ROM] [--rounds N] [--only TEXT]
//
// It needs a release build of both, and Linux for the memory figures. It exits 1 if a target is missed.

import assert from "node:assert/strict";
import { randomInt } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { Folder, launch, PAGE, Player, ROOT, sha256 } from "./support.js";

const MOST_MEGABYTES = 5;
const MOST_TIMES_NATIVE = 5;
const MOST_MIB = 200;
/** How long the player looks at the form before choosing anything. */
const PAUSE_MS = 2000;

const text = (value) => ({ type: "string", default: value });
const { values: options } = parseArgs({ options: { ff1: text(""), rounds: text("5"), only: text("") } });
const folder = new Folder("release");

const ruleSets = fs.readdirSync(`${ROOT}/tables/rules/ff1`).map((file) => `--rules ${path.parse(file).name}`);
const ofRom = (flags) => ({ name: `Final Fantasy, \`${flags}\``, flags, input: "in.nes", format: "nes" });
const ofDisc = (name, format) => ({ name: `467 MB disc, ${name}`, flags: "--preset hard", input: "in.bin", format });
const jobs = [
  ...["--preset hard", "--preset hard --enemizer", "--mode contracts", ...ruleSets].map(ofRom),
  ofDisc("image", "bin"),
  ofDisc("PPF", "ppf"),
  ofDisc("BPS", "bps"),
].filter((job) => job.name.includes(options.only));

if (options.ff1) fs.copyFileSync(path.resolve(process.env.INIT_CWD ?? ".", options.ff1), folder.path("in.nes"));
else folder.run("sample ff1 in.nes");
if (jobs.some((job) => job.input === "in.bin")) folder.run(`sample legaia in.bin --full-size --variant ${randomInt(1e9)}`);

/** The sum of a field of `/proc/PID/status` over all of the browser's processes, in MiB. */
async function memory(browser, field) {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const kib = processInfo.map(({ id }) => fs.readFileSync(`/proc/${id}/status`, "utf8").match(`${field}:\\s*(\\d+)`)[1]);
  return kib.reduce((sum, each) => sum + each / 1024, 0);
}

/** The browser's size with a blank tab. Chromium goes on loading its own interface after that opens. */
async function blankMemory(browser) {
  for (let before = 0; ; await sleep(1000)) {
    const now = await memory(browser, "VmRSS");
    if (now - before < 1) return now;
    before = now;
  }
}

/** Has the page note, by its own clock, when it is busy and when it works ahead. */
function startStopwatch() {
  window.stopwatch = {};
  for (const attribute of ["aria-busy", "data-preparing"]) {
    const watch = (window.stopwatch[attribute] = { ms: 0, ends: [] });
    let since;
    new MutationObserver(() => {
      const now = performance.now();
      if (since !== undefined) watch.ms += now - since;
      since = document.body.hasAttribute(attribute) ? now : undefined;
      if (since === undefined) watch.ends.push(now);
    }).observe(document.body, { attributeFilter: [attribute] });
  }
}

const stopwatch = (player, attribute) => player.page.evaluate((it) => window.stopwatch[it], attribute);

async function timed(action) {
  const start = performance.now();
  const result = await action();
  return [performance.now() - start, result];
}

/** A new seed from the command line: its time, its code and its file's hash. */
async function nativeRun({ flags, input, format }) {
  fs.rmSync(folder.path(`out.${format}`), { force: true });
  const line = `${flags} --seed ${randomInt(1e9)} --spoiler none ${input} out.${format}`;
  const [ms, { code }] = await timed(() => folder.patch(line));
  return { ms, code, hash: await sha256(folder.path(`out.${format}`)) };
}

/** Runs `body` in a browser that has just started, so that nothing is compiled or cached yet. */
async function inNewBrowser(body) {
  const browser = await launch();
  try {
    const player = new Player(await browser.newPage(), folder);
    return await body(player, browser, await blankMemory(browser));
  } finally {
    await browser.close();
  }
}

/** A player who opens the game, pauses, and only then gives the rules, so that no seed is planned ahead. */
async function withPause({ input, format }, seeds, player, browser, blank) {
  await player.visit();
  await player.page.evaluate(startStopwatch);
  const busy = async (action) => {
    const before = await stopwatch(player, "aria-busy");
    const result = await action();
    return [(await stopwatch(player, "aria-busy")).ms - before.ms, result];
  };
  const patch = async ({ code, hash }) => {
    await player.set("Share code", code);
    await player.set("Download", format);
    const [page, [saved, files]] = await busy(() => timed(player.patch));
    assert.equal(await sha256(files[format].path), hash);
    return { page, saved };
  };
  const [open] = await busy(() => player.pick(input));
  await sleep(PAUSE_MS);
  const first = await patch(seeds.first);
  const mib = (await memory(browser, "VmHWM")) - blank;
  const { ms: ahead } = await stopwatch(player, "data-preparing");
  const { page: next } = await patch(seeds.next);
  return { ...first, open, ahead, next, mib };
}

/** The time from the filled form to the file, for a player who comes with a code and clicks at once. */
async function withoutPause({ input, format }, { code, hash }, player) {
  await player.visit(`#${code}`);
  await player.page.evaluate(startStopwatch);
  await player.page.evaluate((format) => {
    const observer = new MutationObserver(() => {
      if (document.body.hasAttribute("aria-busy")) return;
      observer.disconnect();
      document.getElementById("format").value = format;
      setTimeout(() => document.getElementById("patch").click());
    });
    observer.observe(document.body, { attributeFilter: ["aria-busy"] });
  }, format);
  const files = await player.downloadsOf(async () => {
    await player.pick(input);
    await player.page.locator("#made").waitFor();
  });
  assert.equal(await sha256(files[format].path), hash);
  const [opened, patched] = (await stopwatch(player, "aria-busy")).ends;
  return patched - opened;
}

async function round(job) {
  // No browser runs meanwhile, whose work ahead would slow the command line.
  const seeds = { next: await nativeRun(job), first: await nativeRun(job) };
  const paused = await inNewBrowser((...browsing) => withPause(job, seeds, ...browsing));
  const hasty = await inNewBrowser((player) => withoutPause(job, seeds.first, player));
  return { ...paused, hasty, native: seeds.first.ms };
}

let allMet = true;
function verdict(isMet) {
  allMet &&= isMet;
  return isMet ? "yes" : "NO";
}

const megabytes = fs.statSync(PAGE).size / 1e6;
console.log(`The page is ${megabytes.toFixed(2)} MB. At most ${MOST_MEGABYTES}: ${verdict(megabytes <= MOST_MEGABYTES)}\n`);
console.log(`| Job | Native | Open | Ahead | First Patch | x native | Next Patch | No pause | Saved | Memory | ${MOST_TIMES_NATIVE}x, ${MOST_MIB} MiB |`);
console.log("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|---|");
for (const job of jobs) {
  const rounds = [];
  while (rounds.length < Number(options.rounds)) rounds.push(await round(job));
  const median = (key) => rounds.map((it) => it[key]).sort((a, b) => a - b)[rounds.length >> 1];
  const ms = (key) => `${median(key).toFixed(0)} ms`;
  const [ratio, mib] = [median("page") / median("native"), median("mib")];
  const met = `${verdict(ratio <= MOST_TIMES_NATIVE)}, ${verdict(mib <= MOST_MIB)}`;
  const times = [ms("native"), ms("open"), ms("ahead"), ms("page"), ratio.toFixed(1), ms("next"), ms("hasty"), ms("saved")];
  const cells = [job.name, ...times, `${mib.toFixed(0)} MiB`, met];
  console.log(`| ${cells.join(" | ")} |`);
}
process.exitCode = allMet ? 0 : 1;
