import type { Helper } from "../backup/archive/helper.ts";
import { differences, type Listing, readListing, requireSame } from "../backup/archive/listing.ts";
import { Piece } from "../backup/archive/piece.ts";
import { Scratch } from "../backup/archive/scratch.ts";

/** Copies volumes from one host to the other, and checks each by reading it back. */
export class Carrier {
  readonly warnings: string[] = [];
  readonly #piece = new Piece();

  constructor(private readonly from: Helper, private readonly to: Helper) {}

  async carry(subject: string, source: string, destination: string): Promise<Listing> {
    const { from, to } = this;
    from.call.progress(`Packing ${subject}`);
    const packed = await Scratch.make(from);
    const download = await packed.pack(source);
    const arrived = await Scratch.make(to);
    const listing = await arrived.fill(subject, download, this.#piece);
    await packed.remove();
    from.call.progress(`Unpacking ${subject}`);
    await to.unpack("unpack", arrived, destination, listing);
    from.call.progress(`Checking ${subject}`);
    const found = await (await arrived.pack(destination))(readListing);
    await arrived.remove();
    const faults = differences(listing, found).filter(({ what }) => what !== "extra");
    this.warnings.push(...requireSame(`The copy of ${subject}`, faults));
    return listing;
  }
}
