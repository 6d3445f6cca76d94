// One browser and one folder of samples for a file of tests.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { Folder, launch, Player, ROOT, sha256 } from "./support.js";

export const folder = new Folder();
export const SAMPLES = { ff1: "ff1.nes", legaia: "legaia.bin" };
for (const [game, file] of Object.entries(SAMPLES)) folder.run(`sample ${game} ${file}`);

const browser = await launch();
after(() => browser.close());

/** A test with a page of its own, which must raise no fault. */
export function playerTest(name, body, { skip, ...contextOptions } = {}) {
  test(name, { skip }, async () => {
    const context = await browser.newContext(contextOptions);
    try {
      const player = new Player(await context.newPage(), folder);
      await player.visit();
      await body(player);
      assert.deepEqual(player.faults, []);
    } finally {
      await context.close();
    }
  });
}

export async function assertSame(download, name, message = name) {
  assert.equal(await sha256(download.path), await sha256(folder.path(name)), message);
}

/** Writes the rules file of the golden seeds that carry a save, and returns that save. */
export function writeCarried(game) {
  const stored = JSON.parse(fs.readFileSync(`${ROOT}/tests/released/0.2.1/${game}/new-game-plus.json`));
  const { save } = stored.rules["new-game-plus"];
  folder.write("carried.toml", `[new-game-plus]\nsave = "${save}"`);
  return Buffer.from(save, "base64");
}
