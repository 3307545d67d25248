import type { Registry, Workflow } from "../../pipeline/workflow.ts";

const readFile = async (): Promise<Workflow> => (await import("./file_read.ts")).readFile;
const searchAsShown = async (): Promise<Workflow> => (await import("./search.ts")).searchAsShown;

export const secrets: Registry = {
  "activity.list": searchAsShown,
  "build.list": searchAsShown,
  "build_file.get": readFile,
  "event.list": searchAsShown,
  "event.list_for_environment": searchAsShown,
  "git_repository.list": searchAsShown,
  "volume_file.get": readFile,
};
