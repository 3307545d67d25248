/** A container's terminal, unrecorded. It runs nothing, and knows only `echo` and `exit`. */

import { Buffer } from "node:buffer";
import { INTERRUPT, KILL, OPENING, READY } from "../api/live/shell_protocol.ts";
import type { Call } from "./call.ts";
import { findContainer } from "./containers.ts";

/** Gives the frames that answer one input, or nothing to close the socket. */
export type Terminal = (input: string) => string[] | undefined;

export interface Opened {
  frames: string[];
  closes: boolean;
  hear?: Terminal;
}

export function terminal({ engine, params }: Call): Opened {
  const state = findContainer(engine, params.containerId)?.details.state.status;
  if (state !== "running") {
    const fault = state
      ? `Container ${params.containerId} is not running`
      : `No such container: ${params.containerId}`;
    return {
      frames: [`Error creating exec: Error response from daemon: ${fault}\r\n`],
      closes: true,
    };
  }
  const lines: string[] = [];
  const hear: Terminal = (input) => {
    if (input === OPENING) return [`${input}${READY}\r\n`];
    if (lines.at(-1) === ".") return input === KILL ? undefined : [];
    if (input !== INTERRUPT) lines.push(input.trim());
    if (lines.at(-1) !== ".") return [];
    const [mark] = lines[0].split(" ");
    const bytes = lines.slice(1, -1).join("")
      .replace(/\\(\d{3})/g, (_, octal) => String.fromCharCode(Number.parseInt(octal, 8)));
    const { output, exitCode } = run(Buffer.from(bytes, "latin1").toString());
    return [`${mark}<${output.replaceAll("\n", "\r\n")}${mark}>${exitCode}.`];
  };
  return { frames: ["/ # "], closes: false, hear };
}

function run(command: string): { output: string; exitCode: number } {
  let output = "";
  for (const step of command.split(/[;\n]/)) {
    const [name, ...words] = step.trim().split(" ");
    if (name === "exit") return { output, exitCode: Number(words[0] ?? 0) };
    if (name === "echo") output += `${words.join(" ")}\n`;
    else if (name) {
      return { output: `${output}The sample knows only echo and exit.\n`, exitCode: 127 };
    }
  }
  return { output, exitCode: 0 };
}
