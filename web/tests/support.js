// What the tests and the benchmark share: the command line, a browser, and a player at the page.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const TARGET = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
export const PAGE = process.env.RGPATCH_PAGE ?? path.join(TARGET, "web/rgpatch.html");
const PATIENCE_MS = 120_000;

/** A temporary folder, in which the command line runs. */
export class Folder {
  root = fs.mkdtempSync(path.join(os.tmpdir(), "rgpatch-page-"));

  constructor(profile = "debug") {
    this.binary = process.env.RGPATCH_BIN ?? path.join(TARGET, profile, "rgpatch");
    process.on("exit", () => fs.rmSync(this.root, { recursive: true, force: true }));
  }

  path = (name) => path.resolve(this.root, name);
  read = (name) => fs.readFileSync(this.path(name));
  write = (name, contents) => fs.writeFileSync(this.path(name), contents);

  output(line) {
    const output = spawnSync(this.binary, line.split(" "), { cwd: this.root, encoding: "utf8" });
    if (output.error) throw output.error;
    return output;
  }

  run(line) {
    const { status, stdout, stderr } = this.output(line);
    assert.equal(status, 0, `rgpatch ${line}: ${stderr}`);
    return stdout;
  }

  /** Patches, and returns the report. */
  patch(line) {
    return JSON.parse(this.run(`${line} --json --force`));
  }

  /** The message with which the command line refuses `line`. */
  refusal(line) {
    const { status, stderr } = this.output(line);
    assert.notEqual(status, 0, line);
    return stderr.trim().replace(/^error: /, "");
  }
}

export async function sha256(file) {
  const hash = createHash("sha256");
  for await (const chunk of fs.createReadStream(file)) hash.update(chunk);
  return hash.digest("hex");
}

export function launch() {
  const { RGPATCH_CHROMIUM, PATH } = process.env;
  const places = ["chromium", "google-chrome", "chromium-browser"].flatMap((name) =>
    PATH.split(path.delimiter).map((folder) => path.join(folder, name)),
  );
  const executablePath = RGPATCH_CHROMIUM ?? places.find(fs.existsSync);
  assert(executablePath, "install Chromium, or name it in RGPATCH_CHROMIUM");
  return chromium.launch({ executablePath });
}

/** Uses the page as a player does, by its labels. */
export class Player {
  /** Script errors, breaches of the page's policy, and requests for anything but the page. */
  faults = [];
  downloads = [];

  constructor(page, folder) {
    Object.assign(this, { page, folder });
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
    page.on("request", (request) => /^(file|blob|data):/.test(request.url()) || this.faults.push(request.url()));
    page.on("download", (download) => this.downloads.push(download));
  }

  async visit(fragment = "") {
    await this.page.goto(pathToFileURL(PAGE) + fragment);
    await this.idle();
  }

  idle = () => this.page.locator("body:not([aria-busy])").waitFor();
  /** Waits until the page has no more work to do ahead of Patch. */
  prepared = () => this.page.locator("body:not([aria-busy], [data-preparing])").waitFor();
  text = (id) => this.page.locator(`#${id}`).textContent();
  button = (name) => this.page.getByRole("button", { name, exact: true });
  control = (label) => this.page.getByLabel(label, { exact: true });
  code = () => this.control("Share code").inputValue();
  errors = async () => (await this.page.locator(".error").allTextContents()).join("");
  choices = (label) => this.control(label).locator("option").allTextContents();

  async pick(...names) {
    await this.control("Game files").setInputFiles(names.map(this.folder.path));
    await this.idle();
  }

  async startFrom(id) {
    await this.page.getByRole("radio", { name: new RegExp(`^${id.replaceAll("-", " ")} `, "i") }).check();
    await this.idle();
  }

  async click(name) {
    await this.button(name).click();
    await this.idle();
  }

  /** Sets a control of any kind, after opening the group that holds it. */
  async set(label, value) {
    const control = this.control(label);
    if (!(await control.isVisible())) {
      await this.page.locator("details", { has: control }).locator("summary").click();
    }
    if (typeof value === "boolean") {
      await control.setChecked(value);
    } else if (await control.evaluate((it) => it.tagName === "SELECT")) {
      await control.selectOption(value);
    } else {
      await control.fill(value);
      await control.press("Enter");
    }
    await this.idle();
  }

  /** Does `action`, and returns the files that the page then lists anew, by what follows their stem. */
  async downloadsOf(action) {
    const links = () => this.page.locator("#downloads a").evaluateAll((all) => all.map((it) => it.href));
    const [before, first] = [await links(), this.downloads.length];
    await action();
    await this.idle();
    assert.equal(await this.errors(), "");
    const count = (await links()).filter((link) => !before.includes(link)).length;
    while (this.downloads.length < first + count) await this.page.waitForEvent("download");
    const files = {};
    for (const download of this.downloads.slice(first)) {
      const name = download.suggestedFilename();
      files[name.slice(name.indexOf(".") + 1)] = { name, path: await download.path() };
    }
    return files;
  }

  patch = () => this.downloadsOf(() => this.button("Patch").click());
}
