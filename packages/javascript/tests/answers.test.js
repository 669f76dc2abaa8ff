// The package gives the answers of the program whose path is in FLIPWISE.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { FlipwiseError, Puzzle, variants } from "flipwise";

const COUNTS = ["positions", "arrangements", "solvable", "risky_positions", "quiet_patterns", "solution_count"];
const TYPES = readFileSync(new URL("../src/records.ts", import.meta.url), "utf8");

function commandLine(...words) {
  const { stdout } = spawnSync(process.env.FLIPWISE, [...words, "--memory", "512MiB", "--format", "json"], {
    encoding: "utf8",
  });
  return stdout
    .trim()
    .split("\n")
    .map(JSON.parse)
    .map(({ version: _, ...record }) => record);
}

/** It also checks that counts are exact, and that each field has a declared type. */
function asJson(result) {
  const written = JSON.stringify(result, (name, value) => {
    if (COUNTS.includes(name) && value !== null) assert.equal(typeof value, "bigint");
    if (/^[a-z]/.test(name)) assert.match(TYPES, new RegExp(`\\b${name}\\??:`));
    return typeof value === "bigint" ? String(value) : value;
  });
  return JSON.parse(written);
}

for (const name of await variants()) {
  test(name, async () => {
    const analysis = (await Puzzle.load(name, { time_limit: 0.5 })).analyze();
    // Bounds depend on the clock, and the advice names the package's own options.
    const varying = analysis.distribution ? {} : { gods_number_bounds: null, hardest: null, message: null };
    const [expected] = commandLine("analyze", name, "--time-limit", "0.5");
    assert.deepEqual({ ...asJson(analysis), ...varying }, { ...expected, ...varying });

    // Without a table, only a short solution is sure to be proven.
    const [puzzle, moves] = [await Puzzle.load(name), analysis.solvable ? undefined : 5];
    const [level] = puzzle.generate(1, { seed: 7, moves });
    assert.deepEqual([asJson(level)], commandLine("generate", name, "--seed", "7", ...(moves ? ["--moves", "5"] : [])));
    const solution = puzzle.solve(level.position);
    assert.ok(solution.optimal);
    assert.deepEqual([asJson(solution)], commandLine("solve", name, level.position));
    const applied = puzzle.apply(level.position, solution.moves, { steps: true });
    assert.ok(applied.solved);
    assert.deepEqual(
      [asJson(applied)],
      commandLine("apply", name, level.position, solution.moves.join(" "), "--steps"),
    );
    assert.equal(puzzle.hint(level.position).move, solution.moves[0]);
    for (const kind of analysis.quiet_patterns === null ? [] : ["matrix", "quiet_patterns", "invariants"]) {
      assert.deepEqual([asJson(puzzle[kind]())], commandLine("export", name, kind));
    }
    puzzle.free();
  });
}

test("the built-ins and the version are those of the command line", async () => {
  assert.deepEqual(
    await variants(),
    commandLine("list").map((record) => record.file),
  );
  const { version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
  assert.equal(spawnSync(process.env.FLIPWISE, ["--version"], { encoding: "utf8" }).stdout, `flipwise ${version}\n`);
});

test("the options mean what the flags do", async () => {
  const puzzle = await Puzzle.load("lights_out", { size: [4, 4], goal: "on", time_limit: Infinity });
  const rule = ["lights_out", "--size", "4x4", "--goal", "on"];
  const all = puzzle.solve("off", { all: true, limit: 1, grouped: true, dead_ends: true });
  assert.deepEqual(
    [asJson(all)],
    commandLine("solve", ...rule, "off", "--all", "--limit", "1", "--grouped", "--dead-ends"),
  );
  const none = puzzle.solve("1000/0000/0000/0000", { closest: true });
  assert.deepEqual([asJson(none)], commandLine("solve", ...rule, none.position, "--closest"));
  const seed = 2n ** 64n - 1n;
  assert.deepEqual(
    asJson(puzzle.generate(3, { seed })),
    commandLine("generate", ...rule, "--count", "3", "--seed", `${seed}`),
  );
  const risky = (await Puzzle.load("orbix_2")).analyze({ dead_ends: true });
  assert.deepEqual([asJson(risky)], commandLine("analyze", "orbix_2", "--dead-ends"));
});

test("each form of a rule and of a position is read", async () => {
  const cross = [
    [0, 1, 0],
    [1, 1, 1],
    [0, 1, 0],
  ];
  const keys = { board: { rows: 3, columns: 3 }, toggle: { pattern: "plus" } };
  const matrix = (await Puzzle.load(keys)).matrix().rows;
  for (const rule of [keys, "board = { rows = 3, columns = 3 }\ntoggle.pattern = 'plus'", "plus", matrix]) {
    const puzzle = await Puzzle.load(rule, { size: 3 });
    const [lit, bytes] = [cross.map((row) => row.map(Boolean)), cross.map((row) => Uint8Array.from(row))];
    for (const position of ["010/111/010", cross, cross.flat(), lit, bytes, Int32Array.from(cross.flat())]) {
      assert.deepEqual(puzzle.hint(position), { move: "b2", row: 1, column: 1, length: 1, optimal: true });
      assert.deepEqual(puzzle.rows(position), cross);
    }
    assert.equal(puzzle.hint("off"), null);
    assert.match(puzzle.draw(cross), /^<svg/);
  }
});

test("an error has the same message, and leaves the puzzle working", async () => {
  const puzzle = await Puzzle.load("lights_out");
  const [{ message }] = commandLine("apply", "lights_out", "on", "z9");
  assert.throws(() => puzzle.apply("on", "z9"), new FlipwiseError(message));
  assert.throws(() => puzzle.solve("on", { deadEnds: true }), /unknown field `deadEnds`.*`dead_ends`/);
  assert.throws(() => puzzle.generate(Number.NaN), /`count` is not a number/);
  assert.throws(() => puzzle.generate(1, { seed: 2 ** 60 }), /must be a bigint/);
  assert.throws(() => new Puzzle("lights_out"), /Puzzle.load/);
  await assert.rejects(Puzzle.load("lights_uot"), /did you mean `lights_out`/);
  assert.equal(puzzle.solve("on").length, 15);
  puzzle.free();
  assert.throws(() => puzzle.solve("on"), /freed/);
});
