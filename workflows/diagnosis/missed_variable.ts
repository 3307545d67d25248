/** The ways in which programs say that they lack a variable. @module */

const NAME =
  /["'`$]{0,2}\{?([A-Z][A-Z\d]*(?:_+[A-Z\d]+)+|(?<=["'`$]|variable )[A-Z]{3,})\b\}?["'`]?/.source;
const COMPLAINTS = [
  `${NAME}:?(?: (?:env\\w*|config\\w*|option|setting|variable|var|is|was|has|must be|needs to be)){0,4} (?:not (?:been )?(?:set|defined|specified|provided|configured|found|present)|unset|missing|required|undefined|empty|unbound variable|parameter (?:null or )?not set)`,
  `${NAME}(?: env\\w*)?(?: variable)? (?:must|needs to|has to) be (?:set|defined|provided|specified)|${NAME} (?:must not|cannot|can't) be (?:empty|blank)`,
  `(?:KeyError:|key not found:|[Mm]issing|[Uu]ndefined|[Rr]equired|[Pp]lease (?:set|provide|define)|(?:must|need to) (?:set|specify|provide)|resolve placeholder|variable not (?:found|set))(?:[ :]+(?:the|an?|required|mandatory|value|for|one of|following|as|env\\w*|variables?|vars?|key|config\\w*|setting)){0,8}[\\s:-]+${NAME}`,
  `[Ss]et the ${NAME} env|[Ii]nvalid environment variables\\W+${NAME}|^${NAME}\\s+[Ff]ield required`,
].map((source) => new RegExp(source));

const ERROR_CODE = /^(?:ERR?|ERROR|SQLITE)_|_(?:ERROR|EXCEPTION)$/;
const GOES_ON_WITHOUT =
  /\b(?:warn(?:ing)?|info|default(?:ing|s)|(?<!define a |set a |no )default|skipping|using|disabled)\b/i;

/** `next` is the line after it, to which some complaints run on. */
export function variableMissedIn(line: string, next = ""): string | undefined {
  if (goesOnWithout(line)) return undefined;
  const runsOn = /:\s*$|^\w+$/.test(line);
  const text = runsOn ? `${line} ${next}` : line;
  return COMPLAINTS.map((complaint) => complaint.exec(text)?.slice(1).find(Boolean))
    .find((name) => name && !ERROR_CODE.test(name));
}

export function goesOnWithout(line: string): boolean {
  return GOES_ON_WITHOUT.test(line);
}
