/** The one folder that uploads read and downloads write. Neither `..` nor a link leads out of it. */

import { rmSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { Failure } from "../../base/failure.ts";

export interface LocalFile extends Disposable {
  name: string;
  size: number;
  /** From the first byte each time, in pieces of `size` bytes. */
  chunks(size: number): AsyncGenerator<Uint8Array<ArrayBuffer>>;
}

export function openLocalFile(folder: string | undefined, name: string): Promise<LocalFile> {
  return explained(name, async () => {
    const path = await pathInside(folder, name, (path) => path);
    const { isFile, size } = await Deno.stat(path);
    if (!isFile) throw badFile(name, "is not a regular file");
    const file = await Deno.open(path);
    return {
      name: basename(path),
      size,
      async *chunks(chunkSize) {
        await file.seek(0, Deno.SeekMode.Start);
        for (let left = size; left > 0; left -= chunkSize) {
          const chunk = new Uint8Array(Math.min(left, chunkSize));
          for (let filled = 0; filled < chunk.length;) {
            const count = await file.read(chunk.subarray(filled));
            if (count === null) throw badFile(name, "shrank while it was being sent");
            filled += count;
          }
          yield chunk;
        }
      },
      [Symbol.dispose]: () => file.close(),
    };
  });
}

/** The path for a new file, checked before anything is fetched. */
export function vacantPath(folder: string | undefined, name: string): Promise<string> {
  return explained(name, async () => {
    const path = await pathInside(folder, name, dirname);
    const existing = await Deno.lstat(path).catch((error) => {
      if (!(error instanceof Deno.errors.NotFound)) throw error;
    });
    if (existing) throw new Deno.errors.AlreadyExists();
    return path;
  });
}

/** The file gets its name only once it is whole. Gives its size. */
export function saveFile(path: string, content: AsyncIterable<Uint8Array>): Promise<number> {
  return explained(basename(path), async () => {
    const partial = join(dirname(path), `.${crypto.randomUUID()}.part`);
    const creation = { write: true, createNew: true, mode: 0o600 };
    try {
      await writeAll(await Deno.open(partial, creation), content);
      // A rename would replace a file that appeared meanwhile, so the name is claimed first.
      (await Deno.open(path, creation)).close();
      await Deno.rename(partial, path);
      return (await Deno.stat(path)).size;
    } finally {
      // At once, since a server that is stopping does not wait.
      rmSync(partial, { force: true });
    }
  });
}

/** Blocks on purpose: Deno's `node:tls` can't be paused, and would fill memory ahead of the disk. */
async function writeAll(opened: Deno.FsFile, content: AsyncIterable<Uint8Array>): Promise<void> {
  using file = opened;
  for await (const chunk of content) {
    for (let done = 0; done < chunk.length;) done += file.writeSync(chunk.subarray(done));
  }
}

/** `existingPart` picks what must exist already: the file, or its parent. */
async function pathInside(
  folder: string | undefined,
  name: string,
  existingPart: (path: string) => string,
): Promise<string> {
  if (!folder) {
    throw new Failure(
      "not_configured",
      "No folder for files is configured. Set ARCANE_MCP_FILES_DIR to the folder that uploads " +
        "may read and downloads may write, then restart this server.",
    );
  }
  const path = resolve(folder, name);
  const outside = badFile(name, "is not inside the files folder");
  if (!contains(folder, dirname(path))) throw outside;
  await Deno.mkdir(folder, { recursive: true, mode: 0o700 });
  if (!contains(await Deno.realPath(folder), await Deno.realPath(existingPart(path)))) {
    throw outside;
  }
  return path;
}

function contains(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

async function explained<T>(name: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Failure || !(error instanceof Error)) throw error;
    if (error instanceof Deno.errors.NotFound) throw badFile(name, "or its folder does not exist");
    if (error instanceof Deno.errors.AlreadyExists) {
      throw new Failure(
        "file_exists",
        `${
          JSON.stringify(name)
        } exists, and a download never overwrites. Give another name as file.`,
      );
    }
    // The rest of the system's message is this machine's path.
    throw badFile(name, `can't be used (${error.message.split(/:| \(os| to "/)[0]})`);
  }
}

function badFile(name: string, problem: string): Failure {
  return new Failure(
    "bad_file",
    `The file ${JSON.stringify(name)} ${problem}. Name files relative to ARCANE_MCP_FILES_DIR ` +
      "or, over HTTP, to your key's subfolder of it.",
  );
}
