/** How a workflow moves a file's bytes without the files folder, as from one host to another. */
export interface Bytes {
  /** Is handed a download as it arrives. The rest is dropped when it returns. */
  receive?: (chunks: AsyncIterable<Uint8Array>) => Promise<void>;
  /** Is uploaded under the name that `file` gives. */
  content?: Uint8Array<ArrayBuffer>;
}
