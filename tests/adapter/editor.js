// Microsoft's test client, with the steps that every test takes. $WARPLIGHT is the program.
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { DebugClient } = require("@vscode/debugadapter-testsupport");

const warplight = process.env.WARPLIGHT;

function data(name) {
  return path.resolve(fs.realpathSync(path.join(warplight, "../../share")), "warplight/tests", name);
}

function lineOf(source, marker) {
  const index = fs
    .readFileSync(data(source), "utf8")
    .split("\n")
    .findIndex((line) => line.endsWith(`${source.endsWith(".py") ? "#" : "//"} ${marker}`));
  assert.ok(index >= 0, marker);
  return index + 1;
}

function named(list, name) {
  const found = list.find((each) => (name instanceof RegExp ? name.test(each.name) : each.name === name));
  assert.ok(found, `${name} is not among ${list.map((each) => each.name)}`);
  return found;
}

class Editor extends DebugClient {
  events = [];
  #taken = {};

  // It ends with the test.
  static async open(test) {
    const home = fs.mkdtempSync(path.join(os.tmpdir(), "warplight-editor-"));
    const env = { ...process.env, LC_ALL: "C.UTF-8", XDG_CONFIG_HOME: home, XDG_CACHE_HOME: home, XDG_DATA_HOME: home };
    const editor = new Editor(warplight, "--dap", "warplight", { env, cwd: home }, true);
    editor.home = home;
    editor.defaultTimeout = 60000;
    await editor.start();
    editor.status = new Promise((resolve) => editor._adapterProcess.on("exit", resolve));
    test.after(async () => {
      editor.outputStream.end();
      assert.equal(await editor.status, 0);
      fs.rmSync(home, { recursive: true });
    });
    await editor.initializeRequest();
    return editor;
  }

  dispatch(body) {
    const message = JSON.parse(body);
    this.events.push(message);
    super.dispatch(body);
    this.emit("message");
  }

  async ask(command, args) {
    return (await this.send(command, args)).body;
  }

  // The first of that name that has not been taken yet, even if it has come already.
  async take(event) {
    const index = this.#taken[event] ?? 0;
    this.#taken[event] = index + 1;
    const find = () => this.events.filter((each) => each.event === event)[index];
    while (!find()) await this.waitForEvent("message");
    return find().body;
  }

  printed(category) {
    const outputs = this.events.filter((each) => each.event === "output" && each.body.category === category);
    return outputs.map((each) => each.body.output).join("");
  }

  async breakAt(source, ...wanted) {
    const breakpoints = wanted.map(({ marker, ...rest }) => ({ line: lineOf(source, marker), ...rest }));
    return (await this.ask("setBreakpoints", { source: { path: data(source) }, breakpoints })).breakpoints;
  }

  async run(configuration, request = "launch") {
    await Promise.all([this.send(request, configuration), this.configurationDoneRequest()]);
  }

  // Waits for the next one.
  async stop() {
    const event = await this.take("stopped");
    const frames = await this.frames(event.threadId);
    return { ...event, frames, line: frames[0].line, frameId: frames[0].id };
  }

  async move(command, { threadId }, args = {}) {
    await this.send(command, { threadId, ...args });
    return this.stop();
  }

  async frames(threadId) {
    return (await this.ask("stackTrace", { threadId })).stackFrames;
  }

  async scope(frameId, name = "Locals") {
    return named((await this.ask("scopes", { frameId })).scopes, name);
  }

  async unfold({ variablesReference }) {
    return (await this.ask("variables", { variablesReference })).variables;
  }

  async locals(frameId) {
    return this.unfold(await this.scope(frameId));
  }

  async valueOf(expression, frameId) {
    return (await this.ask("evaluate", { expression, frameId, context: "watch" })).result;
  }
}

module.exports = { Editor, data, lineOf, named };
