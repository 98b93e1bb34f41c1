// Finds the collolint program.

import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";

const IS_WINDOWS = process.platform === "win32";

/** Tries the setting alone if there is one; otherwise the workspace's environments, then PATH. */
export function findProgram(): string | undefined {
  // An untrusted workspace chooses nothing. VS Code already hides its value of the setting.
  const folders = vscode.workspace.isTrusted
    ? (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath)
    : [];
  const setting = vscode.workspace.getConfiguration("collolint").get<string>("path");
  const candidates = setting
    ? named(setting.replace(/^~(?=[\\/])/, os.homedir), folders[0])
    : [...inEnvironments(folders), ...onPath("collolint")];
  return candidates.flatMap((file) => (IS_WINDOWS ? [`${file}.exe`, file] : [file])).find(isProgram);
}

function named(setting: string, folder: string | undefined): string[] {
  if (path.isAbsolute(setting)) return [setting];
  if (path.basename(setting) === setting) return onPath(setting);
  return folder ? [path.join(folder, setting)] : [];
}

function inEnvironments(folders: string[]): string[] {
  const programs = IS_WINDOWS ? "Scripts" : "bin";
  return folders.flatMap((folder) =>
    [".venv", "venv"].map((environment) => path.join(folder, environment, programs, "collolint")),
  );
}

function onPath(name: string): string[] {
  // A relative entry, such as ".", could lead into the workspace.
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter(path.isAbsolute);
  return folders.map((folder) => path.join(folder, name));
}

function isProgram(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}
