// Starts "warplight --dap", and adds what the Debug Adapter Protocol has no place for.
"use strict";

const childProcess = require("node:child_process");
const fs = require("node:fs/promises");
const path = require("node:path");
const vscode = require("vscode");

const type = "warplight";
const { t } = vscode.l10n;

function program() {
  return vscode.workspace.getConfiguration(type).get("path");
}

function locationOf(place) {
  const line = Math.max(place.line - 1, 0);
  return new vscode.Location(vscode.Uri.file(place.file), new vscode.Range(line, 0, line, Number.MAX_SAFE_INTEGER));
}

function showFindings(diagnostics, { findings, notes }) {
  const entries = [];
  const add = (finding, severity) => {
    const places = [finding, finding.other].filter((place) => place?.file);
    for (const place of places) {
      const { uri, range } = locationOf(place);
      const diagnostic = new vscode.Diagnostic(range, finding.message, severity);
      diagnostic.source = "Warplight";
      diagnostic.code = finding.kind;
      diagnostic.relatedInformation = places
        .filter((other) => other !== place)
        .map((other) => new vscode.DiagnosticRelatedInformation(locationOf(other), t("The other access")));
      entries.push([uri, [diagnostic]]);
    }
  };
  findings.forEach((finding) => add(finding, vscode.DiagnosticSeverity.Error));
  notes.forEach((note) => add(note, vscode.DiagnosticSeverity.Warning));
  diagnostics.clear();
  diagnostics.set(entries);
}

function showFocus(item, event) {
  if (!event.focus) {
    item.hide();
    return;
  }
  item.text = t("GPU block ({0}), thread ({1})", event.focus.block.join(), event.focus.thread.join());
  item.show();
}

async function moveFocus() {
  const session = vscode.debug.activeDebugSession;
  const form = /^\s*(?:block\s*([\d,() ]+?))?[\s,]*(?:thread\s*([\d,() ]+?))?\s*$/;
  const text = await vscode.window.showInputBox({
    prompt: t("Which GPU thread is to have the focus?"),
    placeHolder: "block 3,1 thread 17",
    validateInput: (typed) => (form.test(typed) ? undefined : t("Give a block, a thread, or both.")),
  });
  if (!text || !session) return;
  const [, block, thread] = form.exec(text);
  await session.customRequest("warplight/focus", { block, thread });
}

// The adapter prints the chain, and each of its lines links to the source.
async function askWhy() {
  const session = vscode.debug.activeDebugSession;
  if (!session) return;
  const progress = { location: vscode.ProgressLocation.Window, title: t("Following the value back") };
  const answer = await vscode.window.withProgress(progress, () => session.customRequest("warplight/why"));
  await vscode.commands.executeCommand("workbench.panel.repl.view.focus");
  vscode.debug.activeDebugConsole.appendLine(answer.result);
}

// No session exists yet, so this puts one request to an adapter of its own.
function listProcesses() {
  return new Promise((resolve, reject) => {
    const request = JSON.stringify({ seq: 1, type: "request", command: "warplight/processes" });
    const adapter = childProcess.execFile(program(), ["--dap"], { maxBuffer: Infinity }, (error, output) => {
      if (error) reject(error);
      else resolve(JSON.parse(output.slice(output.indexOf("{"))).body.processes);
    });
    adapter.stdin.write(`Content-Length: ${request.length}\r\n\r\n${request}`);
    adapter.stdout.once("data", () => adapter.stdin.end());
  });
}

async function pickProcess() {
  const items = (await listProcesses()).map(({ pid, command, usesCuda }) => ({
    label: command,
    description: usesCuda ? `${pid} · CUDA` : `${pid}`,
    pid,
  }));
  const chosen = await vscode.window.showQuickPick(items, {
    placeHolder: t("The process to attach to"),
    matchOnDescription: true,
  });
  return chosen?.pid.toString();
}

async function chooseEntry(folder) {
  const entries = vscode.workspace
    .getConfiguration("launch", folder.uri)
    .get("configurations", [])
    .filter((entry) => [type, "cuda-gdb", "cppdbg"].includes(entry.type) && entry.request === "launch");
  if (entries.length === 0) throw new Error(t("The launch.json of {0} has no program for Warplight.", folder.name));
  const items = entries.map((entry) => ({ label: entry.name, entry }));
  return items.length === 1 ? entries[0] : (await vscode.window.showQuickPick(items))?.entry;
}

function breakpointOptions() {
  return vscode.debug.breakpoints
    .filter((each) => each.enabled && !each.logMessage)
    .map((each) => {
      const place = each.functionName ?? `${each.location.uri.fsPath}:${each.location.range.start.line + 1}`;
      return each.condition ? `--break=${place} if ${each.condition}` : `--break=${place}`;
    });
}

// The window takes the first entry of a launch.json, so it is given a file that has only the chosen one.
async function launchOptions(entry, storage) {
  const file = path.join(storage.fsPath, "launch.json");
  await fs.mkdir(storage.fsPath, { recursive: true });
  await fs.writeFile(file, JSON.stringify({ configurations: [entry] }));
  return ["--project", file, ...breakpointOptions()];
}

function dumpOptions(entry, root) {
  const dumps = [entry.coreDumpPath ?? []].flat().filter(Boolean);
  if (dumps.length === 0) return undefined;
  const resolved = (file) => path.resolve(root, entry.cwd, file);
  const options = dumps.map((dump) => `--core=${resolved(dump)}`);
  return entry.program ? [...options, "--", resolved(entry.program)] : options;
}

async function openWindow(storage) {
  const folders = vscode.workspace.workspaceFolders ?? [];
  const folder = folders.length === 1 ? folders[0] : await vscode.window.showWorkspaceFolderPick();
  const chosen = folder && (await chooseEntry(folder));
  if (!chosen) return;
  const root = folder.uri.fsPath;
  const filled = (_, value) => (typeof value === "string" ? value.split("${workspaceFolder}").join(root) : value);
  const entry = JSON.parse(JSON.stringify({ cwd: root, ...chosen }, filled));
  const options = dumpOptions(entry, root) ?? (await launchOptions(entry, storage));
  childProcess.execFile(program(), options, { cwd: root, maxBuffer: Infinity }, (error, _, complaint) => {
    if (error?.code === "ENOENT") {
      vscode.window.showErrorMessage(t("{0} was not found. Give its path in the setting warplight.path.", program()));
    } else if (error) {
      vscode.window.showErrorMessage(complaint || error.message);
    }
  });
}

exports.activate = (context) => {
  const diagnostics = vscode.languages.createDiagnosticCollection(type);
  const focusItem = vscode.window.createStatusBarItem(vscode.StatusBarAlignment.Left);
  focusItem.command = "warplight.focus";
  focusItem.tooltip = t("Choose another GPU thread");
  const tracker = {
    onWillStartSession: () => diagnostics.clear(),
    onWillStopSession: () => focusItem.hide(),
    onDidSendMessage: ({ event, body }) => {
      if (event === "warplight/findings") showFindings(diagnostics, body);
      if (event === "stopped") showFocus(focusItem, body);
    },
  };
  context.subscriptions.push(
    diagnostics,
    focusItem,
    vscode.debug.registerDebugAdapterDescriptorFactory(type, {
      createDebugAdapterDescriptor: (session) =>
        new vscode.DebugAdapterExecutable(program(), ["--dap"], { cwd: session.workspaceFolder?.uri.fsPath }),
    }),
    vscode.debug.registerDebugAdapterTrackerFactory(type, { createDebugAdapterTracker: () => tracker }),
    vscode.commands.registerCommand("warplight.focus", moveFocus),
    vscode.commands.registerCommand("warplight.why", askWhy),
    vscode.commands.registerCommand("warplight.pickProcess", pickProcess),
    vscode.commands.registerCommand("warplight.open", () => openWindow(context.storageUri)),
  );
};
