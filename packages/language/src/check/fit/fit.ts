import type { ExpressionOf } from "../../tree/expression.ts";
import {
  isEmpty,
  isScalar,
  membersOf,
  type ListType,
  type Member,
  type ObjectType,
  type Scalar,
  type Type,
} from "../../types/type.ts";
import { filterMembers } from "../../types/union.ts";
import { lengthProblem } from "../../values/constraints.ts";
import type { NameSite } from "../context.ts";
import { under, type Misfit } from "./misfit.ts";
import { fitObject } from "./objects.ts";
import { fitScalar } from "./scalars.ts";

const FITS: Misfit[] = [];
const MOST_MISFITS = 20;
/** Merged recursive schemas unfold without repeating. What lies deeper is left to the run. */
const MOST_DEPTH = 40;
const MOST_DEPTH_OF_SCHEMAS = 6;

type Names = ReadonlyMap<ExpressionOf<"named">, NameSite>;

/** Tells each name that the source may hold which lookup it has reached. */
export function reachLookup(names: Names, source: Type, target: Type): void {
  if (names.size === 0) return;
  for (const member of membersOf(source)) {
    if (!("names" in member) || !member.names) continue;
    const lookup = membersOf(target)
      .map((wanted) => ("schema" in wanted ? wanted.schema?.["x-ref"] : undefined))
      .find(Boolean);
    for (const named of lookup ? member.names : []) names.get(named)!.lookup ??= lookup;
  }
}

/** Every way in which a value of one type may fail to be what is wanted. */
export function fit(source: Type, target: Type, names: Names): Misfit[] {
  return new Fitting(names).fit(source, target);
}

function isUnlisted({ kind, values }: Scalar): boolean {
  return kind !== "boolean" && values === undefined;
}

class Fitting {
  private readonly names: Names;
  private readonly seen = new Map<Member, Map<Member, Misfit[]>>();
  private depth = 0;

  constructor(names: Names) {
    this.names = names;
  }

  readonly fit = (source: Type, target: Type): Misfit[] => {
    reachLookup(this.names, source, target);
    if (source === target || source.kind === "any" || target.kind === "any") return FITS;
    const targets = membersOf(target);
    // Most inputs are given plain text or a number, which has no listed values to be held against anything.
    if (
      isScalar(source) &&
      isUnlisted(source) &&
      !source.schema?.format &&
      targets.some((wanted) => wanted.kind === source.kind && isUnlisted(wanted as Scalar))
    )
      return FITS;
    let misfits = FITS;
    let lacking = 0;
    for (const member of membersOf(source)) {
      const alike = targets.filter(({ kind }) => kind === member.kind);
      if (isEmpty(member)) lacking += alike.length === 0 ? 1 : 0;
      else if (alike.length === 0)
        return [{ kind: "type", severity: "error", path: [], found: source, wanted: target }];
      else if (!misfits.some(({ severity }) => severity === "error")) {
        const found = isScalar(member)
          ? fitScalar(member, alike as Scalar[], member !== source)
          : this.fitClosest(member, alike);
        if (found.length > 0) misfits = found;
      }
    }
    if (lacking === 0 || misfits.some(({ severity }) => severity === "error")) return misfits;
    if (lacking === membersOf(source).length)
      return [{ kind: "type", severity: "error", path: [], found: source, wanted: target }];
    const found = filterMembers(
      source,
      (member) => isEmpty(member) && !targets.some(({ kind }) => kind === member.kind),
    );
    return [{ kind: "empty", severity: "warning", path: [], found, wanted: target }, ...misfits];
  };

  private fitClosest(source: Member, targets: Member[]): Misfit[] {
    let closest: { misfits: Misfit[]; target: Member } | undefined;
    for (const target of targets) {
      const misfits = this.fitContainer(source as ListType | ObjectType, target as ListType | ObjectType);
      if (misfits.length === 0) return FITS;
      if (!closest || remoteness(misfits, target) < remoteness(closest.misfits, closest.target))
        closest = { misfits, target };
    }
    return closest!.misfits;
  }

  private fitContainer(source: ListType | ObjectType, target: ListType | ObjectType): Misfit[] {
    if (source === target || source.base === target) return FITS;
    if (this.depth > (source.schema ? MOST_DEPTH_OF_SCHEMAS : MOST_DEPTH)) return FITS;
    let results = this.seen.get(source);
    if (!results) this.seen.set(source, (results = new Map()));
    let misfits = results.get(target);
    if (misfits) return misfits;
    results.set(target, FITS);
    this.depth++;
    misfits =
      source.kind === "array"
        ? this.fitList(source, target as ListType)
        : fitObject(source, target as ObjectType, this.fit);
    this.depth--;
    // A service's data that is passed on whole is one value, and so at most one mistake.
    if (source.schema && misfits.length > 1)
      misfits = [misfits.find(({ severity }) => severity === "error") ?? misfits[0]!];
    if (misfits.length > MOST_MISFITS)
      misfits = misfits.toSorted((a, b) => a.severity.localeCompare(b.severity)).slice(0, MOST_MISFITS);
    results.set(target, misfits);
    return misfits;
  }

  private fitList(source: ListType, target: ListType): Misfit[] {
    if (!source.elements) return under("*", this.fit(source.item(), target.item()));
    const problem = target.schema && lengthProblem(target.schema, source.elements.length);
    if (problem) return [{ kind: "value", code: "invalid-value", severity: "error", path: [], problem: `${problem}.` }];
    return source.elements.flatMap((item, index) =>
      under(index, this.fit(item, target.elements?.[index] ?? target.item())),
    );
  }
}

/** Among the forms that an input allows, the meant one is that whose tag matches, and then that with the fewest faults. */
function remoteness(misfits: Misfit[], target: Member): number {
  let score = 0;
  for (const { kind, path, severity } of misfits) {
    const tag =
      kind === "value" && path.length === 1 && target.kind === "object"
        ? target.fields.get(String(path[0]))?.type()
        : undefined;
    if (tag && isScalar(tag) && tag.values?.length === 1) score += 5;
    else
      score +=
        severity === "warning" ? 0.01 : path.length === 1 && (kind === "unknown" || kind === "missing") ? 1.5 : 1;
  }
  return score;
}
