import { Lexer, Marked, type MarkedToken, type Token } from "marked";
import type { Sink } from "../catalog/schema.ts";
import { escapeForSink } from "./sinks.ts";

/** Parsing Markdown can take quadratic time, and no message is this long. */
const LONGEST = 40_000;
const SAFE_LINK = /^(https?:\/\/|mailto:)/i;

const plain = (text: string): string => escapeForSink("mrkdwn", text);
const inline = (tokens: Token[] = []): string => tokens.map(toMrkdwn).join("");

function blocks(tokens: Token[], gap: string): string {
  return tokens.map(toMrkdwn).filter(Boolean).join(gap);
}

function slackLink(href: string, label: string): string {
  if (!SAFE_LINK.test(href)) return label;
  const address = plain(href).replaceAll("|", "%7C");
  return label === "" || label === address ? `<${address}>` : `<${address}|${label}>`;
}

function toMrkdwn(any: Token): string {
  const token = any as MarkedToken;
  switch (token.type) {
    case "strong":
      return `*${inline(token.tokens)}*`;
    case "heading":
      return `*${inline(token.tokens.flatMap((part) => (part.type === "strong" ? part.tokens! : part)))}*`;
    case "em":
      return `_${inline(token.tokens)}_`;
    case "del":
      return `~${inline(token.tokens)}~`;
    case "codespan":
      return `\`${plain(token.text)}\``;
    case "code":
      return `\`\`\`\n${plain(token.text)}\n\`\`\``;
    case "link":
      return slackLink(token.href, inline(token.tokens));
    case "image":
      return slackLink(token.href, plain(token.text));
    case "paragraph":
      return inline(token.tokens);
    case "text":
      return token.tokens ? inline(token.tokens) : plain(token.raw);
    case "escape":
      return plain(token.text);
    case "br":
      return "\n";
    case "blockquote":
      return blocks(token.tokens, "\n").replaceAll(/^/gm, "> ");
    case "list":
      return token.items
        .map((item, at) => {
          const bullet = token.ordered ? `${Number(token.start) + at}.` : "•";
          return `${bullet} ${blocks(item.tokens, "\n").replaceAll("\n", "\n    ")}`;
        })
        .join("\n");
    case "table":
      return [token.header, ...token.rows].map((row) => row.map((cell) => inline(cell.tokens)).join(" | ")).join("\n");
    case "space":
    case "def":
      return "";
    default:
      return plain(token.raw.trimEnd());
  }
}

/** Raw HTML shows as text, and images as links, so that nothing is fetched or run on opening. */
const html = new Marked({
  renderer: {
    html: ({ text }) => escapeForSink("html", text),
    text: (token) => ("escaped" in token && token.escaped ? escapeForSink("html", token.raw) : false),
    link({ href, tokens }) {
      return SAFE_LINK.test(href) ? false : this.parser.parseInline(tokens);
    },
    image({ href, text }) {
      const label = escapeForSink("html", text || href);
      return SAFE_LINK.test(href) ? `<a href="${escapeForSink("html", href)}">${label}</a>` : label;
    },
  },
});

/** Keeps the formatting, but never a mention or a script. `undefined` where the sink has no formatting. */
export function renderMarkdown(sink: Sink, markdown: string): string | undefined {
  if (markdown.length > LONGEST) return undefined;
  if (sink === "mrkdwn") return blocks(Lexer.lex(markdown), "\n\n");
  if (sink === "html") return html.parse(markdown, { async: false }).trimEnd();
  return sink === "markdown" ? markdown.replaceAll(/@(?=everyone|here)|<(?=[@#])/g, "\\$&") : undefined;
}
