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

/** Has the page add up the time for which it is busy, by its own clock. */
function startStopwatch() {
  let since;
  window.busyMs = 0;
  new MutationObserver(() => {
    const now = performance.now();
    if (since !== undefined) window.busyMs += now - since;
    since = document.body.hasAttribute("aria-busy") ? now : undefined;
  }).observe(document.body, { attributeFilter: ["aria-busy"] });
}

async function timed(action) {
  const start = performance.now();
  const result = await action();
  return [performance.now() - start, result];
}

/** One job in a browser that has just started, so that nothing is compiled or cached yet. */
async function round({ flags, input, format }) {
  const seeded = () => `${flags} --seed ${randomInt(1e9)} --spoiler none ${input} out.${format}`;
  const browser = await launch();
  try {
    const player = new Player(await browser.newPage(), folder);
    const blank = await blankMemory(browser);
    await player.visit();
    await player.page.evaluate(startStopwatch);
    const busy = async (action) => {
      const before = await player.page.evaluate(() => window.busyMs);
      const result = await action();
      return [(await player.page.evaluate(() => window.busyMs)) - before, result];
    };
    const seed = async () => {
      fs.rmSync(folder.path(`out.${format}`), { force: true });
      const [native, { code }] = await timed(() => folder.patch(seeded()));
      await player.set("Share code", code);
      await player.set("Download", format);
      const [page, [saved, files]] = await busy(() => timed(player.patch));
      assert.equal(await sha256(files[format].path), await sha256(folder.path(`out.${format}`)));
      return { native, page, saved };
    };
    const [open] = await busy(() => player.pick(input));
    const first = await seed();
    const mib = (await memory(browser, "VmHWM")) - blank;
    const { page: next } = await seed();
    return { ...first, open, next, mib };
  } finally {
    await browser.close();
  }
}

let allMet = true;
function verdict(isMet) {
  allMet &&= isMet;
  return isMet ? "yes" : "NO";
}

const megabytes = fs.statSync(PAGE).size / 1e6;
console.log(`The page is ${megabytes.toFixed(2)} MB. At most ${MOST_MEGABYTES}: ${verdict(megabytes <= MOST_MEGABYTES)}\n`);
console.log(`| Job | Native | Open | First Patch | x native | Next Patch | Saved | Memory | ${MOST_TIMES_NATIVE}x, ${MOST_MIB} MiB |`);
console.log("|---|--:|--:|--:|--:|--:|--:|--:|---|");
for (const job of jobs) {
  const rounds = [];
  while (rounds.length < Number(options.rounds)) rounds.push(await round(job));
  const median = (key) => rounds.map((it) => it[key]).sort((a, b) => a - b)[rounds.length >> 1];
  const ms = (key) => `${median(key).toFixed(0)} ms`;
  const [ratio, mib] = [median("page") / median("native"), median("mib")];
  const met = `${verdict(ratio <= MOST_TIMES_NATIVE)}, ${verdict(mib <= MOST_MIB)}`;
  const cells = [job.name, ms("native"), ms("open"), ms("page"), ratio.toFixed(1), ms("next"), ms("saved"), `${mib.toFixed(0)} MiB`, met];
  console.log(`| ${cells.join(" | ")} |`);
}
process.exitCode = allMet ? 0 : 1;
