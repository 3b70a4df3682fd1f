import type { OperationOutput } from "@/api";
import type { Tone } from "@/ui/badge";
import type { SelectOption } from "@/ui/select";

export type DeskSetup = OperationOutput<"desk.setup">;
export type DeskField = DeskSetup["fields"][number];
export type DeskForm = DeskSetup["forms"][number];
export type DeskRequest = OperationOutput<"desk.getRequest">;
export type FieldValues = DeskRequest["fields"];

export const STATUSES: { value: DeskRequest["status"]; label: string; tone: Tone }[] = [
  { value: "new", label: "New", tone: "accent" },
  { value: "open", label: "Open", tone: "accent" },
  { value: "waiting", label: "Waiting", tone: "warning" },
  { value: "done", label: "Done", tone: "success" },
  { value: "cancelled", label: "Cancelled", tone: "neutral" },
];

export const FIELD_TYPES: SelectOption<DeskField["type"]>[] = [
  { value: "text", label: "Text" },
  { value: "longText", label: "Long text" },
  { value: "email", label: "Email address" },
  { value: "number", label: "Number" },
  { value: "date", label: "Date" },
  { value: "boolean", label: "Yes or no" },
  { value: "choice", label: "Choice" },
];

export function namedOptions(none: string, named: { id: string; name: string }[]): SelectOption[] {
  return [{ value: "", label: none }, ...named.map(({ id, name }) => ({ value: id, label: name }))];
}

/** The name that workflows will use, made once from the label: "Start date" gives `startDate`. */
export function keyFor(label: string, taken: { key: string }[]): string {
  const words =
    label
      .normalize("NFD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  const joined = words.map((word, index) => (index === 0 ? word : word[0]!.toUpperCase() + word.slice(1))).join("");
  const base = (/^[a-z]/.test(joined) ? joined : `field${joined}`).slice(0, 36);
  let key = base;
  for (let count = 2; taken.some((other) => other.key === key); count++) key = `${base}${count}`;
  return key;
}

export function blankField(): DeskField {
  return { key: "", label: "", type: "text", required: false, options: [] };
}

export function finishField(field: DeskField, others: DeskField[]): DeskField {
  const options = field.type === "choice" ? field.options.map((option) => option.trim()).filter(Boolean) : [];
  return { ...field, key: field.key || keyFor(field.label, others), options };
}
