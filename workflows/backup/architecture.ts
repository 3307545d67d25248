/** An engine reports the kernel's word for its processor, and an image has Go's. */
const AS_IMAGES_SAY: Record<string, string> = {
  x86_64: "amd64",
  aarch64: "arm64",
  armv6l: "arm",
  armv7l: "arm",
  i386: "386",
  i686: "386",
};

export function architectureOf(
  engine?: { arch?: string; Architecture?: string },
): string | undefined {
  const said = engine?.arch || engine?.Architecture;
  return said && (AS_IMAGES_SAY[said] ?? said) || undefined;
}
