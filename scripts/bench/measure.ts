/** What the measures share: their shape, their sampling and their way of writing numbers. */

/** Command lines. */
export interface Subjects {
  ours: string[];
  peer?: string[];
}

export type Row = [measure: string, target: string, result: string];
export type Measure = (subjects: Subjects) => Promise<Row[]>;

export const MB = 1_000_000;

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Each subject's median. They take turns, so that a busy moment falls on all of them alike. */
export async function inTurns<T>(
  rounds: number,
  subjects: T[],
  sample: (subject: T) => Promise<number>,
): Promise<number[]> {
  const samples = subjects.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, subject] of subjects.entries()) samples[index].push(await sample(subject));
  }
  return samples.map(median);
}

/** In milliseconds. */
export async function timeOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function figure(value: number, decimals = 0): string {
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return value.toLocaleString("en-US", digits);
}

export function serversOf({ ours, peer }: Subjects): string[][] {
  return peer ? [ours, peer] : [ours];
}

export function againstPeer([ours, peer]: number[], unit: string): string {
  if (peer === undefined) return `${figure(ours)} ${unit}`;
  return `${figure(ours / peer, 2)} × (${figure(ours)} against ${figure(peer)} ${unit})`;
}
