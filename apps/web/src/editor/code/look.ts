import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const FLOATING = {
  background: "var(--raised)",
  border: "1px solid var(--line-strong)",
  borderRadius: "8px",
  boxShadow: "0 8px 24px rgb(var(--shade) / 0.14)",
  overflow: "hidden",
};

/** The app's own colours, which follow its theme. */
export const look: Extension = [
  EditorView.theme({
    "&": { height: "100%", color: "var(--fg)", fontSize: "12.5px" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": {
      fontFamily: 'ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace',
      lineHeight: "20px",
    },
    ".cm-content": { padding: "16px 0", caretColor: "var(--fg)", outline: "none" },
    ".cm-gutters": { background: "var(--surface)", color: "var(--faint)", border: "none" },
    ".cm-lineNumbers .cm-gutterElement": { padding: "0 10px 0 16px" },
    "&.cm-focused .cm-matchingBracket": { background: "var(--hover)" },
    ".cm-tooltip": FLOATING,
    ".cm-tooltip.cm-tooltip-autocomplete": { overflow: "visible" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul": { padding: "4px", fontFamily: "inherit" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "4px 8px", borderRadius: "5px" },
    ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--hover)", color: "var(--fg)" },
    ".cm-completionDetail": { color: "var(--muted)", fontStyle: "normal", marginLeft: "12px" },
    ".cm-completionMatchedText": { color: "var(--accent-text)", textDecoration: "none" },
    ".cm-tooltip.cm-completionInfo": { maxWidth: "280px", padding: "6px 10px" },
    ".cm-diagnostic": { maxWidth: "440px", padding: "6px 10px" },
    ".cm-diagnostic-error": { borderLeft: "3px solid var(--danger)" },
    ".cm-diagnostic-warning": { borderLeft: "3px solid var(--warning)" },
    ".cm-lintRange-error": { backgroundImage: "none", textDecoration: "underline wavy var(--danger)" },
    ".cm-lintRange-warning": { backgroundImage: "none", textDecoration: "underline wavy var(--warning)" },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.keyword, color: "var(--accent-text)" },
      { tag: [tags.string, tags.special(tags.string)], color: "var(--success)" },
      { tag: [tags.number, tags.bool, tags.null], color: "var(--warning)" },
      { tag: tags.comment, color: "var(--faint)", fontStyle: "italic" },
      { tag: [tags.punctuation, tags.operator], color: "var(--muted)" },
      { tag: tags.function(tags.propertyName), fontWeight: "600" },
    ]),
  ),
];
