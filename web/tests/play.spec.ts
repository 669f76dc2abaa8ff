import { expect } from "@playwright/test";
import { cell, choose, flipwise, headline, open, openTab, press, setNumber, slide, tap, test, upload } from "./page";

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

test("a dead end is said when it happens, with how far to undo, and again after a reload", async ({ page }) => {
  const toml = 'ends = "stop"\ngoal = "on"\n[board]\nlayout = "######"\n[toggle]\nstencil = "@#"\noverhang = false';
  await open(page, `mode=play&position=000000&toml=${encodeURIComponent(toml)}`);
  await tap(page, "b1");
  await expect(page.getByText(/^Dead end.*Undo 1 move /)).toBeVisible();
  await tap(page, "d1");
  await expect(page.getByText(/^Dead end.*Undo 2 moves /)).toBeVisible();
  await page.reload();
  await expect(page.getByText(/^Dead end.*Undo 2 moves /)).toBeVisible();
  await press(page, "Undo");
  await press(page, "Undo");
  await expect(headline(page)).toContainText("0 moves");
  await expect(page.getByText("Dead end")).toBeHidden();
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
  await setNumber(page, "Difficulty, in moves", 16);
  await expect(page.locator(".problem")).toContainText("15");
  await openTab(page, "Analyse");
  await openTab(page, "Play");
  await expect(headline(page)).toContainText(`Par ${cost - 1}`);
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
  await choose(page, "Anticlockwise");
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

test("a long count goes on behind the other tabs, and stopping it keeps the bounds", async ({ page }) => {
  await open(page, "mode=analyze&rule=black_or_white&size=9x9");
  const bounds = page.getByText("the time limit is 20s. The bounds are proven.");
  await expect(bounds).toBeVisible();
  // This count takes minutes.
  await press(page, "Allow 10 min");
  await openTab(page, "Solve");
  await tap(page, "e2");
  await press(page, "Solve");
  await expect(headline(page)).toContainText(/No solution|Proven/);
  await openTab(page, "Analyse");
  await expect(page.locator("progress[value]")).toBeVisible();
  await press(page, "Stop");
  await expect(bounds).toBeVisible();
  await press(page, "Allow 10 min");
  await expect(page.getByText("Counting every position…")).toBeVisible();
});

test("a campaign is dealt once, even across a reload", async ({ page, isMobile }) => {
  test.skip(isMobile, "It takes long, and is the same at every size.");
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message: { name?: string; given?: { task?: { task: string } } }) {
      if (message.name === "run" && message.given?.task?.task === "levels")
        sessionStorage.deals = Number(sessionStorage.deals ?? 0) + 1;
      post.call(this, message);
    };
  });
  await open(page, "mode=play&rule=rubiks_clock");
  await expect(headline(page)).toContainText("Level 1 of 20", { timeout: 100_000 });
  await press(page, "Level 7");
  await page.reload();
  await expect(headline(page)).toContainText("Level 7 of 20");
  expect(await page.evaluate(() => sessionStorage.deals)).toBe("1");
});

test("par can be had on a free deal after a hint, and the switch follows a hint's direction", async ({ page }) => {
  await open(page, "mode=play&rule=three_dials&position=1%201%200");
  await press(page, "Hint");
  await expect(page.locator(".say")).toContainText("Turn small anticlockwise.");
  await expect(page.getByRole("radio", { name: "Anticlockwise" })).toBeChecked();
  await tap(page, "small");
  await press(page, "Try for par");
  await expect(headline(page)).toContainText("0 moves");
  await tap(page, "small");
  await expect(page.locator(".win")).toContainText("Perfect!");
});

test("why a press was refused stays on the screen when par arrives", async ({ page }) => {
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message: { name?: string }) {
      if (message.name === "run") addEventListener("release", () => post.call(this, message));
      else post.call(this, message);
    };
  });
  await open(page, "mode=play&rule=slider_lock&position=44147");
  await slide(page, "C", 5);
  await expect(page.locator(".say")).toContainText("cell E past its end");
  await page.evaluate(() => dispatchEvent(new Event("release")));
  await expect(page.locator(".score")).toContainText(/Par \d+/i);
  await expect(page.locator(".say")).toContainText("cell E past its end");
});

test("a preview shows a backward slide, and why one is blocked", async ({ page }) => {
  await open(page, "mode=play&rule=slider_lock&position=44147");
  await press(page, "Preview");
  await slide(page, "B", 1);
  await expect(page.locator(".say")).toContainText("Slide B left: B moves 1 left, D moves 1 left.");
  await slide(page, "C", 5);
  await expect(page.locator(".say")).toContainText("past its end");
  await expect(headline(page)).toContainText("0 moves");
});

test("someone else's win is not saved as the player's own", async ({ page }) => {
  await open(page, "mode=play&rule=lights_out&level=1");
  await press(page, "Hint");
  const move = (await page.getByText(/^Press \w+\. You are/).innerText()).slice(6, 8);
  await open(page, `mode=play&rule=lights_out&level=1&played=${move}`);
  await expect(page.locator(".win")).toContainText("the win is not saved");
  await page.reload();
  await expect(page.getByText("0 of 20 levels won")).toBeVisible();
  await press(page, "Try it myself");
  await expect(headline(page)).toContainText("0 moves");
  await tap(page, move);
  await expect(page.getByText("1 of 20 levels won")).toBeVisible();
});

test("a link to a missing pack takes its file, and the tabs come back to the pack's level", async ({ page }) => {
  await open(page, "mode=play&pack=mine.json&level=2");
  await expect(page.getByRole("button", { name: "Open the pack" })).toBeVisible();
  const levels = ["11000/10000/00000/00000/00000", "11111/11111/11111/11111/11111"];
  await upload(page, { "mine.json": JSON.stringify(levels.map((position) => ({ rule: "lights_out", position }))) });
  await expect(headline(page)).toContainText("Level 2 of 2");
  await openTab(page, "Analyse");
  await expect(page.locator(".figures")).toBeVisible();
  await openTab(page, "Play");
  await expect(headline(page)).toContainText("Level 2 of 2");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("mine.json");
});

test("a quiet pattern that would win on the way is not offered for play", async ({ page }) => {
  await open(page, "mode=analyze&rule=plus&size=1x2");
  await expect(page.getByRole("heading", { name: "Quiet patterns" })).toBeVisible();
  await expect(page.getByText("Open in Play")).toHaveCount(0);
});
