import { type Expression, printExpression, sameData } from "@heddle/language";
import clsx from "clsx";
import { Braces } from "lucide-react";
import {
  type ClipboardEvent,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { IconButton } from "@/ui/button";
import { Popover } from "@/ui/popover";
import { placeCaret, positionBefore, readParts, selectionIn, writeParts } from "./chip-dom";
import { asJson, formatsFor } from "./chip-formats";
import { ChipMenu } from "./chip-menu";
import { DataPicker } from "./data-picker";
import { literal } from "./expressions";
import { ariaOf, type ControlProps, type DataScope, useForm } from "./form-context";
import { loadParser } from "./load-parser";
import { numberOrText } from "./plain-controls";
import { typeOfSchema, type ValueType } from "./schema-traits";
import { lengthOf, type Part, sliceParts, spliceParts, toParts, TYPED_CHIP, withTypedChips } from "./text-parts";
import { fittedTo } from "./times";

type Props = ControlProps & { scope: DataScope; type: ValueType; placeholder?: string };
type Panel = { kind: "data" | "chip"; range: [number, number] };

/** Text with data in it, shown as chips. The browser owns the content while someone types, so React never draws it. */
export function ChipInput(props: Props): ReactNode {
  const { schema, value, onChange, label, scope, type } = props;
  const { readOnly } = useForm();
  const box = useRef<HTMLDivElement>(null);
  const shown = useRef<{ value: Expression | undefined }>(null);
  const caret = useRef<[number, number]>(undefined);
  const [panel, setPanel] = useState<Panel>();
  const multiline = schema["x-multiline"] === true;
  const holdsText = type === "text" || type === "any";

  useLayoutEffect(() => {
    if (shown.current && sameData(toParts(shown.current.value), toParts(value))) return;
    shown.current = { value };
    writeParts(box.current!, toParts(value), scope);
    if (document.activeElement === box.current) placeCaret(box.current!, Infinity);
  }, [value, scope]);

  function emit(parts: Part[]): void {
    const next = toValue(parts, type, scope);
    shown.current = { value: next };
    onChange(next);
  }

  function rewrite(parts: Part[], position: number): void {
    writeParts(box.current!, parts, scope);
    caret.current = [position, position];
    if (document.activeElement === box.current) placeCaret(box.current!, position);
    emit(parts);
  }

  function replace(range: [number, number], ...inserted: Part[]): void {
    rewrite(spliceParts(readParts(box.current!), range, ...inserted), range[0] + lengthOf(inserted));
  }

  async function onInput(): Promise<void> {
    const parts = readParts(box.current!);
    if (parts.length === 0) box.current!.replaceChildren();
    emit(parts);
    if (!parts.some((part) => typeof part === "string" && TYPED_CHIP.test(part))) return;
    const { parseExpression } = await loadParser();
    if (!box.current) return;
    const typed = readParts(box.current);
    const converted = withTypedChips(typed, (source) => parseExpression(source).expression);
    const fromEnd = lengthOf(typed) - (selectionIn(box.current)?.[1] ?? 0);
    if (!sameData(typed, converted)) rewrite(converted, Math.max(0, lengthOf(converted) - fromEnd));
  }

  function openPicker(): void {
    const end = lengthOf(readParts(box.current!));
    setPanel({
      kind: "data",
      range: holdsText ? (selectionIn(box.current!) ?? caret.current ?? [end, end]) : [0, end],
    });
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, altKey } = event;
    const [start, end] = selectionIn(box.current!) ?? [0, 0];
    const beside: [number, number] = key === "Delete" ? [end, end + 1] : [start - 1, start];
    const isAtChip =
      !readOnly && start === end && typeof sliceParts(readParts(box.current!), ...beside)[0] === "object";
    if (key === " " && event.ctrlKey && !readOnly) openPicker();
    else if (key === "Enter" && altKey && isAtChip) setPanel({ kind: "chip", range: beside });
    // Browsers disagree on deleting a chip at the edge of a line.
    else if ((key === "Backspace" || key === "Delete") && isAtChip) replace(beside);
    else if (key !== "Enter" || multiline) return;
    event.preventDefault();
  }

  function onClick({ target }: MouseEvent): void {
    if (readOnly || !(target instanceof HTMLElement) || !target.dataset.chip) return;
    const at = positionBefore(box.current!, target);
    setPanel({ kind: "chip", range: [at, at + 1] });
  }

  function onCopy(event: ClipboardEvent): void {
    const range = selectionIn(box.current!);
    if (!range) return;
    const copied = sliceParts(readParts(box.current!), ...range);
    event.clipboardData.setData(
      "text/plain",
      copied.map((part) => (typeof part === "string" ? part : `{{ ${printExpression(part)} }}`)).join(""),
    );
    event.preventDefault();
    if (event.type === "cut" && !readOnly) replace(range);
  }

  function insert(picked: Expression, pickedType: ValueType): void {
    // At once, so that keys typed while the picker closes are not lost.
    box.current!.focus();
    const needsText = type === "text" && (pickedType === "list" || pickedType === "object");
    replace(
      panel!.range,
      needsText ? (formatsFor(scope.schemaOf(picked))[0]?.apply ?? asJson)(picked) : fittedTo(schema, picked, scope),
    );
    setPanel(undefined);
  }

  const chip = panel?.kind === "chip" ? sliceParts(toParts(value), ...panel.range)[0] : undefined;
  const field = (
    <div className="relative min-w-0">
      <div
        {...ariaOf(props)}
        ref={box}
        role="textbox"
        tabIndex={0}
        aria-multiline={multiline}
        aria-readonly={readOnly}
        contentEditable={readOnly ? false : "plaintext-only"}
        spellCheck={multiline}
        data-placeholder={props.placeholder ?? (schema.default == null ? undefined : String(schema.default))}
        onInput={onInput}
        onKeyDown={onKeyDown}
        onClick={onClick}
        onCopy={onCopy}
        onCut={onCopy}
        onBlur={() => (caret.current = selectionIn(box.current!) ?? caret.current)}
        className={clsx(
          "control max-h-72 cursor-text overflow-y-auto py-[5px] pr-8 whitespace-pre-wrap wrap-anywhere empty:before:text-faint empty:before:content-[attr(data-placeholder)]",
          multiline ? "min-h-20" : "min-h-8",
        )}
      />
      <IconButton
        size="sm"
        label={`Insert data into ${label}`}
        shortcut="Ctrl Space"
        onClick={openPicker}
        className="absolute top-0.5 right-0.5"
      >
        <Braces className="size-3.5" />
      </IconButton>
    </div>
  );

  return (
    <Popover
      label={chip ? "Data" : `Data for ${label}`}
      anchor={field}
      open={panel !== undefined}
      onOpenChange={() => setPanel(undefined)}
      onCloseAutoFocus={(event) => {
        event.preventDefault();
        if (document.activeElement !== document.body || !box.current) return;
        box.current.focus();
        placeCaret(box.current, caret.current?.[1] ?? Infinity);
      }}
      align="end"
      className={clsx("w-88", !chip && "overflow-hidden")}
    >
      {panel?.kind === "data" && <DataPicker scope={scope} wanted={holdsText ? undefined : type} onPick={insert} />}
      {panel && typeof chip === "object" && (
        <ChipMenu
          chip={chip}
          scope={scope}
          onChange={(next) => replace(panel.range, next)}
          onReplace={() => setPanel({ ...panel, kind: "data" })}
          onRemove={() => {
            setPanel(undefined);
            replace(panel.range);
          }}
        />
      )}
    </Popover>
  );
}

/** A chip on its own keeps its type, unless text is wanted and it is a number or a yes or no. */
function toValue(parts: Part[], type: ValueType, scope: DataScope): Expression | undefined {
  const [only] = parts;
  if (only === undefined) return undefined;
  if (parts.length > 1) return { kind: "template", parts };
  if (typeof only === "string") return type === "number" ? numberOrText(only) : literal(only);
  const becomesText = type === "text" && ["number", "boolean"].includes(typeOfSchema(scope.schemaOf(only)));
  return becomesText ? { kind: "template", parts } : only;
}
