import type { Registry } from "../../pipeline/workflow.ts";

export const history: Registry = {
  "project.clear_history": async () => (await import("./list.ts")).clearHistory,
  "project.history": async () => (await import("./list.ts")).listHistory,
  "project.undo": async () => (await import("./undo.ts")).undoChange,
  "project_file.change": async () => (await import("./file_actions.ts")).changeFile,
  "project_file.download": async () => (await import("./file_actions.ts")).readFile,
  "project_file.get": async () => (await import("./file_actions.ts")).readFile,
  "project_file.list": async () => (await import("./file_actions.ts")).listFiles,
  "project_file.update": async () => (await import("./file_actions.ts")).updateFile,
};
