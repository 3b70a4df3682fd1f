import { valueChoices } from "./input-choices.ts";
import { slotAt } from "./slot.ts";
import type { GuidedChoice, Session, Target } from "./state.ts";
import { namesOption } from "./wording.ts";

/** Values for an optional input that the request names, such as a team or a priority. The checker never asks for those. */
export async function namedOptions(session: Session, target: Target): Promise<GuidedChoice[]> {
  const { wish } = session.guided;
  const slot = slotAt(session, target);
  if (!slot.schema["x-ref"] && !slot.schema.enum) return [];
  return (await valueChoices(session, target, slot, wish))
    .filter(({ label }) => namesOption(wish, label))
    .slice(0, 2)
    .map((choice) => ({ ...choice, label: `Set “${slot.title}” to “${choice.label}”` }));
}
