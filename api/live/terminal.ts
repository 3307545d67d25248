/** Runs a command on a container's terminal socket, and gives its exit code and its output. */

import { Failure } from "../../base/failure.ts";
import { oneLine } from "../../base/text.ts";
import { Alarm } from "../../base/waiting.ts";
import { sentence, workFailure } from "../errors/http_errors.ts";
import type { Socket } from "../http/connector.ts";
import type { Exchange } from "../http/exchange.ts";
import { checkEnvironment } from "../http/liveness.ts";
import type { ApiRequest, Reply } from "../request.ts";
import { Breath } from "./breath.ts";
import { cleanParts, maskedLine, withLastUpdates } from "./log_line.ts";
import { commandLines, INTERRUPT, KILL, LEAVE, OPENING, Transcript } from "./shell_protocol.ts";

const SHELL_START_MS = 20_000;
/** How long an interrupted command has to clean up, and a killed one to be gone. */
const GRACE_MS = 2000;
const MAX_OUTPUT_CHARS = 16_000;

const NO_SHELL = /\/bin\/sh\b.*(no such file|not found)|executable file.*not found/i;
const NOT_RUNNING = /is (not running|paused|restarting)|state improper/i;

interface Session {
  transcript: Transcript;
  /** From here on the command may have run. */
  isSent: boolean;
  stoppedBy?: "time" | "caller";
  /** The terminal closed after the order to kill, so the command is gone. */
  isGone: boolean;
}

export async function runCommand(exchange: Exchange, request: ApiRequest): Promise<Reply> {
  const { command = "", timeoutSeconds = 0 } = request.live ?? {};
  // Opening the terminal changes nothing, so its failure leaves no doubt.
  const session = await exchange.connect(
    { ...request, mutates: false },
    (socket) => converse(socket, command, timeoutSeconds * 1000, exchange.unwanted),
  );
  const { transcript, isSent, stoppedBy, isGone } = session;
  if (!isSent) throw await notStarted(exchange, request, session);
  const hasBegun = transcript.stage !== "ready";
  // Where the container has no stty, the terminal echoes the orders to stop.
  if (stoppedBy) transcript.text = transcript.text.replace(/\^C(kill\s*)?$/, "");
  const output = hasBegun ? await shownOutput(transcript, exchange.maskLine) : "";
  const { exitCode } = transcript;
  if (exitCode !== undefined && !stoppedBy) return { data: { exitCode, output } };

  const details = { changed: "unknown", data: { output } } as const;
  if (!stoppedBy) {
    const what = "The terminal closed before the command ended: the container, its agent or " +
      "Arcane may have stopped. The command was not sent again. Check what it did.";
    throw new Failure("outcome_unknown", what, details);
  }
  const fate = isGone ? "was interrupted" : "was told to stop, but may still be running";
  if (stoppedBy === "caller") {
    throw new Failure("cancelled", `The call was cancelled, and the command ${fate}.`, details);
  }
  throw new Failure(
    "command_timeout",
    `The command did not end within ${timeoutSeconds}s, and ${fate}. Check what it did, and ` +
      "raise timeoutSeconds if it needs longer.",
    details,
  );
}

async function converse(
  socket: Socket,
  command: string,
  timeoutMs: number,
  unwanted?: AbortSignal,
): Promise<Session> {
  const transcript = new Transcript();
  const session: Session = { transcript, isSent: false, isGone: false };
  using alarm = new Alarm();
  const leave = () => {
    session.isGone = false;
    socket.close();
  };
  const kill = () => {
    socket.send(KILL);
    session.isGone = true;
    alarm.set(GRACE_MS, leave);
  };
  const stop = (by: Session["stoppedBy"]) => {
    if (session.stoppedBy || transcript.stage === "ended") return;
    session.stoppedBy = by;
    if (!session.isSent) return leave();
    socket.send(INTERRUPT);
    alarm.set(GRACE_MS, kill);
  };
  const cancel = () => stop("caller");
  unwanted?.addEventListener("abort", cancel);
  if (unwanted?.aborted) cancel();
  else {
    alarm.set(SHELL_START_MS, () => stop("time"));
    socket.send(OPENING);
  }
  const breath = new Breath();
  for await (const frame of socket) {
    const before = transcript.stage;
    transcript.add(frame);
    if (breath.isDue) await breath.take();
    if (transcript.stage === before) continue;
    if (!session.isSent && !session.stoppedBy) {
      session.isSent = true;
      for (const line of commandLines(command, transcript.mark)) socket.send(line);
      alarm.set(timeoutMs, () => stop("time"));
    }
    if (transcript.stage !== "ended") continue;
    // What an interrupted command started in the background has ignored the interrupt.
    if (session.stoppedBy) kill();
    else {
      socket.send(LEAVE);
      leave();
    }
  }
  unwanted?.removeEventListener("abort", cancel);
  return session;
}

async function notStarted(
  exchange: Exchange,
  request: ApiRequest,
  { transcript, stoppedBy }: Session,
): Promise<Failure> {
  if (stoppedBy === "caller") return new Failure("cancelled", "The call was cancelled.");
  const said = oneLine(transcript.text.replace(/ ?exec \/bin\/sh -c '[^']*'?/g, ""));
  if (NO_SHELL.test(said)) {
    return new Failure(
      "no_shell",
      "The container's image has no /bin/sh, so no command can run in it. Read its files with " +
        "volume_file.get, or its state with container.diagnose.",
    );
  }
  if (NOT_RUNNING.test(said)) {
    return new Failure("not_running", `${sentence(said)} A command needs a running container.`);
  }
  if (/^Error|^OCI /.test(said)) return workFailure({ ...request, mutates: false }, said);
  await checkEnvironment(exchange, request);
  const what = stoppedBy ? `did not answer within ${SHELL_START_MS / 1000}s` : "closed at once";
  return new Failure(
    "incomplete_reply",
    `The container's shell ${what}, and the command was not sent. ` +
      (said ? `It said: ${sentence(said)}` : "Check it with container.diagnose."),
  );
}

async function shownOutput(
  { text, isCut }: Transcript,
  mask = (line: string): string => line,
): Promise<string> {
  const breath = new Breath();
  const lines = [];
  for (const line of text.replace(/\r*\n$/, "").split(/\r*\n/)) {
    lines.push(withLastUpdates(maskedLine(cleanParts(line), mask)));
    if (breath.isDue) await breath.take();
  }
  const whole = lines.join("\n");
  if (!isCut && whole.length <= MAX_OUTPUT_CHARS) return whole;
  // Where the start was dropped unmasked, the half behind it may hold the rest of a secret.
  const end = whole.slice(-Math.min(MAX_OUTPUT_CHARS, isCut ? whole.length >> 1 : Infinity));
  return `[earlier output cut]\n${end.replace(/^.{0,200}\n/, "").toWellFormed()}`;
}
