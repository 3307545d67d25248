const UNITS = ["B", "KiB", "MiB", "GiB", "TiB", "PiB"];

export function readableSize(bytes: number): string {
  const power = Math.max(0, UNITS.findLastIndex((_, index) => bytes >= 1024 ** index));
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${UNITS[power]}`;
}
