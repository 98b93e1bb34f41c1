// Asks for a word, and shows its dictionary entry beside the text.

import * as vscode from "vscode";
import { ExecuteCommandRequest, type LanguageClient } from "vscode-languageclient/node";

export const ENTRY_SCHEME = "collolint-entry";

/** An entry's address carries its text, so nothing has to be remembered. */
export const entries: vscode.TextDocumentContentProvider = {
  provideTextDocumentContent: (uri) => uri.query,
};

export async function lookUpWord(client: LanguageClient): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  const range = editor?.selection.isEmpty
    ? editor.document.getWordRangeAtPosition(editor.selection.active)
    : editor?.selection;
  const word = await vscode.window.showInputBox({
    prompt: "Show the words that go with this one",
    value: range && editor?.document.getText(range),
  });
  if (!word) return;
  const entry: string | null = await client.sendRequest(ExecuteCommandRequest.type, {
    command: "collolint.lookup",
    arguments: [{ word, uri: editor?.document.uri.toString() }],
  });
  if (!entry) {
    void vscode.window.showInformationMessage("collolint knows no collocates of that word.");
    return;
  }
  const path = `/${word.replace(/[\\/]/g, " ")}.md`;
  const uri = vscode.Uri.from({ scheme: ENTRY_SCHEME, path, query: entry });
  await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.Beside });
}
