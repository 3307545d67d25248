/** Sends a request whose body is multipart, or is a file that goes ahead in chunks. */

import { basename } from "node:path";
import { fetchEnvelope } from "../replies/envelope.ts";
import { type Exchange, get, jsonPayload, type Outgoing, type Payload } from "../http/exchange.ts";
import { Failure } from "../../base/failure.ts";
import type { Bytes } from "./bytes.ts";
import { type LocalFile, openLocalFile } from "./files_folder.ts";
import { fieldsOf, numberOf } from "../../base/json.ts";
import type { ApiRequest, Body, Reply } from "../request.ts";
import { runWork } from "../replies/work.ts";

const PIECE_BYTES = 64 * 1024;
/** Arcane allows 1 to 50 MiB. Each chunk must cross a slow link within the time-out. */
const CHUNK_BYTES = 4 * 1024 * 1024;
const CLEAN_UP_TIMEOUT_MS = 3000;

type Multipart = Extract<Body, { kind: "multipart" }>;
type Chunked = Extract<Body, { kind: "chunked" }>;

export async function sendMultipart(
  exchange: Exchange & Bytes,
  request: ApiRequest,
  body: Multipart,
  filesDir?: string,
): Promise<Reply> {
  using local = body.file && body.file.text === undefined
    ? await open(exchange, body.file.name, filesDir)
    : undefined;
  const parts = { ...body.parts };
  if (body.withRevision) {
    const { data } = await fetchEnvelope(exchange, get(request.path, request.environment));
    const { fileTreeRevision } = fieldsOf(data);
    parts.manifest = { ...fieldsOf(parts.manifest), fileTreeRevision };
  }
  const payload = () => multipart({ ...body, parts }, local);
  return await runWork(exchange, { ...request, payload });
}

async function open({ content }: Bytes, name: string, filesDir?: string): Promise<LocalFile> {
  if (!content) return await openLocalFile(filesDir, name);
  return {
    name,
    size: content.length,
    async *chunks(size) {
      for (let at = 0; at < content.length; at += size) yield content.subarray(at, at + size);
    },
    [Symbol.dispose]() {},
  };
}

/** `FormData` would hold three copies of the file in memory. */
function multipart({ parts, file }: Multipart, local?: LocalFile): Payload {
  const boundary = crypto.randomUUID();
  const bytes = (text: string) => new TextEncoder().encode(text);
  const head = (name: string, rest = "") =>
    `--${boundary}\r\nContent-Disposition: form-data; name="${name}"${rest}\r\n\r\n`;
  async function* content(): AsyncGenerator<Uint8Array> {
    for (const [name, value] of Object.entries(parts)) {
      yield bytes(`${head(name)}${JSON.stringify(value)}\r\n`);
    }
    if (file) {
      const name = basename(file.name).replace(/["\\\r\n]/g, encodeURIComponent);
      yield bytes(
        head(file.part, `; filename="${name}"\r\nContent-Type: application/octet-stream`),
      );
      if (local) yield* local.chunks(PIECE_BYTES);
      yield bytes(`${file.text ?? ""}\r\n`);
    }
    yield bytes(`--${boundary}--\r\n`);
  }
  return { type: `multipart/form-data; boundary=${boundary}`, content: content() };
}

export async function sendChunked(
  exchange: Exchange & Bytes,
  request: ApiRequest,
  body: Chunked,
  filesDir?: string,
): Promise<Reply> {
  using file = await open(exchange, body.file, filesDir);
  if (file.size === 0) {
    throw new Failure("bad_file", `${JSON.stringify(body.file)} is empty, which Arcane refuses.`);
  }
  const environment = request.environment ?? exchange.localEnvironment();
  // Until the last request takes the session, nothing that the user has is changed.
  const step = (method: string, below: string, payload?: () => Payload): Outgoing => {
    const path = `${environment.path}/uploads/${body.uploadKind}${below}`;
    return { method, path, payload, environment, mutates: false };
  };
  const wish = { filename: file.name, size: file.size, chunkSize: CHUNK_BYTES };
  const session = fieldsOf(
    (await fetchEnvelope(exchange, step("POST", "", jsonPayload(wish)))).data,
  );
  const id = encodeURIComponent(String(session.id));
  try {
    let index = 0;
    for await (const content of file.chunks(numberOf(session.chunkSize) || CHUNK_BYTES)) {
      const payload = () => ({ type: "application/octet-stream", content });
      await fetchEnvelope(exchange, step("PUT", `/${id}/chunks/${index++}`, payload));
    }
  } catch (error) {
    await discard(exchange, step("DELETE", `/${id}`));
    throw error;
  }
  const payload = jsonPayload({ ...body.value, uploadId: session.id });
  return await runWork(exchange, { ...request, payload }).catch(async (error) => {
    // After a lost answer, Arcane may still be reading the session.
    if (error instanceof Failure && error.status) await discard(exchange, step("DELETE", `/${id}`));
    throw error;
  });
}

/** Runs even for a cancelled call. If it fails, the session expires by itself. */
async function discard(exchange: Exchange, request: Outgoing): Promise<void> {
  const afterwards = exchange.under(AbortSignal.timeout(CLEAN_UP_TIMEOUT_MS));
  await fetchEnvelope(afterwards, request).catch(() => {});
}
