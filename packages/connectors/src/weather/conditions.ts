/** The first of the WMO's weather codes that has each meaning. */
const CONDITIONS = [
  [0, "clear"],
  [1, "partly cloudy"],
  [3, "overcast"],
  [45, "fog"],
  [51, "drizzle"],
  [61, "rain"],
  [66, "freezing rain"],
  [71, "snow"],
  [80, "rain"],
  [85, "snow"],
  [95, "thunderstorm"],
] as const;

export type Condition = (typeof CONDITIONS)[number][1];

export const CONDITION_NAMES = [...new Set(CONDITIONS.map(([, name]) => name))];

export function conditionOf(code: number): Condition {
  return CONDITIONS.findLast(([first]) => first <= code)?.[1] ?? "clear";
}
