/**
 * Reading a volume's files, through `browse` and through the `workspace` that replaced it.
 *
 * @module
 */

import { download, fail, ok } from "./answers.ts";
import { type Call, type Handlers, isAtLeast } from "./call.ts";
import { namedVolume } from "./volumes.ts";
import type { Data, Files } from "./world.ts";

const MIME_TYPE = "text/plain; charset=utf-8";

function filesOf(call: Call): Files {
  return namedVolume(call, 500, "Failed to browse volume").files;
}

function wantedPath({ query }: Call): string {
  return (query.relativePath ?? query.path ?? "").split("/").filter(Boolean).join("/");
}

function wantedText(call: Call): string {
  const [files, path] = [filesOf(call), wantedPath(call)];
  return Object.hasOwn(files, path) ? files[path] : fail(404, `no such file: /${path}`);
}

/** Every file, and every folder above one. */
function tree(files: Files): Data[] {
  const paths = Object.keys(files).flatMap((path) =>
    path.split("/").map((_, depth, parts) => parts.slice(0, depth + 1).join("/"))
  );
  return [...new Set(paths)].map((path) => ({
    name: path.split("/").at(-1),
    path: `/${path}`,
    isDirectory: !Object.hasOwn(files, path),
    size: files[path]?.length ?? 4096,
    isSymlink: false,
  }));
}

function isIn(call: Call): (entry: Data) => boolean {
  const folder = wantedPath(call) && `/${wantedPath(call)}`;
  return ({ name, path }) => path === `${folder}/${name}`;
}

function downloadFile(call: Call): Response {
  return download(wantedText(call), wantedPath(call).split("/").at(-1)!);
}

export const volumeFiles: Handlers = {
  "GET E/volumes/{volumeName}/browse": (call) => ok(tree(filesOf(call)).filter(isIn(call))),
  "GET E/volumes/{volumeName}/browse/content": (call) =>
    ok({ content: new TextEncoder().encode(wantedText(call)).toBase64(), mimeType: MIME_TYPE }),
  "GET E/volumes/{volumeName}/browse/download": downloadFile,
  "GET E/volumes/{volumeName}/workspace": (call) => {
    const files = tree(filesOf(call)).map((it) => ({ ...it, relativePath: it.path.slice(1) }));
    const listed = isAtLeast(call, "3.0.0") ? files.filter(isIn(call)) : files;
    return ok({ files: listed, fileTreeRevision: "1", fileTreeTruncated: false });
  },
  "GET E/volumes/{volumeName}/workspace/file": (call) =>
    ok({ relativePath: wantedPath(call), content: wantedText(call), mimeType: MIME_TYPE }),
  "GET E/volumes/{volumeName}/workspace/file/download": downloadFile,
};
