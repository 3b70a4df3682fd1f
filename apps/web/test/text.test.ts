import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { nextPage } from "../src/auth/next-page.ts";
import { readMrkdwn } from "../src/demo/mrkdwn.ts";
import { formatDuration, formatRelative } from "../src/lib/format.ts";

test("sign-in returns only to pages of this site", () => {
  const origin = "https://heddle.example";
  const after = (next) => nextPage(`?next=${encodeURIComponent(next)}`, origin);
  assert.equal(after("/run?id=1"), `${origin}/run?id=1`);
  assert.equal(nextPage("", origin), `${origin}/`);
  for (const away of ["//other.example", "/\\other.example", "https://other.example", "javascript:alert(1)"]) {
    assert.equal(after(away), `${origin}/`);
  }
});

test("Slack's markup becomes styled text and safe links", () => {
  assert.deepEqual(readMrkdwn("*Won* <https://a.example/?a=1&amp;b=2|deal> snake_case_name <javascript:x|y>"), [
    { text: "Won", style: "bold" },
    { text: " " },
    { text: "deal", href: "https://a.example/?a=1&b=2" },
    { text: " snake_case_name " },
    { text: "y" },
  ]);
});

test("escaped text without style marks is shown as it was written", () => {
  const unit = fc.constantFrom("<", ">", "&", "|", "amp;", "lt;", " ", "é", "\n");
  const property = fc.property(fc.string({ unit }), (text) => {
    const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
    assert.equal(
      readMrkdwn(escaped)
        .map((piece) => piece.text)
        .join(""),
      text,
    );
  });
  fc.assert(property, { seed: 1 });
});

test("times read as people say them", () => {
  const now = Date.parse("2027-01-04T12:00:00Z");
  assert.equal(formatRelative("2027-01-04T11:59:40Z", now), "just now");
  assert.equal(formatRelative("2027-01-04T09:00:00Z", now), "3 hours ago");
  assert.equal(formatRelative("2027-01-04T12:05:00Z", now), "in 5 minutes");
  // 26 hours from late evening is not "tomorrow", so days are always counted.
  assert.equal(formatRelative("2027-01-05T14:00:00Z", now), "in 1 day");
  assert.deepEqual([12, 1500, 61_000, 3_660_000].map(formatDuration), ["12 ms", "1.5 s", "1 min 1 s", "1 h 1 min"]);
});
