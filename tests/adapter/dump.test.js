"use strict";

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { Editor, data, named } = require("./editor");

async function openDump(context, name) {
  const editor = await Editor.open(context);
  await editor.run({ coreDumpPath: data(`${name}.cudacore.xz`) });
  return [editor, await editor.stop()];
}

test("shows a fault as a finding, with the values of its warp", async (context) => {
  const [editor, stop] = await openDump(context, "wild");
  assert.deepEqual([stop.reason, stop.line], ["exception", 40]);
  assert.deepEqual(stop.focus, { block: [1, 0, 0], thread: [13, 0, 0] });
  const [finding] = (await editor.take("warplight/findings")).findings;
  assert.deepEqual([finding.kind, finding.line, finding.message], ["illegal-address", 40, stop.text]);
  const index = named(await editor.locals(stop.frameId), "i");
  assert.equal(index.value, "77");
  const lanes = await editor.unfold(index);
  assert.deepEqual(
    lanes.map((lane) => Number(lane.value)),
    Array.from({ length: 32 }, (_, lane) => 64 + lane),
  );
  assert.ok((await editor.unfold(await editor.scope(stop.frameId, "Registers"))).length > 10);
  const memoryReference = stop.frames[0].instructionPointerReference;
  const { instructions } = await editor.ask("disassemble", { memoryReference, instructionCount: 2 });
  assert.equal(instructions[0].address, memoryReference);
  await assert.rejects(editor.continueRequest({ threadId: stop.threadId }), /cannot run/);
});

test("moves the focus", async (context) => {
  const [editor] = await openDump(context, "wild");
  await editor.ask("warplight/focus", { thread: "20" });
  assert.equal(await editor.valueOf("i", (await editor.stop()).frameId), "84");
  await assert.rejects(editor.ask("warplight/focus", { block: "99" }), /outside the grid/);
  await assert.rejects(editor.ask("warplight/focus", { block: "x" }), /X\[,Y/);
  await editor.ask("evaluate", { expression: "`cuda thread 2", context: "repl" });
  assert.equal(await editor.valueOf("i", (await editor.stop()).frameId), "66");
});

test("has a thread for each line on which GPU threads stand", async (context) => {
  const [editor, stop] = await openDump(context, "stuck");
  const own = await editor.valueOf("threadIdx.x", stop.frameId);
  const { threads } = await editor.ask("threads");
  assert.equal(threads[0].id, stop.threadId);
  const [waiting] = await editor.frames(named(threads, /^GPU: \d+ at lab.cu:53$/).id);
  assert.deepEqual([waiting.name, await editor.valueOf("threadIdx.x", waiting.id)], ["stuck", "32"]);
  assert.equal(await editor.valueOf("threadIdx.x", stop.frameId), own);
});
