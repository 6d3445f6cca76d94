// The page gives the command line's exact bytes.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { assertSame, folder, playerTest, SAMPLES, writeCarried } from "./fixtures.js";
import { ROOT } from "./support.js";

const rom = process.env.RGPATCH_FF1_ROM;
const IMAGES = [
  { name: "ff1", game: "ff1", file: SAMPLES.ff1, patches: ["bps", "xdelta", "ppf", "ips"] },
  { name: "legaia", game: "legaia", file: SAMPLES.legaia, patches: ["bps", "xdelta", "ppf"] },
  { name: "retail-ff1", game: "ff1", file: rom && path.resolve(rom), skip: !rom && "needs RGPATCH_FF1_ROM" },
];

/** Writes a battery file or a memory card that holds one save, and returns its name. */
function writeSaveFile(game, image) {
  const save = writeCarried(game);
  if (game === "legaia") folder.patch(`--rules carried.toml --spoiler none ${image} first.bin`);
  else folder.write("first.sav", Buffer.concat([Buffer.alloc(0x400), save], 8 << 10));
  return game === "legaia" ? "first.mcr" : "first.sav";
}

for (const { name, game, file: source, patches, skip } of IMAGES) {
  const extension = path.extname(SAMPLES[game]).slice(1);
  const [file, out] = [`in-${name}.${extension}`, `out.${extension}`];
  if (source) fs.copyFileSync(folder.path(source), folder.path(file));

  playerTest(`${name}: the golden seeds`, async (player) => {
    writeCarried(game);
    await player.pick(file);
    const golden = fs.readFileSync(`${ROOT}/tests/cli/golden/${name}-images.txt`, "utf8");
    const seeds = golden.trim().split("\n").map((line) => line.slice(line.indexOf(" ") + 1));
    assert(seeds.length >= 8);
    for (const flags of seeds) {
      const report = folder.patch(`${flags} ${file} ${out}`);
      await (flags.endsWith(".toml") ? player.pick("carried.toml") : player.set("Share code", report.code));
      const files = await player.patch();
      assert.equal(await player.text("words"), report.words, flags);
      // Every file but the spoilers, which wait to be asked for. A cue sheet holds its own name.
      const written = report.files.filter((it) => !it.includes(".spoiler."));
      assert.deepEqual(Object.keys(files).sort(), written.map((it) => it.slice("out.".length)).sort());
      for (const kind in files) if (kind !== "cue") await assertSame(files[kind], `out.${kind}`, flags);
    }
  }, { skip });

  playerTest(`${name}: every mode that the form offers`, async (player) => {
    await player.pick(file);
    const modes = await player.choices("Mode");
    assert(modes.includes("story") && modes.includes("boss-rush"));
    assert.equal(modes.includes("contracts"), game === "ff1");
    await player.startFrom("story");
    await player.set("Seed", "é 7");
    await player.set("Preset", "hard");
    folder.write("rules.toml", 'seed = "é 7"\npreset = "hard"');
    for (const mode of modes) {
      await player.set("Mode", mode);
      const report = folder.patch(`--rules rules.toml --mode ${mode} ${file} ${out}`);
      assert.equal(await player.code(), report.code);
      await assertSame((await player.patch())[extension], out, mode);
      assert((await player.text("made-title")).endsWith(report.summary));
    }
  }, { skip });

  if (game === "ff1") {
    playerTest(`${name}: every built-in rules file, of which the first is where the form starts`, async (player) => {
      const ids = fs.readdirSync(`${ROOT}/tables/rules/${game}`).map((it) => path.parse(it).name);
      await player.pick(file);
      await player.set("Seed", "11");
      for (const id of ids.sort()) {
        if (id !== ids[0]) await player.startFrom(id);
        folder.patch(`--rules ${id} --seed 11 ${file} ${out}`);
        await assertSame((await player.patch())[extension], out, id);
      }
    }, { skip });
  }

  if (!patches) continue;

  playerTest(`${name}: spoilers are offered, not shown, and rebuild the game`, async (player) => {
    const { code } = folder.patch(`--seed 5 --enemizer --spoiler json,txt,html ${file} ${out}`);
    await player.pick(file);
    await player.set("Share code", code);
    await player.patch();
    for (const [label, format] of [["JSON", "json"], ["Text", "txt"], ["Web page", "html"]]) {
      const files = await player.downloadsOf(() => player.button(label).click());
      await assertSame(files[`spoiler.${format}`], `out.spoiler.${format}`);
    }
    await player.visit();
    await player.pick("out.spoiler.json", file);
    await assertSame((await player.patch())[extension], out);
  });

  playerTest(`${name}: each kind of patch is made and applied`, async (player) => {
    const { code, words } = folder.patch(`--seed 6 --mode boss-rush ${file} ${out}`);
    await player.pick(file);
    assert.equal((await player.choices("Download")).length, 1 + patches.length);
    for (const format of patches) {
      folder.patch(`--rules ${code} --spoiler none ${file} shared.${format}`);
      await player.set("Share code", code);
      await player.set("Download", format);
      await assertSame((await player.patch())[format], `shared.${format}`);
      await player.pick(`shared.${format}`);
      await assertSame((await player.patch())[extension], out, format);
      assert.equal(await player.text("words"), words);
    }
  });

  playerTest(`${name}: a race gives a patch, and its secret to the organiser alone`, async (player) => {
    await player.pick(file);
    await player.set("Seed", "HIDDEN-SEED");
    await player.set("Race", true);
    const files = await player.patch();
    assert.deepEqual(Object.keys(files).sort(), ["bps", "spoiler.json"]);
    assert(!(await player.text("patching")).includes("HIDDEN"));
    const raced = folder.patch(`apply ${files.bps.path} ${file} raced.${extension}`);
    assert.equal(await player.text("words"), raced.words);
    folder.patch(`apply ${files["spoiler.json"].path} ${file} rebuilt.${extension}`);
    assert(folder.read(`raced.${extension}`).equals(folder.read(`rebuilt.${extension}`)));

    // The organiser's own copy is the same race. The same seed, given anew, is another.
    await player.set("Download", extension);
    await assertSame((await player.patch())[extension], `raced.${extension}`);
    // Chromium drops the eleventh download in a second, and a disc comes with two other files.
    await player.set("Download", "bps");
    await player.set("Seed", "OTHER-SEED");
    await player.patch();
    await player.set("Seed", "HIDDEN-SEED");
    await player.patch();
    assert.notEqual(await player.text("words"), raced.words);
    await player.visit(`#${await player.code()}`);
    assert.match(await player.text("caveat"), /for practice/);
    assert(!(await player.control("Race").isChecked()));
  });

  playerTest(`${name}: New Game+ carries a save file`, async (player) => {
    const save = writeSaveFile(game, file);
    const { code } = folder.patch(`--seed 8 --new-game-plus ${save} --keep gold ${file} ${out}`);
    await player.pick(file);
    await player.set("Share code", code);
    assert.equal(await player.errors(), folder.refusal(`--rules ${code} ${file} no.${extension}`));
    assert(await player.button("Patch").isDisabled());
    await player.pick(save);
    const made = await player.patch();
    await assertSame(made[extension], out);
    if (game === "legaia") await assertSame(made.mcr, "out.mcr");

    await player.visit();
    await player.pick(file);
    await player.startFrom("story");
    await player.pick(save);
    await player.set("Seed", "8");
    assert.equal(await player.code(), folder.patch(`--seed 8 --new-game-plus ${save} ${file} ${out}`).code);
  });
}
