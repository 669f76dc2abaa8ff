import { expect } from "@playwright/test";
import { cell, choose, flipwise, headline, open, press, slide, tap, test, upload } from "./page";

test("the campaign records help and par, and survives a reload", async ({ page }) => {
  await open(page, "mode=play&rule=lights_out");
  await expect(headline(page)).toContainText("Level 1 of 20");
  await press(page, "Hint");
  const move = (await page.getByText(/^Press \w+\. You are/).innerText()).slice(6, 8);
  await page.reload();
  await expect(headline(page)).toContainText("helped");
  await tap(page, move);
  await expect(page.locator(".win")).toContainText("with help");
  await press(page, "Try for par");
  await expect(headline(page)).toContainText("0 moves");
  await tap(page, move);
  await expect(page.locator(".win")).toContainText("Perfect!");
  await press(page, "Next level");
  await expect(headline(page)).toContainText("Level 2 of 20");
  await expect(page.getByRole("link", { name: "Level 1, won at par" })).toBeVisible();
  await press(page, "All puzzles");
  await page.reload();
  await expect(page.getByText("1 won 1 at par")).toBeVisible();
});

test("a seed deals what the command line deals, with previews, undo and difficulty", async ({ page }) => {
  await open(page, "mode=play&rule=lights_out&seed=18446744073709551615");
  const { position, cost } = JSON.parse(
    flipwise("generate", "lights_out", "--seed", "18446744073709551615", "--format", "json"),
  );
  await expect(headline(page)).toContainText(`Par ${cost}`);
  const board = () =>
    page
      .locator(".target")
      .evaluateAll((cells) => cells.map((each) => Number(each.ariaLabel?.includes(", lit"))).join(""));
  expect(await board()).toBe(position.replaceAll("/", ""));

  await press(page, "Preview");
  await tap(page, "a1");
  await expect(page.locator(".outlined")).toHaveCount(3);
  await press(page, "Preview");
  await tap(page, "a1 b2");
  await expect(page).toHaveURL(/played=a1%20b2/);
  await page.reload();
  await expect(headline(page)).toContainText("2 moves");
  await press(page, "Undo");
  await press(page, "Undo");
  await expect.poll(board).toBe(position.replaceAll("/", ""));
  await press(page, "Redo");
  await expect(headline(page)).toContainText("1 move");

  await press(page, "Difficulty, in moves: fewer");
  await expect(headline(page)).toContainText(`Par ${cost - 1}`);
  await page.getByLabel("Difficulty, in moves", { exact: true }).fill("16");
  await page.keyboard.press("Enter");
  await expect(page.locator(".problem")).toContainText("15");
  await choose(page, "Campaign");
  await expect(headline(page)).toContainText("Level 1 of 20");
});

test("sliders go towards the tap and stop at their ends, and dials turn back", async ({ page }) => {
  await open(page, "mode=play&rule=slider_lock&position=44147");
  await slide(page, "C", 5);
  await expect(page.locator(".say")).toContainText("E");
  await slide(page, "E", 1);
  await expect(cell(page, "E")).toHaveAccessibleName("E, 6");
  await open(page, "mode=play&rule=linked_rings&position=1111");
  await choose(page, "Back");
  await tap(page, "inner");
  await expect(page).toHaveURL(/played=inner-$/);
});

test("a pack is played on each level's own board", async ({ page }) => {
  const levels = [
    { label: "<b>First</b>", rule: "plus", position: "11_/100" },
    { rule: "rules/own.toml", position: "11" },
    { position: "11000/10000/00000/00000/00000" },
  ];
  const files = { "pack.json": JSON.stringify(levels, null, 2) };
  await open(page, "mode=play&rule=lights_out");
  await expect(headline(page)).toContainText("Level 1 of 20");
  await upload(page, files);
  await expect(page.locator(".notice")).toContainText("select both files");
  await press(page, "Dismiss");
  await upload(page, { ...files, "own.toml": "[board]\nrows = 1\ncolumns = 2\n[toggle]\npattern = 'plus'" });
  for (const title of ["Level 1 of 3: <b>First</b>", "Level 2 of 3", "Level 3 of 3"]) {
    await expect(headline(page)).toContainText(`${title}Goal`);
    await tap(page, "a1");
    await expect(page.locator(".win")).toContainText("Perfect!");
    if (title !== "Level 3 of 3") await press(page, "Next level");
  }
  await page.reload();
  await expect(page.getByText("3 of 3 levels won, 3 at par.")).toBeVisible();
});

test("an analysis leads into Play", async ({ page }) => {
  await open(page, "mode=analyze&rule=lights_out");
  await expect(page.locator(".figures")).toContainText(/1 in 4.*8,388,608.*God's number15.*Quiet patterns4/);
  await expect(page.locator(".chart i")).toHaveCount(16);
  await press(page, "Play: hardest positions, 1");
  await expect(headline(page)).toContainText("Par 15");
  await page.goBack();
  await press(page, "Open in Play: quiet patterns, 1");
  await expect(headline(page)).toContainText(/1[26] movesPar 15/);
  await page.goBack();
  await page.getByText("The exact counts").click();
  await press(page, "Play one at 7");
  await expect(headline(page)).toContainText("Par 7");
});

test("a long count shows its progress and can be stopped", async ({ page }) => {
  await open(page, "mode=analyze&rule=black_or_white&size=9x9");
  await expect(page.getByText("the time limit is 20s. The bounds are proven.")).toBeVisible();
  // This count takes minutes.
  await press(page, "Allow 10 min");
  await expect(page.locator("progress[value]")).toBeVisible();
  await press(page, "Stop");
  await press(page, "Solve");
  await tap(page, "e2");
  await expect(headline(page)).toContainText(/No solution|Proven/);
});
