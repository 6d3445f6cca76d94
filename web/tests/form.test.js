// The form, and the page as different players and devices meet it.

import assert from "node:assert/strict";
import { assertSame, folder, playerTest } from "./fixtures.js";

const openGroups = (player) => player.page.locator("details").evaluateAll((all) => all.forEach((it) => (it.open = true)));

/** Saves a picture of the page if `RGPATCH_SCREENS` names a folder. */
async function screenshot(player, name) {
  const screens = process.env.RGPATCH_SCREENS;
  if (screens) await player.page.screenshot({ path: `${screens}/${name}.png`, fullPage: true });
}

playerTest("each kind of control gives the code that its flag gives", async (player) => {
  await player.pick("ff1.nes");
  await player.startFrom("story");
  let flags = "";
  for (const [label, value, flag] of [
    ["Seed", "RIM-0042", "--seed RIM-0042"],
    ["Exp", "2x (tweak 2)", "--tweak exp=2"],
    ["Preset", "hard", "--preset hard"],
    ["Enemizer", true, "--enemizer"],
    ["Intensity", "1.5", "--intensity 1.5"],
    ["Pace", "retail", "--pace retail"],
    ["No revive", true, "--modifier no-revive"],
    ["Shop costs", "0.5", "--modifier shop-costs=0.5"],
  ]) {
    await player.set(label, value);
    flags += `${flag} `;
    assert.equal(await player.code(), folder.patch(`${flags}--dry-run ff1.nes dry.nes`).code, flags);
  }
});

playerTest("the form shows only what the game and the mode use", async (player) => {
  const shown = async (...labels) => Promise.all(labels.map((label) => player.control(label).count()));
  await player.pick("legaia.bin");
  assert.deepEqual(await shown("Ap gain", "Drops", "Pace", "Intensity"), [1, 1, 0, 0]);
  await player.pick("ff1.nes");
  await player.startFrom("story");
  assert.deepEqual(await shown("Ap gain", "Drops", "Pace", "Chests"), [0, 0, 1, 1]);
  await player.set("Mode", "boss-rush");
  assert.deepEqual(await shown("Chests", "Encounter rate"), [0, 0]);
});

playerTest("a code in the address fills the form, with values that no list holds", async (player) => {
  const { code } = folder.patch("--seed 9 --tweak gold=1.37 --formations --intensity 1.3 ff1.nes out.nes");
  await player.page.goto("about:blank");
  await player.visit(`#${code}`);
  assert.equal(await player.text("recipe-title"), "A share code for Final Fantasy");
  await player.pick("legaia.bin");
  assert.equal(await player.errors(), folder.refusal(`--rules ${code} legaia.bin no.bin`));
  assert(await player.button("Patch").isDisabled());
  await player.pick("ff1.nes");
  assert.equal(await player.control("Gold").inputValue(), "1.37x (tweak 1.37)");
  assert.equal(await player.control("Intensity").inputValue(), "1.3");
  await assertSame((await player.patch()).nes, "out.nes");
});

playerTest("a pasted code, or an address that ends in one, replaces the code in the field", async (player) => {
  const { code } = folder.patch("--seed 3 --hardcore --dry-run ff1.nes dry.nes");
  await player.pick("ff1.nes");
  await player.control("Share code").evaluate((field, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
  }, `rgpatch.html#${code.toLowerCase()}\n`);
  await player.idle();
  assert.equal(await player.code(), code);
  assert(await player.control("Hardcore").isChecked());
});

playerTest("refused rules, codes and seeds make no game", async (player) => {
  await player.pick("ff1.nes");
  const typo = (await player.code()).replace(/-[^-]*$/, "");
  await player.set("Share code", typo);
  assert.equal(await player.errors(), folder.refusal(`--rules ${typo} ff1.nes no.nes`));

  await player.set("Seed", "1");
  await player.control("Seed").fill("x".repeat(101));
  await player.click("Patch");
  assert.match(await player.errors(), /the seed is over/);

  await player.set("Day only", true);
  await player.set("Night only", true);
  assert.match(await player.errors(), /day-only and night-only conflict/);
  assert(await player.button("Patch").isDisabled());
  assert.equal(player.downloads.length, 0);
});

playerTest("a seed that is typed and not entered is the one that Patch uses", async (player) => {
  await player.pick("ff1.nes");
  await player.set("Seed", "1");
  await player.control("Seed").fill("2");
  await player.patch();
  assert.match(await player.text("made-title"), /Seed 2$/);
});

playerTest("a player's text stays text", async (player) => {
  const markup = "<b id=x>&amp;";
  folder.write(`${markup}.nes`, folder.read("ff1.nes"));
  await player.pick(`${markup}.nes`);
  await player.set("Seed", markup);
  const { nes } = await player.patch();
  for (const id of ["game", "summary", "made-title"]) assert((await player.text(id)).includes(markup), id);
  assert.equal(await player.page.locator("#x").count(), 0);
  assert.match(nes.name, /^ff1(-[a-z]+){3}\.nes$/);
});

playerTest("the keyboard alone makes a game", async (player) => {
  const { keyboard } = player.page;
  const tabTo = async (locator) => {
    for (let tabs = 0; !(await locator.evaluate((it) => it === document.activeElement)); tabs++) {
      assert(tabs < 50, `Tab never reaches ${locator}`);
      await keyboard.press("Tab");
    }
  };
  // The driver starts to intercept the dialog some time after it is asked to, so it is asked first.
  const chooser = player.page.waitForEvent("filechooser");
  await tabTo(player.button("Choose files"));
  await keyboard.press("Enter");
  await (await chooser).setFiles(folder.path("ff1.nes"));
  await tabTo(player.page.locator("summary", { hasText: "Modes" }));
  await keyboard.press("Enter");
  await tabTo(player.control("Ironman"));
  await keyboard.press("Space");
  await player.idle();
  assert(await player.control("Ironman").evaluate((it) => it === document.activeElement));
  await tabTo(player.button("Patch"));
  assert((await player.downloadsOf(() => keyboard.press("Enter"))).nes);
  assert.match(await player.text("made-title"), /Ironman/);
});

playerTest("every control has a label, and every rule an explanation", async (player) => {
  await player.pick("ff1.nes");
  const controls = await player.page.locator("input:not([hidden]), select").evaluateAll((all) =>
    all.map((it) => ({
      label: it.labels[0]?.textContent,
      isExplained: !it.closest(".control") || document.getElementById(it.getAttribute("aria-describedby")).textContent !== "",
    })),
  );
  assert(controls.length > 30);
  assert.deepEqual(controls.filter((it) => !it.label || !it.isExplained), []);
});

for (const [device, width, colorScheme] of [["phone", 360, "dark"], ["desktop", 1280, "light"]]) {
  playerTest(`it fits a ${device}, in the ${colorScheme} theme`, async (player) => {
    await screenshot(player, `${device}-empty`);
    await player.pick("ff1.nes");
    await screenshot(player, `${device}-form`);
    if (device === "phone") await player.click("Skip to Patch");
    const { y, height } = await player.button("Patch").boundingBox();
    assert(y >= 0 && y + height <= player.page.viewportSize().height, "Patch is out of sight");
    await player.patch();
    await screenshot(player, `${device}-made`);
    await openGroups(player);
    await screenshot(player, `${device}-open`);
    const { overflow, background } = await player.page.evaluate(() => ({
      overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
      background: getComputedStyle(document.body).backgroundColor,
    }));
    assert.equal(overflow, 0);
    assert.equal(Number(background.match(/\d+/)[0]) < 128, colorScheme === "dark");
  }, { viewport: { width, height: 800 }, colorScheme });
}
