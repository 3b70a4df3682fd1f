import { describeExpression, type Expression } from "@heddle/language";
import { chipLabel } from "./data-options";
import type { DataScope } from "./form-context";
import { lengthOf, type Part, tidy } from "./text-parts";

export const CHIP_CLASS =
  "mx-px inline-block max-w-[calc(100%-4px)] cursor-pointer truncate rounded bg-accent-soft px-1.5 align-top text-xs leading-5 font-medium text-accent-text hover:ring-1 hover:ring-accent/40";

export function writeParts(box: HTMLElement, parts: Part[], scope: DataScope): void {
  const last = parts.at(-1);
  // A line break at the very end only shows when another follows it.
  const ending = typeof last === "string" && last.endsWith("\n") ? ["\n"] : [];
  box.replaceChildren(...parts.map((part) => (typeof part === "string" ? part : chipElement(part, scope))), ...ending);
}

function chipElement(chip: Expression, scope: DataScope): HTMLElement {
  const element = document.createElement("span");
  element.contentEditable = "false";
  element.className = CHIP_CLASS;
  element.dataset.chip = JSON.stringify(chip);
  element.title = describeExpression(chip);
  element.textContent = chipLabel(chip, scope);
  return element;
}

function partsIn(parent: Node): Part[] {
  return [...parent.childNodes].flatMap((child): Part[] => {
    if (!(child instanceof HTMLElement)) return [child.textContent ?? ""];
    if (child.dataset.chip) return [JSON.parse(child.dataset.chip) as Expression];
    return child.tagName === "BR" ? ["\n"] : partsIn(child);
  });
}

export function readParts(box: HTMLElement): Part[] {
  const parts = tidy(partsIn(box));
  const last = parts.at(-1);
  return typeof last === "string" ? tidy(parts.with(-1, last.replace(/\n$/, ""))) : parts;
}

export function positionBefore(box: HTMLElement, node: Node, offset = 0): number {
  const range = new Range();
  range.setStart(box, 0);
  if (node instanceof HTMLElement && node.dataset.chip) range.setEndBefore(node);
  else range.setEnd(node, offset);
  return lengthOf(partsIn(range.cloneContents()));
}

export function selectionIn(box: HTMLElement): [number, number] | undefined {
  const selection = getSelection();
  const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
  if (!range || !box.contains(range.commonAncestorContainer)) return undefined;
  return [
    positionBefore(box, range.startContainer, range.startOffset),
    positionBefore(box, range.endContainer, range.endOffset),
  ];
}

/** For a box that `writeParts` has just filled. */
export function placeCaret(box: HTMLElement, position: number): void {
  let left = position;
  for (const [index, child] of [...box.childNodes].entries()) {
    if (child instanceof Text && left <= child.length) return getSelection()?.collapse(child, left);
    if (left === 0) return getSelection()?.collapse(box, index);
    left -= child instanceof Text ? child.length : 1;
  }
  getSelection()?.collapse(box, box.childNodes.length);
}
