// Starts and stops the language server, which does all the checking.

import * as os from "node:os";
import * as vscode from "vscode";
import { LanguageClient, State } from "vscode-languageclient/node";

import { ENTRY_SCHEME, entries, lookUpWord } from "./lookup";
import { findProgram } from "./program";
import { Status } from "./status";

const SCHEMES = ["file", "untitled", "vscode-notebook-cell"];
const STATES = {
  [State.Starting]: "starting",
  [State.Running]: "running",
  [State.Stopped]: "stopped",
  [State.StartFailed]: "stopped",
} as const;

let client: LanguageClient | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("collolint", { log: true });
  const status = new Status();
  let queue = Promise.resolve();
  // One at a time, or two quick restarts would leave two servers.
  const restart = () =>
    (queue = queue
      .then(deactivate)
      .then(() => start(log, status))
      .catch((error) => log.error(error)));

  context.subscriptions.push(
    log,
    status,
    vscode.commands.registerCommand("collolint.restart", restart),
    vscode.commands.registerCommand("collolint.showLog", () => log.show()),
    vscode.commands.registerCommand("collolint.lookUpWord", async () => {
      if (!client?.isRunning()) await restart();
      if (client?.isRunning()) await lookUpWord(client);
    }),
    vscode.workspace.registerTextDocumentContentProvider(ENTRY_SCHEME, entries),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      const keys = ["collolint.path", "collolint.languages"];
      if (keys.some((key) => change.affectsConfiguration(key))) void restart();
    }),
  );
  void restart();
}

export async function deactivate(): Promise<void> {
  const last = client;
  client = undefined;
  // This fails for a server that has hung or never started, which must not prevent a restart.
  await last?.dispose().catch(() => undefined);
}

async function start(log: vscode.LogOutputChannel, status: Status): Promise<void> {
  const command = findProgram();
  if (!command) {
    status.show("stopped");
    void explainInstall();
    return;
  }
  log.info(`Starting ${command}`);
  const settings = () => vscode.workspace.getConfiguration("collolint");
  const languages = settings().get<string[]>("languages") ?? [];
  client = new LanguageClient(
    "collolint",
    "collolint",
    // Not in the workspace, where a launcher such as pyenv's would let its files choose the program.
    { command, args: ["serve"], options: { cwd: os.homedir() } },
    {
      documentSelector: SCHEMES.flatMap((scheme) => languages.map((language) => ({ scheme, language }))),
      initializationOptions: settings,
      synchronize: { configurationSection: "collolint" },
      outputChannel: log,
    },
  );
  client.onDidChangeState(({ newState }) => status.show(STATES[newState]));
  await client.start();
}

async function explainInstall(): Promise<void> {
  const restricted = vscode.workspace.isTrusted
    ? ""
    : " In Restricted Mode, a program that the workspace provides is not used.";
  const choice = await vscode.window.showWarningMessage(
    'The collolint program was not found. To install it, run "pip install ." in a copy of ' +
      `collolint's source; then put it on PATH or set collolint.path.${restricted}`,
    "Open Settings",
    "Try Again",
  );
  if (choice === "Open Settings") {
    await vscode.commands.executeCommand("workbench.action.openSettings", "collolint.path");
  } else if (choice === "Try Again") {
    await vscode.commands.executeCommand("collolint.restart");
  }
}
