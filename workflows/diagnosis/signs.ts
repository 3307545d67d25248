/** The ways in which programs word the same few faults. @module */

function anyOf(...wordings: RegExp[]): RegExp {
  return new RegExp(wordings.map(({ source }) => source).join("|"), "i");
}

const WORDINGS = {
  unknownName: anyOf(
    /\bENOTFOUND\b|\bEAI_(?:AGAIN|NONAME|NODATA)\b|getaddrinfo|gaierror|\bNXDOMAIN\b/,
    /no such host|lookup \S+ on \S+ (?:server misbehaving|i\/o timeout)/,
    /name (?:or service not known|does not resolve|resolution)|nodename nor servname/,
    /no address associated|UnknownHost|UnresolvedAddress|NameResolutionError/,
    /unknown (?:\w+ ){0,2}host\b|host not found|bad address '|could not translate host/,
    /(?:could ?n.?t|could not|cannot|can.t|unable to|failed to) (?:resolve|lookup) (?!depend|module|import|placeholder|["'.@])/,
    /could not be resolved \(\d|issue connecting with your hostname/,
  ),
  refused: anyOf(
    /\bECONNREFUSED\b|connection.?refused|actively refused|ConnectException|\[Errno 111\]/,
    /(?:could ?n.?t|could not|cannot|can.t|unable to|failed to) (?:connect|reach|establish|dial)/,
    /(?:connect|dial)\b.{0,90}(?:cannot assign requested address|EADDRNOTAVAIL)|connection to .{0,90}(?:cannot assign requested address|timeout expired)/,
    /connect(?:ion|\(\))?(?: to [^,]{1,80}?| call)? (?:failed|refused|error)|error \d+ connecting/,
    /communications link failure|ServerSelection(?:Timeout)?Error/,
    /\bE(?:HOSTUNREACH|NETUNREACH|TIMEDOUT)\b|no route to host|(?:host|network) is unreachable/,
    /connect(?:ion)? timed? ?out|dial tcp \S+ i\/o timeout/,
    /:\d+ - no response|timeout occurred after waiting/,
    // MySQL's clients take "localhost" for a socket file.
    /\[2002\] No such file|\(HY000\/2002\)/,
  ),
  loginFailed: anyOf(
    /auth(?:entication|orization)?.?(?:failed|failure|error)|failed SASL auth|bad auth|\b28P01\b/,
    /access denied for user|ER_ACCESS_DENIED|login (?:failed|was refused)|ACCESS_REFUSED/,
    /\bWRONGPASS\b|\bNOAUTH\b|(?:invalid|wrong|incorrect|bad) (?:user ?name or )?(?:password|credentials|token|api.?key)/,
    /InvalidPassword|SignatureDoesNotMatch|signature we calculated|no password supplied/,
    /\bunauthori[sz]ed\b|= Unauthenticated\b|not authori[sz]ed|(?:unable to|could not) authenticate|password does not match/,
    /invalid signature|signature (?:verification failed|mismatch)|(?:status|HTTP\S*|code|returned)[ :=]+401\b|(?:token|secret) mismatch/,
    /(?:exception|error) authenticating|password not allowed|with your username\/password/,
  ),
  diskFull: anyOf(
    /no space left|\bENOSPC\b(?!: System limit)|\bEDQUOT\b|disk quota exceeded|SQLITE_FULL/,
    /\b(?:disk|device|file ?system|storage) (?:is )?full|out of disk|flood.stage/,
    /(?:not enough|insufficient) (?:free )?(?:disk )?space|err(?:no|code|or number):? 28\b|error 28 from/,
    /out of free disk|check free disk space|disk space is insufficient|table '[^']+' is full/,
  ),
  readOnly: anyOf(
    /read-? ?only file ?system|\bEROFS\b|ReadOnlyFileSystem|readonly database|SQLITE_READONLY/,
    /err(?:no|code|or number):? 30\b/,
  ),
  denied: anyOf(
    /permission denied(?! for (?!.*\/\w+\/)| \(publickey| to (?:create|set) )/,
    /\bEACCES\b|\bEPERM\b|operation not permitted|AccessDeniedException: \/|PermissionError/,
    /access to the path .{1,200} is denied|is not writ(?:e)?able|wrong ownership|has invalid permissions/,
    /err(?:no|code|or number):? 13\b/,
  ),
  isFolder: anyOf(
    /is a directory|\bEISDIR\b|IsADirectory|not a regular file|err(?:no|code)[:=]? ?21\b/,
  ),
  portInUse: anyOf(/\bEADDRINUSE\b|address (?:already )?in use|port \d+ (?:is|was) already in use/),
  noMemory: anyOf(
    /out of memory|\bOutOfMemory|\bMemoryError\b|allowed memory size of|cannot allocate memory/,
    /\bENOMEM\b|bad_alloc|memory allocation of \d+ bytes failed|OOM.?kill(?!\w*.?disable|ed\W+false)|OOM command not allowed/,
    /insufficient memory/,
  ),
  writeFailed: anyOf(
    /(?:cannot|can.t|could ?n.?t|could not|unable to|failed to|error) (?:write|writing|creat|mkdir|save|saving|lock|persist)(?!.*(?:no such file|ENOENT|not found|exists))/,
    /write (?:failed|error)|unable to open database file|SQLITE_CANTOPEN/,
  ),
  wrongFormat: anyOf(/exec format error/),
};

export type SignKind = keyof typeof WORDINGS;

const HOST = /[a-z\d_][\w.-]*/.source;
/** Each captures the host, if the line names one, and the first that matches wins. */
const HOST_WORDINGS = [
  `(?:ENOTFOUND|EAI_[A-Z]+|getaddrinfo for|dial \\w+: lookup|\\blookup) (${HOST})(?:$|[:,"'\\\\]| on | failed| at )`,
  `(?:ENOTFOUND|EAI_[A-Z]+|UnknownHostException:) (${HOST})`,
  `\\('(${HOST})', \\d{2,5}\\)|(${HOST})/(?:[\\d.]+|<unresolved>):\\d{2,5}\\b`,
  `(?:host ?(?:name)?|upstream|server (?:on|at)|address|resolve)[ =:]+\\\\?["'\`](?:\\w+://)?(${HOST})`,
  `(?:resolve|your) host(?:name)?:? (${HOST})|(${HOST}) could not be resolved`,
  `(?<![\\w.:/-])(?:\\w+://(?:\\S*@)?|/)?((?:\\d+\\.){3}\\d+|\\[?::1\\]?|[a-z_][\\w.-]*)(?<!\\.(?:go|js|ts|py|php|java|rb|rs|cs|cc?|conf|mjs)):\\d{2,5}\\b(?![:.]\\d)`,
  `\\b(?:to|at|host|connect) \\(?'?((?:\\d+\\.){3}\\d+|localhost)|\\((\\d+(?:\\.\\d+){3})\\)`,
  `connect(?:ing)? to (${HOST}) port \\d|(${HOST}): (?:name or service|name does not|temporary failure)`,
].map((source) => new RegExp(source, "i"));

const PORT_WORDINGS = [
  /(?:(?:\d+\.){3}\d+|::1\]?|:::?|localhost|\[::\])'?(?::|, )(\d{2,5})\b/,
  /:::(\d{2,5})\b|\bport[ =:]+'?(\d{2,5})\b|\btcp[46]? :(\d{2,5})\b/i,
];

/** nginx ends a line with the request, whose client and host are not what it failed to reach. */
const REQUEST_DETAILS = /, (?:client|server|request|host|referrer): (?:"[^"]*"|[^,]*)/g;
const ACCESS_LOG = /"(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS) [^"]*" \d{3}\b/;
const PATH = /(?<![\w:/.])(?:unix:\/\/)?(\/[\w.@+-]+(?:\/[\w.@+-]+)*)/g;

export interface Sign {
  kind: SignKind;
  line: string;
  /** Where the wording starts in the line. */
  index: number;
  host?: string;
  port?: number;
}

/** `sequel` is the rest of a message of several lines, where the peer may be named. */
export function signsIn(line: string, sequel = ""): Sign[] {
  if (ACCESS_LOG.test(line)) return [];
  const found = Object.entries(WORDINGS).flatMap(([kind, wording]) => {
    const index = line.search(wording);
    return index < 0 ? [] : [{ kind: kind as SignKind, line, index }];
  });
  // "Could not connect" and "could not write" also introduce every more exact fault.
  const exact = found.filter(({ kind }) => kind !== "refused" && kind !== "writeFailed");
  return (exact.length ? exact : found).map((sign) => ({
    ...sign,
    ...peerIn(`${line} ${sequel}`.trim()),
  }));
}

function peerIn(whole: string): Pick<Sign, "host" | "port"> {
  const line = whole.replace(REQUEST_DETAILS, "");
  const host = firstCapture(HOST_WORDINGS, line)?.replace(/^\[|[\].]$/g, "").toLowerCase();
  const afterHost = host
    ? [new RegExp(`${RegExp.escape(host)}(?:[\\]\`]?:\`?|', )(\\d{2,5})\\b`, "i")]
    : [];
  // Go names the DNS server that it asked.
  const port = firstCapture([...afterHost, ...PORT_WORDINGS], line.replace(/ on \S+:53\b/, ""));
  return { host, port: port ? Number(port) : undefined };
}

function firstCapture(patterns: RegExp[], text: string): string | undefined {
  for (const pattern of patterns) {
    const capture = pattern.exec(text)?.slice(1).find(Boolean);
    if (capture) return capture;
  }
}

/** The absolute paths that a line names, without the script that reports the fault. */
export function pathsIn(line: string): string[] {
  const text = line.replace(
    / in \/\S+ on line \d+|(?<=^|\s)\/\S+(?=: (?:line )?\d+:)|^\/bin\/\w+:/g,
    "",
  );
  return [...text.matchAll(PATH)].map(([, path]) => path.replace(/\.$/, ""));
}

const LISTENING =
  /\b(?:listen(?:ing|s)?|serving|running|started|bound|ready|available|accepting)\b[^;]{0,60}?(?:\bport(?:\(s\))?[ =:]+|(?<![\d:]\d)(?<=[\w\]* ]):|\b(?:on|at) )(\d{2,5})\b(?![.:]\d|\s?m?s\b|-\d)/gi;

/** Such as "Is the server running on port 5432?", which follows an error and states nothing. */
export function isAdvice(line: string): boolean {
  return /\?\s*$|^\s*is the\b|\b(?:make sure|ensure|check that|check if|waiting (?:for|until))\b/i
    .test(line);
}

/** The ports on which a line says that its program listens. */
export function listeningIn(line: string): number[] {
  if (isAdvice(line) || signsIn(line).length) return [];
  const ports = [...line.matchAll(LISTENING)].map(([, port]) => port);
  const onAddress =
    /\b(?:listen|serving|running|started|bound).*(?:(?:\d+\.){3}\d+|\]|::):(\d{2,5})\b/i;
  return [...ports, ...onAddress.exec(line)?.slice(1) ?? []].map(Number);
}
