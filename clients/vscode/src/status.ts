// The item in the status bar.

import * as vscode from "vscode";

const LOOKS = {
  starting: { icon: "sync~spin", command: "collolint.showLog", advice: "is starting" },
  running: { icon: "check", command: "collolint.lookUpWord", advice: "is running: click to look up a word" },
  stopped: { icon: "warning", command: "collolint.restart", advice: "is not running: click to start it" },
};

export class Status implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right);

  show(state: keyof typeof LOOKS): void {
    const { icon, command, advice } = LOOKS[state];
    this.item.name = "collolint";
    this.item.text = `$(${icon}) collolint`;
    this.item.tooltip = `collolint ${advice}`;
    this.item.command = command;
    this.item.show();
  }

  dispose(): void {
    this.item.dispose();
  }
}
