// The work that the page does ahead of Patch, while the player chooses.

import assert from "node:assert/strict";
import fs from "node:fs";
import { assertSame, folder, playerTest, SAMPLES } from "./fixtures.js";

/** How many bytes the worker asks the browser for during `action`. */
async function bytesReadBy(player, action) {
  const [worker] = player.page.workers();
  await worker.evaluate(() => {
    self.bytesRead = 0;
    self.BrowsersReader ??= FileReaderSync;
    self.FileReaderSync = class extends self.BrowsersReader {
      readAsArrayBuffer(blob) {
        self.bytesRead += blob.size;
        return super.readAsArrayBuffer(blob);
      }
    };
  });
  await action();
  return worker.evaluate(() => self.bytesRead);
}

playerTest("the game that is made ahead leaves no trace", async (player) => {
  for (const file of Object.values(SAMPLES)) {
    await player.pick(file);
    const code = await player.code();
    await player.prepared();
    // An empty code only has the view sent again.
    await player.set("Share code", "");
    assert.equal(await player.code(), code);
    assert(await player.page.locator("#made").isHidden());
    assert.equal(player.downloads.length, 0);
  }
});

playerTest("once the player has paused, a disc's patch needs no pass over the disc", async (player) => {
  const { size } = fs.statSync(folder.path(SAMPLES.legaia));
  const opening = await bytesReadBy(player, () => player.pick(SAMPLES.legaia).then(player.prepared));
  assert(opening >= size);
  for (const format of ["bps", "xdelta", "ppf"]) {
    await player.set("Download", format);
    await player.prepared();
    folder.patch(`--rules ${await player.code()} --spoiler none ${SAMPLES.legaia} out.${format}`);
    const read = await bytesReadBy(player, async () => assertSame((await player.patch())[format], `out.${format}`));
    assert(read < size / 10, `${format} read ${read} of ${size} bytes`);
  }
});

playerTest("a disc that has gone since it was read gives an error, and no download", async (player) => {
  fs.copyFileSync(folder.path(SAMPLES.legaia), folder.path("gone.bin"));
  await player.pick("gone.bin");
  await player.prepared();
  fs.rmSync(folder.path("gone.bin"));
  await player.click("Patch");
  assert.match(await player.errors(), /choose the file again/);
  assert.equal(player.downloads.length, 0);
});
