/** A volume that holds one archive on its way to or from a host. Nothing is saved on our side. @module */

import { readableSize } from "../../../base/size.ts";
import type { ActionId } from "../../../base/names.ts";
import type { Args } from "../../../catalog/action.ts";
import type { WorkflowCall } from "../../../pipeline/workflow.ts";
import { tryRead } from "../../calls.ts";
import { architectureOf } from "../architecture.ts";
import { ENGINE } from "../../replies/environment.ts";
import type { Archive, Helper } from "./helper.ts";
import { helperName } from "./helper_name.ts";
import type { Leftover } from "./leftovers.ts";
import { type Listing, readListing } from "./listing.ts";
import { Piece } from "./piece.ts";

type Chunks = AsyncIterable<Uint8Array>;

/** Starts a download, and hands it to `use`. */
export type Download = (use: (chunks: Chunks) => Promise<Listing>) => Promise<Listing>;

const FILE = "archive.tar.gz";
/** Arcane prepares a snapshot's archive before it sends the first byte. */
const PREPARING_MS = 30 * 60_000;

export function download(call: WorkflowCall, action: ActionId, args: Args): Download {
  return async (use) => {
    let listing: Listing | undefined;
    const receive = async (chunks: Chunks): Promise<void> => void (listing = await use(chunks));
    await call.bare(action, args, { bytes: { receive }, timeoutMs: PREPARING_MS });
    return listing!;
  };
}

export class Scratch implements Archive {
  readonly file = FILE;

  private constructor(
    private readonly helper: Helper,
    readonly store: string,
    private readonly own: Leftover,
  ) {}

  static async make(helper: Helper): Promise<Scratch> {
    const volume = await helper.makeVolume();
    return new Scratch(helper, volume.name, volume);
  }

  /** Archives the volume as it is now. */
  async pack(volumeName: string): Promise<Download> {
    const { helper, store } = this;
    await helper.run("pack", [`${volumeName}:/data:ro`, `${store}:/store`], [`/store/${FILE}`]);
    return download(helper.call, "volume_file.download", { volumeName: store, path: `/${FILE}` });
  }

  /** Fills a new scratch volume from a download, and gives the listing of what went by. */
  async fill(subject: string, from: Download, piece = new Piece()): Promise<Listing> {
    const { helper, helper: { call, leftovers } } = this;
    // A piece's image has no program, so its container takes them from this volume.
    const mounts = [`${this.store}:/bin`];
    await helper.run("equip", mounts);
    const architecture = architectureOf(await tryRead(call, ENGINE)) ?? "amd64";
    let sent = 0;

    async function sendPiece(): Promise<void> {
      const [tag, size] = [`${helperName()}:piece`, piece.size];
      const bytes = { content: await piece.takeImage(tag, architecture) };
      const image = await leftovers.make(
        call,
        `image ${tag}`,
        ["image.delete", { imageId: tag, force: true }],
        () => call.bare("image.upload", { file: "piece.tar" }, { bytes }),
      );
      await helper.run("append", mounts, [String(size), `/bin/${FILE}`], { image: tag });
      await leftovers.remove(call, image);
      call.progress(`Copied ${readableSize(sent += size)} of ${subject}`);
    }

    async function* passing(chunks: Chunks): Chunks {
      for await (const chunk of chunks) {
        for (let rest = piece.add(chunk); rest.length; rest = piece.add(rest)) await sendPiece();
        yield chunk;
      }
    }

    const listing = await from((chunks) => readListing(passing(chunks)));
    await sendPiece();
    return listing;
  }

  remove(): Promise<void> {
    return this.helper.leftovers.remove(this.helper.call, this.own);
  }
}
