// The files that players have, and those that the page must refuse.

import assert from "node:assert/strict";
import fs from "node:fs";
import zlib from "node:zlib";
import { assertSame, folder, playerTest, SAMPLES } from "./fixtures.js";

const SECTOR = 2352;
const sheet = (name) => `FILE "${name}" BINARY\r\n  TRACK 01 MODE2/2352\r\n    INDEX 01 00:00:00\r\n`;

/** A zip of one deflated entry. */
function zip(name, bytes) {
  const words = (...all) => Buffer.from(Uint16Array.from(all).buffer);
  const longs = (...all) => Buffer.from(Uint32Array.from(all).buffer);
  const packed = zlib.deflateRawSync(bytes, { level: 1 });
  const fields = [words(20, 0, 8, 0, 33), longs(zlib.crc32(bytes), packed.length, bytes.length), words(name.length, 0)];
  const entry = Buffer.concat([Buffer.from("PK\x03\x04"), ...fields, Buffer.from(name), packed]);
  const index = Buffer.concat([Buffer.from("PK\x01\x02"), words(20), ...fields, Buffer.alloc(14), Buffer.from(name)]);
  const end = [Buffer.from("PK\x05\x06"), words(0, 0, 1, 1), longs(index.length, entry.length), words(0)];
  return Buffer.concat([entry, index, ...end]);
}

const [rom, disc] = [folder.read(SAMPLES.ff1), folder.read(SAMPLES.legaia)];
folder.write("legaia.cue", sheet("C:\\games\\LEGAIA.BIN"));
folder.write("pregap.bin", Buffer.concat([Buffer.alloc(150 * SECTOR), disc]));
folder.write("disc.zip", zip("legaia.bin", disc));
folder.write("rom.zip", zip("ff1.nes", rom));
folder.write("bare.nes", rom.subarray(16));

playerTest("a disc comes with its cue sheet, from any container", async (player) => {
  const { code } = folder.patch("--seed 1 legaia.bin out.bin");
  for (const files of [["legaia.bin", "legaia.cue"], ["pregap.bin"], ["disc.zip"]]) {
    await player.pick(...files);
    assert.match(await player.text("game"), /^Legend of Legaia/);
    await player.set("Share code", code);
    const { bin, cue } = await player.patch();
    await assertSame(bin, "out.bin", files[0]);
    assert.equal(fs.readFileSync(cue.path, "utf8"), sheet(bin.name));
  }
});

playerTest("a ROM may be zipped, or have no header", async (player) => {
  for (const file of ["rom.zip", "bare.nes"]) {
    const { code } = folder.patch(`--seed 1 ${file} out.nes`);
    await player.pick(file);
    await player.set("Share code", code);
    await assertSame((await player.patch()).nes, "out.nes", file);
  }
});

playerTest("a newcomer drops a ROM and presses Patch", async (player) => {
  const dataTransfer = await player.page.evaluateHandle((base64) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(atob(base64), (it) => it.charCodeAt(0))], "my.nes"));
    return transfer;
  }, rom.toString("base64"));
  await player.page.dispatchEvent("h1", "drop", { dataTransfer });
  await player.idle();
  assert.match(await player.text("game"), /^Final Fantasy.*my\.nes/);
  const { nes } = await player.patch();
  assert.match(folder.patch(`--rules ${await player.code()} ff1.nes out.nes`).summary, /Seed/);
  await assertSame(nes, "out.nes");
});

playerTest("a file that is no game gets the command line's error", async (player) => {
  folder.write("empty.nes", "");
  folder.write("noise.bin", "not a game");
  folder.write("game.7z", Buffer.from("7z\xBC\xAF\x27\x1C", "latin1"));
  folder.write("short.bin", disc.subarray(0, 100 * SECTOR + 1));
  folder.write("cut.zip", folder.read("rom.zip").subarray(0, 2000));
  folder.write("lonely.cue", sheet("missing.bin"));
  folder.patch("--seed 1 ff1.nes patched.nes");
  for (const file of ["empty.nes", "noise.bin", "game.7z", "short.bin", "cut.zip", "lonely.cue", "patched.nes"]) {
    await player.pick(file);
    assert.equal(await player.errors(), folder.refusal(`${file} no.bin`));
    assert(await player.button("Patch").isDisabled());
  }
  await player.pick("ff1.nes", "legaia.bin");
  assert.match(await player.errors(), /give one at a time/);
  await player.pick("ff1.nes");
  assert.equal(await player.errors(), "");
});

playerTest("a patch or a spoiler for another image is refused", async (player) => {
  folder.run("sample legaia other.bin --variant 1");
  folder.patch("--seed 1 other.bin other.bps");
  folder.patch("--seed 1 ff1.nes rom.json");
  await player.pick("legaia.bin");
  for (const file of ["other.bps", "rom.json"]) {
    await player.pick(file);
    await player.click("Patch");
    assert.equal(await player.errors(), folder.refusal(`apply ${file} legaia.bin no.bin`));
  }
  assert.equal(player.downloads.length, 0);
  await player.click("Discard it");
  assert.match(await player.code(), /^RG1-/);
});

playerTest("another tool's patch may make a disc longer", async (player) => {
  const header = Buffer.concat([Buffer.from("PPF30\x02"), Buffer.alloc(50, " "), Buffer.alloc(4)]);
  const record = (at, bytes) => Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(at)).buffer), Buffer.of(bytes.length), Buffer.from(bytes)]);
  folder.write("My Hack.ppf", Buffer.concat([header, record(4090, "across a page"), record(disc.length - 2, "tail\0\0")]));
  fs.copyFileSync(folder.path("My Hack.ppf"), folder.path("hack.ppf"));
  folder.patch("apply hack.ppf legaia.bin out.bin");
  await player.pick("My Hack.ppf", "legaia.bin");
  const { bin } = await player.patch();
  assert.equal(bin.name, "legaia-my-hack.bin");
  await assertSame(bin, "out.bin");
});

playerTest("the game is remembered only if asked, and then forgotten", async (player) => {
  fs.copyFileSync(folder.path("ff1.nes"), folder.path("moved.nes"));
  await player.pick("moved.nes");
  await player.visit();
  assert.equal(await player.text("game"), "No game yet.");
  await player.pick("moved.nes");
  await player.set("Remember this game in this browser", true);
  fs.rmSync(folder.path("moved.nes"));
  await player.visit();
  assert.match(await player.text("game"), /moved\.nes/);
  const { nes } = await player.patch();
  folder.patch(`--rules ${await player.code()} ff1.nes out.nes`);
  await assertSame(nes, "out.nes");
  await player.set("Remember this game in this browser", false);
  await player.visit();
  assert.equal(await player.text("game"), "No game yet.");
});

playerTest("another copy of the game keeps the rules", async (player) => {
  const { code } = folder.patch(`--seed kept --rules sprint ${SAMPLES.ff1} kept.nes`);
  await player.pick(SAMPLES.ff1);
  await player.set("Share code", code);
  await player.pick(SAMPLES.ff1);
  await assertSame((await player.patch()).nes, "kept.nes");
});

playerTest("a drop that is partly refused leads to no other game", async (player) => {
  folder.patch(`--seed heat ${SAMPLES.ff1} heat.bps`);
  folder.patch(`--seed heat ${SAMPLES.ff1} heat.nes`);
  await player.pick("heat.bps", "heat.nes");
  assert.match(await player.errors(), /already patched/);
  await player.pick(SAMPLES.ff1);
  await assertSame((await player.patch()).nes, "heat.nes");

  folder.write("broken.toml", "seed = ");
  await player.visit();
  await player.pick(SAMPLES.ff1, "broken.toml");
  assert.match(await player.errors(), /broken\.toml/);
  assert(await player.button("Patch").isDisabled());
  await player.page.locator("#discard").click();
  assert.deepEqual(Object.keys(await player.patch()), ["nes"]);
});
