import type { DemoServers } from "@heddle/demo";
import { perPlatform, type Platform } from "../kernel/platform.ts";
import { companiesOf } from "./companies.ts";

/** The address that demo connections hold. It never changes, whichever process or port answers it. */
export const DEMO_HOST = "demo.heddle.internal";
export const DEMO_SMTP_PORT = 25;

/** Each process starts its own at first use. They share nothing but the database. */
const serversOf = perPlatform(async (platform): Promise<DemoServers> => {
  const { startDemoServers } = await import("@heddle/demo");
  const servers = await startDemoServers(companiesOf(platform));
  platform.onClose(() => servers.close());
  return servers;
});

/** Where the outbound guard sends a connection to `DEMO_HOST`: to one of this process's two ports, and nowhere else. */
export async function demoAddress(platform: Platform, port: number): Promise<{ address: string; port: number }> {
  const { httpPort, smtpPort } = await serversOf(platform);
  return { address: "127.0.0.1", port: port === DEMO_SMTP_PORT ? smtpPort : httpPort };
}
