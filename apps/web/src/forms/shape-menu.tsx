import { constantValue, type Expression, inputAt, type JsonSchema } from "@heddle/language";
import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { Menu, MenuItem } from "@/ui/menu";
import { choicesOf, labelOf, TYPE_NAMES, typeOfShape, typeOfWritten } from "./schema-traits";

/** The shape that the value is written in. Where several would do, the one that was picked. */
export function bestShape(shapes: JsonSchema[], value: Expression | undefined, picked: number): number {
  const written = typeOfWritten(value);
  const fits = (shape: JsonSchema | undefined): boolean => {
    if (!shape || !written) return shape !== undefined;
    if (typeOfShape(shape) !== written) return false;
    if (value?.kind !== "object" || !shape.properties) return true;
    return value.entries.every((entry) => {
      if (entry.kind !== "property") return true;
      const field = shape.properties![entry.key];
      const given = constantValue(inputAt(value, [entry.key]));
      return field !== undefined && (given === undefined || (choicesOf(field)?.includes(given) ?? true));
    });
  };
  // A number that is half typed, such as "-", is still text.
  if (fits(shapes[picked]) || (written === "text" && shapes[picked] && typeOfShape(shapes[picked]) === "number"))
    return picked;
  const exact = shapes.findIndex(fits);
  return Math.max(0, exact >= 0 ? exact : shapes.findIndex((shape) => typeOfShape(shape) === written));
}

export function ShapeMenu(props: {
  label: string;
  shapes: JsonSchema[];
  at: number;
  onPick(at: number): void;
}): ReactNode {
  const { label, shapes, at, onPick } = props;
  const nameOf = (shape: JsonSchema): string => {
    if (shape.title && shapes.some((other) => other.title !== shape.title)) return shape.title;
    const fields = Object.entries(shape.properties ?? {});
    const tag = fields.map(([, field]) => choicesOf(field)).find((choices) => choices?.length === 1);
    if (tag) return String(tag[0]);
    const labels = fields.slice(0, 3).map(([key, field]) => labelOf(key, field));
    return labels.length > 0 ? labels.join(", ") + (fields.length > 3 ? "…" : "") : TYPE_NAMES[typeOfShape(shape)];
  };
  const trigger = (
    <button
      type="button"
      aria-label={`Kind of ${label}`}
      className="flex h-7 max-w-28 items-center gap-0.5 rounded-md pr-1 pl-1.5 text-xs text-muted hover:bg-hover"
    >
      <span className="truncate">{nameOf(shapes[at]!)}</span>
      <ChevronDown className="size-3" />
    </button>
  );
  return (
    <Menu trigger={trigger}>
      {shapes.map((shape, index) => (
        <MenuItem key={index} checked={index === at} onSelect={() => onPick(index)}>
          {nameOf(shape)}
        </MenuItem>
      ))}
    </Menu>
  );
}
