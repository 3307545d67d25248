/** A project's other files, through 2.0's routes and through the workspace that replaced them. @module */

import { posix } from "node:path";
import { download, fail, ok } from "./answers.ts";
import { type Call, type Handlers, isAtLeast } from "./call.ts";
import { namedProject } from "./projects.ts";
import type { Data, Files } from "./world.ts";

function filesOf(call: Call): Files {
  return call.engine.projectFiles[namedProject(call).id] ??= {};
}

/** The project's field that holds this file, if `project.update` writes it. */
function fieldOf(call: Call, path: string): string | undefined {
  if (path === ".env") return "envContent";
  return path === namedProject(call).composeFileName ? "composeContent" : undefined;
}

function inWorkspace(call: Call, given = ""): string {
  const path = posix.normalize(given);
  return fieldOf(call, path)
    ? fail(403, "project configuration is not part of the workspace")
    : path;
}

function textAt(call: Call, path: string): string {
  const field = fieldOf(call, path);
  return (field ? namedProject(call)[field] : filesOf(call)[path]) ??
    fail(404, "project file not found");
}

function workspace(call: Call): Response {
  const files = filesOf(call);
  const paths = new Set(Object.keys(files));
  for (const path of paths) if (path.includes("/")) paths.add(posix.dirname(path));
  const folder = posix.normalize(call.query.path || ".");
  const listed = [...paths].sort()
    .filter((path) => !isAtLeast(call, "3.0.0") || posix.dirname(path) === folder)
    .map((path) => ({
      relativePath: path,
      name: posix.basename(path),
      isDirectory: !(path in files),
      size: files[path]?.length ?? 0,
    }));
  return ok({ files: listed, fileTreeRevision: revisionOf(files), fileTreeTruncated: false });
}

/** Like Arcane's, it follows which files there are, and not what they hold. */
function revisionOf(files: Files): string {
  return new TextEncoder().encode(`/${Object.keys(files).sort()}`).toBase64();
}

function change(call: Call, step: Data): void {
  const { operation, newName, newParentPath = ".", uploadIndex } = step;
  const [files, path] = [filesOf(call), inWorkspace(call, step.relativePath)];
  if (operation === "create_folder") return;
  if (operation === "create_file" && path in files) {
    fail(400, `project workspace file already exists: ${path}`);
  }
  const inside = Object.keys(files).filter((one) => one === path || one.startsWith(`${path}/`));
  if (operation !== "create_file" && !inside.length) {
    fail(400, `project workspace file not found: ${path}`);
  }
  if (operation.endsWith("_file")) return void (files[path] = call.body.uploads[uploadIndex]);
  const target = operation === "rename"
    ? posix.join(posix.dirname(path), newName)
    : posix.join(newParentPath, posix.basename(path));
  for (const one of inside) {
    if (operation !== "delete") files[target + one.slice(path.length)] = files[one];
    delete files[one];
  }
}

export const projectFiles: Handlers = {
  "GET E/projects/{projectId}/files": (call) =>
    ok({ directoryFiles: Object.keys(filesOf(call)).map((relativePath) => ({ relativePath })) }),
  "GET E/projects/{projectId}/file": (call) => {
    const { relativePath = "" } = call.query;
    const content = textAt(call, posix.normalize(relativePath));
    return ok({ path: `${namedProject(call).path}/${relativePath}`, relativePath, content });
  },
  "PUT E/projects/{projectId}/includes": (call) => {
    const path = posix.normalize(call.body.relativePath);
    const field = fieldOf(call, path);
    if (field) namedProject(call)[field] = call.body.content;
    else filesOf(call)[path] = call.body.content;
    return ok({ name: namedProject(call).name });
  },
  "GET E/projects/{projectId}/workspace": workspace,
  "GET E/projects/{projectId}/workspace/file": (call) => {
    const relativePath = inWorkspace(call, call.query.relativePath);
    return ok({ relativePath, content: textAt(call, relativePath), editable: true });
  },
  "GET E/projects/{projectId}/workspace/file/download": (call) => {
    const path = inWorkspace(call, call.query.relativePath);
    return download(textAt(call, path), posix.basename(path));
  },
  "PUT E/projects/{projectId}/workspace": (call) => {
    const { fileTreeRevision, fileChanges } = call.body.manifest;
    if (fileTreeRevision !== revisionOf(filesOf(call))) {
      fail(409, "project workspace changed; refresh it and try again");
    }
    for (const step of fileChanges) change(call, step);
    return workspace(call);
  },
};
