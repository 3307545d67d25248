/**
 * A piece of a file, wrapped as a Docker image that holds it as `/piece`. An image is the one kind
 * of binary file that every version of Arcane takes in without harm.
 *
 * @module
 */

import { createHash } from "node:crypto";
import { createTarPacker, packTar } from "modern-tar";

/** Arcane's manager holds a whole request in memory, and takes images of 500 MB by default. */
const PIECE_BYTES = 32 * 1024 * 1024;
const BLOCK = 512;
/** The piece follows two headers: the layer's in the image, and its own in the layer. */
const START = 2 * BLOCK;
const ROOM_FOR_THE_END = 16 * BLOCK;

/** One buffer serves every piece, so memory does not grow with the file. */
export class Piece {
  readonly #buffer: Uint8Array<ArrayBuffer>;
  size = 0;

  constructor(readonly capacity = PIECE_BYTES) {
    this.#buffer = new Uint8Array(START + capacity + ROOM_FOR_THE_END);
  }

  /** Gives what did not fit. */
  add(chunk: Uint8Array): Uint8Array {
    const taken = chunk.subarray(0, this.capacity - this.size);
    this.#buffer.set(taken, START + this.size);
    this.size += taken.length;
    return chunk.subarray(taken.length);
  }

  /** What `docker load` takes. It holds until the next `add`, which begins a new piece. */
  async takeImage(tag: string, architecture: string): Promise<Uint8Array<ArrayBuffer>> {
    const buffer = this.#buffer;
    const layerEnd = START + Math.ceil(this.size / BLOCK) * BLOCK + 2 * BLOCK;
    buffer.fill(0, START + this.size, layerEnd);
    buffer.set(await headerOf("piece", this.size), BLOCK);
    buffer.set(await headerOf("layer.tar", layerEnd - BLOCK));
    const layer = createHash("sha256").update(buffer.subarray(BLOCK, layerEnd)).digest("hex");
    const rootfs = { type: "layers", diff_ids: [`sha256:${layer}`] };
    const end = await packTar([
      jsonEntry("config.json", { architecture, os: "linux", config: {}, rootfs }),
      jsonEntry("manifest.json", [{
        Config: "config.json",
        RepoTags: [tag],
        Layers: ["layer.tar"],
      }]),
    ]);
    buffer.set(end, layerEnd);
    this.size = 0;
    return buffer.subarray(0, layerEnd + end.length);
  }
}

function jsonEntry(name: string, value: unknown): Parameters<typeof packTar>[0][number] {
  const body = new TextEncoder().encode(JSON.stringify(value));
  return { header: { name, size: body.length }, body };
}

async function headerOf(name: string, size: number): Promise<Uint8Array> {
  const { readable, controller } = createTarPacker();
  controller.add({ name, size });
  return (await readable.getReader().read()).value!;
}
