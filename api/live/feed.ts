/** Listens to a live feed, of JSON lines or Server-Sent Events, for a bounded time and size. */

import { MIB, readLines } from "../http/body.ts";
import { readEnvelope } from "../replies/envelope.ts";
import type { Answer, Exchange } from "../http/exchange.ts";
import { Failure } from "../../base/failure.ts";
import { fieldsOf, parseJson } from "../../base/json.ts";
import { eventText, isStream } from "../replies/progress.ts";
import type { ApiRequest, Reply } from "../request.ts";
import { Alarm } from "../../base/waiting.ts";

const DEFAULT_SECONDS = 5;
const MAX_EVENTS = 500;
const MAX_CHARS = 4 * MIB;

export function readFeed(exchange: Exchange, request: ApiRequest): Promise<Reply> {
  const seconds = request.live?.followSeconds || DEFAULT_SECONDS;
  return exchange.fetch({ ...request, pace: "stream" }, async (answer) => {
    if (!isStream(answer)) return { data: (await readEnvelope(request, answer)).data };
    const events: unknown[] = [];
    using alarm = new Alarm();
    const timeUp = new Promise<void>((ring) => alarm.set(seconds * 1000, ring));
    const cut = await Promise.race([collect(answer, events), timeUp]);
    exchange.signal.throwIfAborted();
    const warning = cut ?? (events.length === 0 ? `Nothing happened within ${seconds}s.` : "");
    return { data: events, warnings: warning ? [warning] : [] };
  });
}

/** Fills `events`, and says why it stopped before its time. */
async function collect({ body }: Answer, events: unknown[]): Promise<string> {
  let chars = 0;
  try {
    for await (const lines of readLines(body, MAX_CHARS + 1)) {
      for (const line of lines) {
        const event = parseJson(eventText(line));
        if (fieldsOf(event).type === "heartbeat") continue;
        chars += line.length;
        if (chars > MAX_CHARS || events.length === MAX_EVENTS) {
          return "Listening stopped early: the feed reached the size limit.";
        }
        if (event !== undefined) events.push(event);
      }
    }
  } catch (error) {
    if (!(error instanceof Failure) || events.length === 0) throw error;
  }
  return "Listening stopped early: Arcane closed the feed.";
}
