import ipaddr from "ipaddr.js";

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");
/** Azure's host agent, which is the one cloud metadata service outside the reserved ranges. */
const AZURE_HOST_AGENT = "168.63.129.16";

const RANGE_NAMES: Record<string, AddressKind> = {
  unicast: "public",
  loopback: "loopback",
  linkLocal: "link-local",
  private: "private",
  uniqueLocal: "private",
  carrierGradeNat: "private",
};

export type AddressKind = "public" | "loopback" | "private" | "link-local" | "reserved";

/** Only ordinary global addresses are public. Ranges that tunnel an IPv4 address are reserved, whatever it is. */
export function classifyAddress(address: string): AddressKind {
  if (!ipaddr.isValid(address)) return "reserved";
  const parsed = ipaddr.process(address);
  const kind = RANGE_NAMES[parsed.range()] ?? "reserved";
  if (kind !== "public") return kind;
  if (parsed.kind() === "ipv6") return parsed.match(GLOBAL_IPV6) ? "public" : "reserved";
  return parsed.toString() === AZURE_HOST_AGENT ? "reserved" : "public";
}

/** One spelling for each host: lower case, no brackets or final dot, and addresses in their usual form. */
export function normalizeHost(host: string): string {
  const bare = host.replace(/^\[(.*)\]$/, "$1");
  const name = URL.parse(`http://${bare.includes(":") ? `[${bare}]` : bare}`)?.hostname ?? bare.toLowerCase();
  return name.replace(/^\[(.*)\]$/, "$1").replace(/\.$/, "");
}

/** An entry of the operator's list: `host:port`, or a host alone for all its ports. */
export function allowKey(entry: string): string {
  const [, host = entry, port = "*"] = /^(\[.*\]|[^:]*)(?::(\d+))?$/.exec(entry.trim()) ?? [];
  return `${normalizeHost(host)} ${port}`;
}

/** The resolved addresses that may be connected to. */
export function permittedAddresses(
  host: string,
  port: number,
  addresses: string[],
  allowed: ReadonlySet<string>,
): string[] {
  const listed = (name: string): boolean => ["*", port].some((each) => allowed.has(`${normalizeHost(name)} ${each}`));
  return listed(host)
    ? addresses
    : addresses.filter((address) => listed(address) || classifyAddress(address) === "public");
}
