/** A server under measurement, and what the kernel knows of it. */

export type Env = Record<string, string>;

export const BARE_SERVER: string[] = [
  Deno.execPath(),
  ...["run", "-A", "--unstable-no-legacy-abort", `${import.meta.dirname}/bare_server.ts`],
];

/** What a runtime needs to be found and to find its modules. No Arcane setting is among them. */
const INHERITED = /^(PATH$|HOME$|DENO_|XDG_CACHE_HOME$|NPM_CONFIG_REGISTRY$)/;
const MS_PER_CLOCK_TICK = 10;

export class ServerProcess implements AsyncDisposable {
  protected readonly child: Deno.ChildProcess;

  constructor([command, ...args]: string[], env: Env) {
    const inherited = Object.entries(Deno.env.toObject()).filter(([name]) => INHERITED.test(name));
    this.child = new Deno.Command(command, {
      args,
      env: { ...Object.fromEntries(inherited), DENO_NO_UPDATE_CHECK: "1", ...env },
      clearEnv: true,
      stdin: "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
  }

  get residentMib(): number {
    return this.#mib("VmRSS");
  }

  get peakMib(): number {
    return this.#mib("VmHWM");
  }

  /** User and system time, of all threads. */
  get cpuMs(): number {
    const [user, system] = this.#proc("stat").split(") ")[1].split(" ").slice(11, 13).map(Number);
    return (user + system) * MS_PER_CLOCK_TICK;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.child[Symbol.asyncDispose]();
  }

  #mib(field: string): number {
    return parseInt(this.#proc("status").split(`${field}:`)[1]) / 1024;
  }

  #proc(file: string): string {
    return Deno.readTextFileSync(`/proc/${this.child.pid}/${file}`);
  }
}
