export type Piece = { text: string; style?: "bold" | "italic" | "strike" | "code"; href?: string };

const STYLES = { "*": "bold", _: "italic", "~": "strike", "`": "code" } as const;
const ENTITIES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };
const MARKUP =
  /<([^<>|]+)(?:\|([^<>]*))?>|(?<![\p{L}\p{N}])([*_~`])(?=\S)((?:(?!\3)[^\n<]){1,500})\3(?![\p{L}\p{N}])/gu;

function plain(text: string): string {
  return text.replace(/&(?:amp|lt|gt);/g, (entity) => ENTITIES[entity]!);
}

/** Slack's markup as styled pieces of text. Only web and mail addresses become links. */
export function readMrkdwn(source: string): Piece[] {
  const pieces: Piece[] = [];
  let end = 0;
  for (const { 0: whole, 1: target, 2: label, 3: mark, 4: inner, index } of source.matchAll(MARKUP)) {
    pieces.push({ text: plain(source.slice(end, index)) });
    end = index + whole.length;
    if (target) {
      pieces.push({ text: plain(label || target), ...(/^(https?|mailto):/i.test(target) && { href: plain(target) }) });
    } else {
      pieces.push({ text: plain(inner!), style: STYLES[mark as keyof typeof STYLES] });
    }
  }
  return [...pieces, { text: plain(source.slice(end)) }].filter((piece) => piece.text !== "");
}
