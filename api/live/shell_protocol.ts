/**
 * Runs one command over an interactive terminal. The terminal's shell is replaced by a small
 * script, so the command meets no line editor and enters no history file. The command goes as
 * escaped ASCII, and runs only once all of it has arrived. Its output stands between two marks that
 * only the script knows.
 *
 * @module
 */

export const READY = "arcane-mcp:ready";
export const INTERRUPT = "\x03";
/** The script's last input. Any other, or the terminal's closing, kills all that it started. */
export const LEAVE = "leave\n";
export const KILL = "kill\n";

/** One argument of a program can hold 128 KiB. */
export const MAX_COMMAND_BYTES = 100_000;
/** A terminal drops what a line holds beyond 4 KiB. */
const BYTES_PER_LINE = 500;

const SCRIPT = [
  // What the command leaves running outlives the terminal, as with `docker exec`.
  'trap "" HUP; trap : INT; stty -echo 2>/dev/null',
  'printf "arcane-mcp:%s\\n" ready',
  'read -r _am _an; _ac=; while read -r _al && [ "$_al" != . ]; do _ac=$_ac$_al; done',
  '[ "${#_ac}" = "$_an" ] || exit',
  // The dot keeps the line feeds at the command's end.
  '_ac=$(printf "$_ac."); exec 3<&0',
  '{ read -r _al <&3; [ "$_al" = leave ] || kill -9 0; } & exec 3<&-',
  'run() { trap : INT; printf "%s<" $_am; /bin/sh -c "${_ac%.}" </dev/null 2>&1; printf "%s>%s." $_am $?; }',
  // Programs that write to a pipe start no pager and draw nothing.
  'if command -v cat >/dev/null; then run | (trap "" INT; exec cat); else run; fi; wait',
].join("; ");

/** Under the 1,024 characters that BusyBox's line editor takes. */
export const OPENING = ` exec /bin/sh -c '${SCRIPT}'\n`;

export function commandLines(command: string, mark: string): string[] {
  const escaped = Array.from(new TextEncoder().encode(command), (byte) => {
    const character = String.fromCharCode(byte);
    return /[a-z]/i.test(character) ? character : `\\${byte.toString(8).padStart(3, "0")}`;
  });
  const lines = [];
  for (let at = 0; at < escaped.length; at += BYTES_PER_LINE) {
    lines.push(escaped.slice(at, at + BYTES_PER_LINE).join(""));
  }
  return [`${mark} ${lines.join("").length}`, ...lines, "."].map((line) => `${line}\n`);
}

/** Far more than is shown, so that masking sees where a secret began. */
const HELD_CHARS = 64_000;

/** What the terminal has said, by how far the script has got. */
export class Transcript {
  readonly mark = crypto.randomUUID().replaceAll("-", "");
  stage: "opening" | "ready" | "running" | "ended" = "opening";
  /** The end of what was said at this stage. From `running` on, that is the command's output. */
  text = "";
  isCut = false;
  exitCode?: number;
  readonly #end = new RegExp(`${this.mark}>(\\d+)\\.`);

  add(frame: string): void {
    if (this.stage === "ended") return;
    this.text += frame;
    if (this.stage === "opening") this.#advance(READY, "ready");
    if (this.stage === "ready") this.#advance(`${this.mark}<`, "running");
    const end = this.stage === "running" ? this.#end.exec(this.text) : null;
    if (end) {
      this.stage = "ended";
      this.exitCode = Number(end[1]);
      this.text = this.text.slice(0, end.index);
    }
    if (this.text.length <= HELD_CHARS) return;
    this.text = this.text.slice(-HELD_CHARS / 2);
    this.isCut = true;
  }

  #advance(mark: string, stage: Transcript["stage"]): void {
    const at = this.text.indexOf(mark);
    if (at < 0) return;
    this.text = this.text.slice(at + mark.length);
    this.stage = stage;
    this.isCut = false;
  }
}
