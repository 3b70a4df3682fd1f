export const CODE_STEP = "code.run";

const FREE_NAME = /(?<![\w$])(?<!(?<!\.\.)\.)[a-z][\w$]*/g;

/** Every word of the code that could be an app's name. The code may call those apps and no others. */
export function appsMentionedIn(source: string): string[] {
  return [...new Set(source.match(FREE_NAME))];
}
