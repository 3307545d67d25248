/**
 * The shell scripts that helper containers run. Names reach them only as arguments. Arcane's tools
 * image is a BusyBox with no `cat`, `cp`, `echo`, `[` or arithmetic, so none is used here.
 *
 * @module
 */

/** The exit code of a job whose question is answered with no. */
export const NO = 44;

export const JOBS = {
  /** Whether file $1 exists. */
  "has": `test -f "$1" || exit ${NO}`,
  /** Whether the start of file $1 holds the text $2. */
  "holds": `case $(head -c 4096 "$1") in *"$2"*) ;; *) exit ${NO} ;; esac`,
  "pack": `tar -czf "$1" -C /data .`,
  "unpack": `tar -xzf "$1" -C /data`,
  // `rm` takes all that is in a mount point, and then fails on the point itself.
  "replace": `rm -rf /data 2>/dev/null
    test -z "$(find /data -mindepth 1 -maxdepth 1)" || { rm -rf /data; exit 1; }
    tar -xzf "$1" -C /data`,
  "delete": `rm -rf "/data/$1"`,
  /** Whether file $1, of under $2 bytes, still had its old text. A full disk gets that back. */
  "rewrite": `test "$(head -c "$2" "$1")" = "$(head -c "$2" /store/before)" || exit ${NO}
    head -c "$2" /store/after >"$1" || { head -c "$2" /store/before >"$1"; exit 1; }`,
  /** BusyBox's tar gives every symbolic link to root. Each owner is followed by its links. */
  "own-links": `type chown >/dev/null || exit ${NO}
    cd /data || exit 1
    for word do case $word in ./*) chown -h "$owner" "$word" ;; *) owner=$word ;; esac; done
    exit 0`,
  /** Does nothing: Docker fills an empty volume at /bin with the image's own programs. */
  "equip": ":",
  "append": `head -c "$1" /piece >>"$2"`,
};

export type JobName = keyof typeof JOBS;
