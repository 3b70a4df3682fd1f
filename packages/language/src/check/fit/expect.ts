import type { Expression, ObjectExpression, Property } from "../../tree/expression.ts";
import { describeType } from "../../types/describe.ts";
import { isEmpty, isScalar, literalType, membersOf, type Type } from "../../types/type.ts";
import { withoutEmpty } from "../../types/union.ts";
import { showValue, showValues } from "../../values/constraints.ts";
import { FORMATS } from "../../values/formats.ts";
import type { Change, Context, Finding } from "../context.ts";
import { brief } from "../place.ts";
import { conversionFor, conversionAdvice } from "../rules/conversions.ts";
import { emptiness, fallbackFor } from "../rules/maybe-empty.ts";
import { advise } from "../suggest.ts";
import { fit } from "./fit.ts";
import type { Misfit } from "./misfit.ts";

/** Where a value is put: the inputs of a step or trigger, or something else with a name, such as a variable. */
export type Slot = { entry: string } | { label: string };

/** As far along a path as the code spells it out. `exact` says that it went all the way. */
type Site = { value: Expression; exact: boolean; entry?: Property; owner?: ObjectExpression };

/** Reports each way in which an expression's type does not fit the type that is wanted of it. */
export function expectType(context: Context, expression: Expression, type: Type, wanted: Type, slot: Slot): void {
  for (const misfit of fit(type, wanted, context.names)) {
    const path = showPath(misfit);
    const site = siteOf(expression, misfit.path);
    const finding =
      "entry" in slot
        ? word(misfit, site, slot.entry, `The input "${path}"`)
        : word(misfit, site, slot.label, path ? `"${path}" in ${slot.label}` : slot.label);
    // Inputs are missing or unknown; elsewhere the same faults are in a value's shape.
    const code = "label" in slot && finding.code.endsWith("-input") ? "type-mismatch" : finding.code;
    const input = "entry" in slot ? path.replace(/\[\].*/, "") : undefined;
    const message = finding.message.replace(/^(the|this) /, (start) => start[0]!.toUpperCase() + start.slice(1));
    // Where it is not written right here, a test such as `if (text.length > 0)` may have ruled it out.
    const doubtful =
      misfit.kind === "value" && misfit.standIn && (!site.exact || /^(name|member|index)$/.test(site.value.kind));
    context.report({
      severity: doubtful ? "warning" : misfit.severity,
      at: site.value,
      input,
      ...finding,
      code,
      message,
    });
  }
}

/** `rows[].id`, where `[]` stands for any item. */
function showPath({ path }: Misfit): string {
  return path.join(".").replace(/\.?\*/g, "[]");
}

function siteOf(expression: Expression, path: Misfit["path"]): Site {
  let site: Site = { value: expression, exact: true };
  for (const key of path) {
    const { value } = site;
    const entry =
      value.kind === "object"
        ? value.entries.findLast((found): found is Property => found.kind === "property" && found.key === key)
        : undefined;
    const item = value.kind === "array" && typeof key === "number" ? value.items[key] : undefined;
    const callback =
      key === "*" && value.kind === "call" && value.callee.kind === "member" && value.callee.property === "map"
        ? value.args[0]
        : undefined;
    if (entry && value.kind === "object") site = { value: entry.value, exact: true, entry, owner: value };
    else if (item && item.kind !== "spread") site = { value: item, exact: true };
    else if (callback?.kind === "arrow") site = { value: callback.body, exact: true };
    else return { value, exact: false };
  }
  return site;
}

/** What a text must look like, when not any will do. */
function detailOf(wanted: Type): string | undefined {
  const type = withoutEmpty(wanted);
  if (!isScalar(type)) return undefined;
  return type.values ? `one of ${showValues(type.values)}` : FORMATS.get(type.schema?.format ?? "")?.wanted;
}

/** Advice must not lead to another error, as `?? ""` would for an address or a picklist. */
function fallbackThatFits(wanted: Type): string {
  const type = withoutEmpty(wanted);
  if (type.kind !== "string" && type.kind !== "number") return fallbackFor(wanted);
  if (type.values) return showValue(type.values[0]);
  const usual = literalType(type.kind === "string" ? "" : 0);
  return fit(usual, type, new Map()).length === 0 ? fallbackFor(type) : "fallback";
}

function word(misfit: Misfit, site: Site, owner: string, subject: string): Finding {
  const path = showPath(misfit);
  const written = site.exact ? brief(site.value, "this") : "this";
  switch (misfit.kind) {
    case "missing": {
      return {
        code: "missing-input",
        message: `${owner} needs "${path}". Give it ${detailOf(misfit.wanted) ?? describeType(misfit.wanted)}.`,
      };
    }
    case "unknown":
      return wordUnknown(misfit, site, owner);
    case "value": {
      const { code, problem, suggestions, certain } = misfit;
      const adopt = (value: string): Change => ({ replace: site.value, with: { kind: "literal", value } });
      const fixable = site.exact && site.value.kind === "literal";
      return { code, message: `${subject} ${problem}`, suggestions, certain, ...(fixable && { adopt }) };
    }
    case "empty": {
      const optional = membersOf(misfit.wanted).some(({ kind }) => kind === "undefined");
      const repair = `${written === "this" ? "value" : written} ?? ${optional ? "undefined" : fallbackThatFits(misfit.wanted)}`;
      const message = `${subject} needs a value, but ${written} may be ${emptiness(misfit.found)}, which would stop the step. Give a fallback, as in ${repair}, or test it with if first.`;
      return { code: "maybe-empty", message, ...(site.exact && { suggestions: [repair], subject: site.value }) };
    }
    case "type": {
      const wanted = describeType(misfit.wanted);
      if (site.exact && site.value.kind === "undefined")
        return { code: "missing-input", message: `${subject} is not filled in. Give it ${wanted}.` };
      const detail = detailOf(misfit.wanted) ?? (membersOf(misfit.found).every(isEmpty) ? "a value" : undefined);
      const advice = detail ? `Give it ${detail}.` : conversionAdvice(misfit.found, misfit.wanted);
      const message = `${subject} must be ${wanted}, but ${written} is ${describeType(misfit.found)}. ${advice}`;
      return {
        code: "type-mismatch",
        message,
        fix: site.exact ? conversionFor(site.value, misfit.found, misfit.wanted) : undefined,
      };
    }
  }
}

function wordUnknown(misfit: Misfit & { kind: "unknown" }, { entry, owner }: Site, label: string): Finding {
  const { suggestions, certain, choices, advice, refusal } = misfit;
  const path = showPath(misfit);
  const at = entry && { at: entry };
  if (refusal)
    return {
      code: "unknown-input",
      message: `${label} cannot take "${path}": ${refusal.replace(/\.$/, "")}. Remove it.`,
      ...at,
    };
  const finding: Finding = {
    code: "unknown-input",
    message: `${label} has no "${path}". ${advice ?? advise(misfit, choices, "It takes")}`,
    suggestions,
    ...at,
  };
  if (advice || !entry || !owner) return finding;
  const adopt = (key: string): Change => ({
    replace: owner,
    with: { kind: "object", entries: owner.entries.map((other) => (other === entry ? { ...entry, key } : other)) },
  });
  return { ...finding, certain, adopt };
}
