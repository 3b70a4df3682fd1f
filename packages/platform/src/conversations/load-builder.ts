/** The builder is loaded at first use, so that it costs nothing at start. */
export const builder = (): Promise<typeof import("@heddle/builder")> => import("@heddle/builder");
