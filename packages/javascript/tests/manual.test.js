// The examples in the manual are what the package really gives.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

for (const page of ["README.md", "docs/packages.md"]) {
  test(`the examples of ${page}`, () => {
    const text = readFileSync(new URL(`../../../${page}`, import.meta.url), "utf8");
    const script = Array.from(text.matchAll(/```js\n(.*?)```/gs), ([, block]) => block).join("");
    // A comment after a call of `console.log` is what it prints.
    const expected = Array.from(script.matchAll(/console\.log\(.*\); \/\/ (.*)/g), ([, line]) => `${line}\n`);
    const ran = spawnSync(process.execPath, ["--input-type=module"], {
      input: script,
      cwd: import.meta.dirname,
      encoding: "utf8",
    });
    assert.ok(expected.length > 0);
    assert.equal(ran.stdout + ran.stderr, expected.join(""));
  });
}
