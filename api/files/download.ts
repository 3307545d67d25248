/** Saves a file from Arcane, or returns it when it is a little text. */

import { readUpTo } from "../http/body.ts";
import { readEnvelope } from "../replies/envelope.ts";
import type { Answer, Exchange, Outgoing } from "../http/exchange.ts";
import { Failure } from "../../base/failure.ts";
import { abortable, Alarm } from "../../base/waiting.ts";
import type { Bytes } from "./bytes.ts";
import { saveFile, vacantPath } from "./files_folder.ts";
import type { ApiRequest, Reply } from "../request.ts";

const MAX_TEXT_KIB = 256;
const STALL_SECONDS = 60;

export async function download(
  exchange: Exchange & Bytes,
  request: ApiRequest & Outgoing,
  filesDir?: string,
): Promise<Reply> {
  const { receive } = exchange;
  if (receive) {
    // The receiver may pause for as long as it needs, so the clock does not run on the body.
    await exchange.fetch(
      { ...request, pace: "stream" },
      async (answer) => receive(unlessStalled((await checked(request, answer)).body)),
    );
    return { data: {} };
  }
  const transfer = { ...request, pace: "transfer" } as const;
  const { saveAs } = request;
  if (!saveAs) {
    return await exchange.fetch(
      transfer,
      async (answer) => readText(request, await checked(request, answer), filesDir),
    );
  }
  const path = await vacantPath(filesDir, saveAs);
  const bytes = await exchange.fetch(
    transfer,
    async (answer) => saveFile(path, (await checked(request, answer)).body),
  );
  return { data: { file: saveAs, bytes } };
}

/** Times only the waits for Arcane. */
async function* unlessStalled(body: Answer["body"]): AsyncGenerator<Uint8Array> {
  const chunks = body[Symbol.asyncIterator]();
  const stall = new AbortController();
  const giveUp = (): void =>
    stall.abort(new Failure("incomplete_reply", `The download stalled for ${STALL_SECONDS} s.`));
  using clock = new Alarm();
  while (true) {
    clock.set(STALL_SECONDS * 1000, giveUp);
    const { done, value } = await abortable(chunks.next(), stall.signal);
    clock.clear();
    if (done) return;
    yield value;
  }
}

/** JSON that is not sent as a file may be an error, or a proxy's answer. Throws if it is. */
async function checked(request: Outgoing, answer: Answer): Promise<Answer> {
  if (!answer.type.includes("json") || answer.headers.has("content-disposition")) return answer;
  const [inspected, body] = ReadableStream.from(answer.body).tee();
  await readEnvelope(request, { ...answer, body: inspected });
  return { ...answer, body };
}

async function readText(request: ApiRequest, answer: Answer, filesDir?: string): Promise<Reply> {
  const { text, whole } = await readUpTo(answer.body, MAX_TEXT_KIB * 1024);
  if (whole && !text.includes("\0") && !text.includes("\uFFFD")) {
    return { data: { name: nameOf(request, answer), content: text } };
  }
  throw new Failure(
    "file_needed",
    `This file is ${whole ? "not text" : `over ${MAX_TEXT_KIB} KiB`}, so it can only be saved. ` +
      (filesDir
        ? "Give file, a name for it in the files folder (ARCANE_MCP_FILES_DIR)."
        : "Set ARCANE_MCP_FILES_DIR to a folder, restart this server, and give file, a name for it."),
  );
}

function nameOf({ path, query }: ApiRequest, { headers }: Answer): string {
  const named = /filename="?([^";]+)/.exec(headers.get("content-disposition") ?? "")?.[1];
  const asked = query.find(([name]) => /path$/i.test(name))?.[1];
  return (asked ?? named ?? path).split("/").at(-1)!;
}
