import assert from "node:assert/strict";
import { test } from "node:test";
import { parseItems } from "../../src/feeds/items.ts";

const texts = async (feed) =>
  (await parseItems(feed, "https://example.com")).items.map(({ title, summary }) => [title, summary]);

test("a feed's text is read as HTML only where its format says so", async () => {
  const atom = `<feed xmlns="http://www.w3.org/2005/Atom"><title>News</title>
    <entry><id>1</id><title type="html"><![CDATA[It&#8217;s <b>big</b>]]></title><summary type="text">use &lt;name&gt;</summary></entry>
    <entry><id>2</id><title>a &lt;b&gt;</title><content type="html">&lt;p&gt;Hi&lt;/p&gt;</content></entry></feed>`;
  assert.deepEqual(await texts(atom), [
    ["It’s big", "use <name>"],
    ["a <b>", "Hi"],
  ]);
  const items = [
    { id: "1", title: "A", content_text: "use <name>" },
    { id: "2", title: "B", content_html: "<p>Hi</p>" },
  ];
  const json = JSON.stringify({ version: "https://jsonfeed.org/version/1.1", title: "News", items });
  assert.deepEqual(await texts(json), [
    ["A", "use <name>"],
    ["B", "Hi"],
  ]);
});
