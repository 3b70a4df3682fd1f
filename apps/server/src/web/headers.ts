import { hash } from "node:crypto";
import type { Settings } from "@heddle/platform";

const INLINE_SCRIPT = /<script(?![^>]*\ssrc=)[^>]*>([\s\S]*?)<\/script>/g;

/** A page may run our files, and exactly the inline scripts that it was built with. */
export function pageHeaders(html: string, settings: Settings): Record<string, string> {
  const scripts = Array.from(
    html.matchAll(INLINE_SCRIPT),
    ([, code = ""]) => `'sha256-${hash("sha256", code, "base64")}'`,
  );
  const policy = [
    "default-src 'self'",
    ["script-src 'self'", ...new Set(scripts)].join(" "),
    // The canvas and the code editor position things with style attributes.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    `connect-src 'self'${settings.pubnubSecretKey ? ` ${new URL(settings.pubnubOrigin).origin}` : ""}`,
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ];
  return {
    "content-security-policy": policy.join("; "),
    "referrer-policy": "same-origin",
    "x-frame-options": "DENY",
    ...(settings.publicUrl.startsWith("https:") && { "strict-transport-security": "max-age=31536000" }),
  };
}
