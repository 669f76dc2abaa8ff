// The packed package, installed outside the checkout: in Node, in its workers, and bundled for a browser.

import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "@playwright/test";
import { build, createServer, preview } from "vite";

const PACKAGE = join(import.meta.dirname, "..");
const { version } = JSON.parse(readFileSync(join(PACKAGE, "package.json"), "utf8"));
const ANSWER = `(await Puzzle.load("lights_out")).solve("on").length`;
const IMPORT = `import { Puzzle } from "flipwise";`;

const root = mkdtempSync(join(tmpdir(), "flipwise-"));
after(() => rmSync(root, { recursive: true }));
const write = (name, text) => writeFileSync(join(root, name), text);
const run = (program, ...words) => execFileSync(program, words, { cwd: root, encoding: "utf8" });
write("package.json", `{ "type": "module" }`);
run("npm", "install", "--offline", "--no-audit", "--no-fund", join(PACKAGE, `../../dist/flipwise-${version}.tgz`));

test("Node imports it, requires it, and runs it in a worker", () => {
  write("thread.js", `${IMPORT} import { parentPort } from "node:worker_threads"; parentPort.postMessage(${ANSWER});`);
  write(
    "main.cjs",
    `const [{ Puzzle }, { Worker }] = [require("flipwise"), require("node:worker_threads")];
    new Worker("./thread.js").on("message", async (length) => console.log(length, ${ANSWER}));`,
  );
  assert.equal(run(process.execPath, "main.cjs"), "15 15\n");
});

test("its types accept a right program and refuse a wrong one", () => {
  write(
    "game.ts",
    `${IMPORT} const puzzle = await Puzzle.load("lights_out", { size: [3, 3] });
    const answer = puzzle.solve([[0, 1, 0], [1, 1, 1], [0, 1, 0]]);
    export const moves: string[] = answer.status === "solved" ? answer.moves : [];
    // @ts-expect-error A count is a bigint.
    export const positions: number = puzzle.analyze().positions;`,
  );
  assert.equal(
    run(join(PACKAGE, "node_modules/.bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "game.ts"),
    "",
  );
});

test("a page and its worker get answers, both from a bundler's server and from its bundle", async (context) => {
  write("index.html", `<script type="module" src="/page.js"></script>`);
  write("worker.js", `${IMPORT} (async () => postMessage(${ANSWER}))();`);
  write(
    "page.js",
    `${IMPORT} const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = async ({ data }) => { document.title = data + " " + ${ANSWER}; };`,
  );
  const executablePath =
    process.env.CHROMIUM ??
    execSync("command -v chromium || command -v chromium-browser || command -v google-chrome").toString().trim();
  const browser = await chromium.launch({ executablePath });
  context.after(() => browser.close());
  const settings = { root, logLevel: "error", configFile: false };
  await build(settings);
  for (const server of [await (await createServer(settings)).listen(), await preview(settings)]) {
    context.after(() => server.close());
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls.local[0]);
    await page.waitForFunction(() => document.title);
    assert.equal(await page.title(), "15 15");
  }
});
