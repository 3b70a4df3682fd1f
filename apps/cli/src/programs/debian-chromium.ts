import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

const PACKAGES = ["chromium", "fonts-liberation"];

const WRAPPER = `#!/bin/sh
root="$(dirname "$0")/.."
for folder in "$root"/usr/lib/*-linux-gnu "$root"/usr/lib/*-linux-gnu/pulseaudio "$root"/lib/*-linux-gnu; do
  LD_LIBRARY_PATH="$folder\${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
done
export LD_LIBRARY_PATH FONTCONFIG_FILE="$root/fonts.conf"
exec "$root/usr/lib/chromium/chromium" "$@"
`;

const FONTS = `<fontconfig>
  <dir>/usr/share/fonts</dir>
  <dir prefix="relative">usr/share/fonts</dir>
  <cachedir prefix="xdg">fontconfig</cachedir>
</fontconfig>
`;

/** Unpacks Debian's Chromium, and the libraries that the machine lacks, into a folder. That needs no root. */
export function unpackChromium(prefix: string): void {
  const apt = path.join(prefix, "apt");
  for (const folder of ["lists/partial", "archives/partial"]) mkdirSync(path.join(apt, folder), { recursive: true });
  const options = [`Dir::State::lists=${apt}/lists`, `Dir::Cache=${apt}`, "Debug::NoLocking=1"].flatMap((option) => [
    "-o",
    option,
  ]);
  const succeeds = (command: string, args: string[]): boolean =>
    spawnSync(command, args, { stdio: "ignore" }).status === 0;

  succeeds("apt-get", [...options, "update"]);
  const unpacked =
    succeeds("apt-get", [...options, "install", "--yes", "--download-only", "--no-install-recommends", ...PACKAGES]) &&
    readdirSync(path.join(apt, "archives"))
      .filter((file) => file.endsWith(".deb"))
      .every((file) => succeeds("dpkg-deb", ["--extract", path.join(apt, "archives", file), prefix]));
  rmSync(apt, { recursive: true });
  if (!unpacked || !existsSync(path.join(prefix, "usr/lib/chromium/chromium"))) return;

  mkdirSync(path.join(prefix, "bin"), { recursive: true });
  writeFileSync(path.join(prefix, "fonts.conf"), FONTS);
  writeFileSync(path.join(prefix, "bin/chromium"), WRAPPER, { mode: 0o755 });
}
