import { join } from "node:path";

export interface Folder extends Disposable {
  path: string;
  /** Gives the file's full path. */
  write(name: string, content: string | Uint8Array): string;
}

export function tempFolder(): Folder {
  const path = Deno.realPathSync(Deno.makeTempDirSync());
  return {
    path,
    write(name, content) {
      const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
      Deno.writeFileSync(join(path, name), bytes);
      return join(path, name);
    },
    [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }),
  };
}
