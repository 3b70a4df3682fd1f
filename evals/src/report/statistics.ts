export type Estimate = { value: number; low: number; high: number };

const Z = 1.96;

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/** Wilson's 95% interval. Trials of one case are not independent, so the sample's size is the number of cases. */
export function passRate(ratesByCase: number[]): Estimate {
  const [value, n] = [mean(ratesByCase), ratesByCase.length];
  const centre = (value + Z ** 2 / (2 * n)) / (1 + Z ** 2 / n);
  const margin = (Z * Math.sqrt((value * (1 - value)) / n + Z ** 2 / (4 * n ** 2))) / (1 + Z ** 2 / n);
  return { value, low: Math.max(0, centre - margin), high: Math.min(1, centre + margin) };
}

/** The mean change over the cases that both runs have, with its 95% interval. */
export function pairedChange(baseline: Map<string, number>, candidate: Map<string, number>): Estimate {
  const changes = [...candidate].flatMap(([id, rate]) =>
    baseline.has(id) ? [rate - (baseline.get(id) as number)] : [],
  );
  const value = mean(changes);
  const variance = mean(changes.map((change) => (change - value) ** 2));
  const margin = Z * Math.sqrt(variance / Math.max(1, changes.length - 1));
  return { value, low: value - margin, high: value + margin };
}

const percent = (share: number): string => `${Math.round(100 * share)}%`;

export const describeEstimate = ({ value, low, high }: Estimate): string =>
  `${percent(value)} (${percent(low)} to ${percent(high)})`;
