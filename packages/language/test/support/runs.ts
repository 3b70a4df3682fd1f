/** The seeds of a property test. `HEDDLE_TEST_SCALE=20` runs twenty times as many. */
export function seeds(usual: number): number[] {
  return Array.from({ length: runs(usual) }, (_, seed) => seed);
}

export function runs(usual: number): number {
  return usual * Number(process.env.HEDDLE_TEST_SCALE ?? 1);
}
