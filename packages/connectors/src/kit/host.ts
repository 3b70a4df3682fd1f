import type { DeskService } from "../desk/service.ts";

/** Heddle's own services, already limited to one tenant. The platform implements them. */
export type HostServices = {
  files: {
    save(file: { name: string; mediaType: string; bytes: Uint8Array }): Promise<{ url: string }>;
  };
  desk: DeskService;
};
