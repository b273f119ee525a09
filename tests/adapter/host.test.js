"use strict";

const assert = require("node:assert/strict");
const childProcess = require("node:child_process");
const fs = require("node:fs");
const { test } = require("node:test");
const { Editor, data, lineOf, named } = require("./editor");

const tour = { program: data("host"), args: ["tour"] };

async function stopInTour(context, breakpoint) {
  const editor = await Editor.open(context);
  await editor.breakAt("host.cpp", breakpoint);
  await editor.run(tour);
  return [editor, await editor.stop()];
}

test("stops, steps and ends", async (context) => {
  const [editor, first] = await stopInTour(context, { marker: "CALL" });
  assert.equal(first.reason, "breakpoint");
  assert.equal(first.frames[0].source.path, data("host.cpp"));
  assert.deepEqual((await editor.take("breakpoint")).breakpoint, { id: 1, verified: true, line: first.line });
  const inside = await editor.move("stepIn", first);
  assert.deepEqual([inside.reason, inside.line], ["step", lineOf("host.cpp", "TWICE")]);
  // A step starts at the innermost frame, whichever one has been looked at.
  await editor.locals(inside.frames[1].id);
  const outside = await editor.move("stepOut", inside);
  assert.equal(outside.frames[0].name, "tour");
  await assert.rejects(editor.ask("stepBack", { threadId: first.threadId }), /Only a GPU thread/);
  await editor.continueRequest({ threadId: first.threadId });
  assert.equal((await editor.take("exited")).exitCode, 3);
  await editor.take("terminated");
  assert.equal(editor.printed("stdout"), "total=16\n");
});

test("keeps values valid while other frames are read", async (context) => {
  const [editor, stop] = await stopInTour(context, { marker: "TWICE" });
  const caller = await editor.locals(stop.frames[1].id);
  assert.equal(await editor.valueOf("value", stop.frameId), "3");
  const squares = await editor.unfold(named(caller, "squares"));
  assert.deepEqual(
    squares.map((each) => each.value),
    ["0", "1", "4"],
  );
  await assert.rejects(editor.valueOf("point", stop.frameId), /point/);
  const { variablesReference } = named(caller, "point");
  assert.equal((await editor.ask("setVariable", { variablesReference, name: "x", value: "20 + 1" })).value, "21");
  assert.equal(await editor.valueOf("point.x", stop.frames[1].id), "21");
  assert.equal((await editor.ask("setExpression", { expression: "counter", value: "7" })).value, "7");
  await assert.rejects(editor.ask("setExpression", { expression: "counter", value: "nope" }), /nope/);
  const { memoryReference } = named(caller, "squares");
  const memory = await editor.ask("readMemory", { memoryReference, offset: 4, count: 8 });
  assert.equal(Buffer.from(memory.data, "base64").toString("hex"), "0100000004000000");
  await editor.move("next", stop);
  await assert.rejects(editor.unfold(named(caller, "squares")), /moved on/);
});

test("stops at a line of Python, and reads its frames", async (context) => {
  const editor = await Editor.open(context);
  await editor.breakAt("values.py", { marker: "SQUARE", condition: "step == 2" });
  await editor.run({ program: data("values.py"), args: ["loop"] });
  const stop = await editor.stop();
  assert.deepEqual([stop.frames[0].name, stop.line], ["square", lineOf("values.py", "SQUARE")]);
  assert.equal(named(await editor.locals(stop.frames[1].id), "total").value, "1");
  assert.equal(await editor.valueOf("step", stop.frameId), "2");
  assert.equal((await editor.move("next", stop)).line, lineOf("values.py", "FOR"));
});

test("unfolds a long array page by page", async (context) => {
  const [editor, stop] = await stopInTour(context, { marker: "CALL" });
  const array = await editor.ask("evaluate", { expression: "*(char(*)[250])&point", frameId: stop.frameId });
  const second = await editor.unfold(named(await editor.unfold(array), "More"));
  await editor.locals(stop.frames[1].id);
  const third = await editor.unfold(named(second, "More"));
  assert.deepEqual([second[0].name, third[0].name, third.at(-1).name], ["[100]", "[200]", "[249]"]);
});

test("has conditions, hit counts and logpoints", async (context) => {
  const editor = await Editor.open(context);
  const states = await editor.breakAt(
    "host.cpp",
    { marker: "LOOP", condition: "i > 0", hitCondition: ">= 3" },
    { marker: "TWICE", logMessage: "twice { value }, {nope} and {}" },
    { marker: "SECOND", logMessage: "plain %1" },
    { marker: "PRINT", hitCondition: "% 2" },
  );
  assert.match(states[3].message, /is a number/);
  await editor.run(tour);
  const stop = await editor.stop();
  assert.equal(await editor.valueOf("i", stop.frameId), "3");
  assert.deepEqual(stop.hitBreakpointIds, [states[0].id]);
  assert.match(editor.printed("console"), /^twice 3, <.*nope.*> and {}\nplain %1\ntwice 1.5, /m);
});

test("breaks at functions and on data", async (context) => {
  const editor = await Editor.open(context);
  await editor.ask("setFunctionBreakpoints", { breakpoints: [{ name: "tour" }] });
  await editor.run(tour);
  const first = await editor.stop();
  const { dataId, accessTypes } = await editor.ask("dataBreakpointInfo", { name: "counter", frameId: first.frameId });
  assert.deepEqual(accessTypes, ["write"]);
  await editor.ask("setDataBreakpoints", { breakpoints: [{ dataId }] });
  const changed = await editor.move("continue", first);
  assert.equal(changed.reason, "data breakpoint");
  assert.equal(await editor.valueOf("counter"), "1");
});

test("takes an entry that was written for cuda-gdb", async (context) => {
  const editor = await Editor.open(context);
  fs.writeFileSync(`${editor.home}/.env`, "GREETING=grüß dich\n");
  await editor.run({
    program: data("host"),
    args: "echo 'a b' '${HOME}'",
    envFile: ".env",
    onAPIError: "hide",
    verboseLogging: true,
    initCommands: ["echo from the console\\n"],
  });
  await editor.take("terminated");
  assert.equal(editor.printed("stdout"), "[a b][${HOME}]{grüß dich}<EOF>");
  assert.match(editor.printed("console"), /from the console/);
});

test("has the debugger's console", async (context) => {
  const editor = await Editor.open(context);
  await editor.run({ ...tour, stopAtEntry: true });
  assert.equal((await editor.stop()).reason, "entry");
  await editor.ask("evaluate", { expression: "`break tour", context: "repl" });
  await editor.breakAt("host.cpp", { marker: "PRINT" });
  await editor.ask("evaluate", { expression: "-exec continue", context: "repl" });
  await editor.take("continued");
  assert.equal((await editor.stop()).frames[0].name, "tour");
  assert.equal(await editor.valueOf("counter"), "0");
});

test("tells of a crash, and shows its instructions", async (context) => {
  const editor = await Editor.open(context);
  await editor.run({ program: data("host"), args: ["crash"] });
  const stop = await editor.stop();
  assert.deepEqual([stop.reason, stop.line], ["exception", lineOf("host.cpp", "CRASH")]);
  assert.match((await editor.ask("exceptionInfo", { threadId: stop.threadId })).description, /SIGSEGV/);
  const memoryReference = stop.frames[0].instructionPointerReference;
  const { instructions } = await editor.ask("disassemble", {
    memoryReference,
    instructionOffset: -5000,
    instructionCount: 5001,
  });
  assert.equal(instructions[0].presentationHint, "invalid");
  assert.deepEqual([instructions.at(-1).address, instructions.at(-1).line], [memoryReference, stop.line]);
  assert.equal((await editor.ask("readMemory", { memoryReference: "0x0", count: 16 })).unreadableBytes, 16);
});

test("attaches, pauses, and leaves the process running", async (context) => {
  const spinning = childProcess.spawn(data("host"), ["spin"]);
  context.after(() => spinning.kill("SIGKILL"));
  const editor = await Editor.open(context);
  const { processes } = await editor.ask("warplight/processes");
  assert.ok(processes.some((each) => each.pid === spinning.pid));
  await editor.breakAt("host.cpp", { marker: "SPIN" });
  await editor.run({ processId: `${spinning.pid}` }, "attach");
  const stop = await editor.stop();
  assert.equal(stop.line, lineOf("host.cpp", "SPIN"));
  await editor.breakAt("host.cpp");
  await editor.continueRequest({ threadId: stop.threadId });
  await assert.rejects(editor.valueOf("counter"), /is running/);
  const [{ id }] = (await editor.ask("threads")).threads;
  assert.equal((await editor.move("pause", { threadId: id })).reason, "pause");
  await editor.disconnectRequest();
  await editor.status;
  assert.match(fs.readFileSync(`/proc/${spinning.pid}/status`, "utf8"), /State:\s+[RS][^]*TracerPid:\s+0\n/);
});

test("goes from one child process to another", async (context) => {
  const editor = await Editor.open(context);
  await editor.breakAt("worker.cpp", { marker: "PRINT" });
  await editor.run({ program: "sh", args: ["-c", 'RANK=0 "$0" 10 & RANK=1 "$0" 20 & wait', data("worker")] });
  const first = await editor.stop();
  const firstValue = await editor.valueOf("twice", first.frameId);
  const otherRank = firstValue === "20" ? /^rank 1: / : /^rank 0: /;
  let frames;
  while (!frames) {
    await new Promise((resolve) => setTimeout(resolve, 50));
    const other = (await editor.ask("threads")).threads.find((each) => otherRank.test(each.name));
    frames = other && (await editor.frames(other.id).catch(() => undefined));
  }
  assert.equal(frames[0].line, first.line);
  await editor.ask("scopes", { frameId: frames[0].id });
  const second = await editor.stop();
  assert.deepEqual([firstValue, await editor.valueOf("twice", second.frameId)].sort(), ["20", "40"]);
});

test("says why a start fails", async (context) => {
  const editor = await Editor.open(context);
  await assert.rejects(editor.launchRequest({ cwd: "." }), /“program” or a “coreDumpPath”/);
  await assert.rejects(editor.launchRequest({ ...tour, checks: ["memry"] }), /memry/);
  await assert.rejects(editor.attachRequest({ processId: "${command:x}" }), /processId/);
  await assert.rejects(editor.run({ program: "/no/such/program" }), /\/no\/such\/program/);
});

test("outlasts malformed and oversized messages", async (context) => {
  const [editor, stop] = await stopInTour(context, { marker: "LOOP" });
  const framed = (body) => `Content-Length: ${body.length}\r\n\r\n${body}`;
  const bad = [
    [framed("{nope"), /not JSON/],
    [framed("[]"), /not a JSON object/],
    [framed("[".repeat(100000)), /not JSON/],
    [framed('{"seq":0,"type":"event"}'), /not a request/],
    [framed(" ".repeat(17 << 20)), /the limit is/],
    ["Content-Length: -1\r\n\r\n{}", /no valid Content-Length/],
    ["x".repeat(10000), /no valid Content-Length/],
  ];
  for (const [bytes, reason] of bad) {
    editor.outputStream.write(bytes);
    assert.equal(await editor.valueOf("total", stop.frameId), "6");
    assert.match(editor.events.at(-2).message, reason);
  }
  await assert.rejects(editor.ask("nonsense"), /nonsense/);
  const commands = ["stackTrace", "scopes", "variables", "setVariable", "next", "readMemory", "disassemble"];
  for (const command of [...commands, "setBreakpoints", "warplight/focus", "launch", "evaluate"])
    await assert.rejects(editor.ask(command, { threadId: "x", frameId: -1, source: 5, variablesReference: 1e99 }));
  assert.equal((await editor.move("continue", stop)).line, stop.line);
});
