import { z } from "zod";
import { listConnections } from "../../connections/index.ts";
import { defineOperation } from "../../operations/define.ts";
import { notFound } from "../../operations/error.ts";
import { id } from "../../operations/shapes.ts";
import base from "./manifest.json" with { type: "json" };

const BOT_EVENTS = ["app_mention", "message.channels", "message.groups", "message.im"];

export const slackManifest = defineOperation({
  name: "conversations.slackManifest",
  description:
    "Get the manifest of the Slack app. With a Slack connection, it holds the address for events and buttons.",
  scope: "connections:write",
  method: "GET",
  path: "/slack-manifest",
  input: z.object({ connectionId: id.optional() }),
  output: z.object({ manifest: z.string(), createUrl: z.string() }),
  async handler({ platform, tenantId }, { connectionId }) {
    const connections = connectionId === undefined ? [] : await listConnections(platform, tenantId);
    const url = connections.find(
      (connection) => connection.id === connectionId && connection.connector === "slack",
    )?.inboundUrl;
    if (connectionId !== undefined && !url) throw notFound("Slack connection");
    const addresses = url && {
      event_subscriptions: { request_url: url, bot_events: BOT_EVENTS },
      interactivity: { is_enabled: true, request_url: url },
    };
    const manifest = { ...base, settings: { ...base.settings, ...addresses } };
    const query = new URLSearchParams({ new_app: "1", manifest_json: JSON.stringify(manifest) });
    return { manifest: JSON.stringify(manifest, null, 2), createUrl: `https://api.slack.com/apps?${query}` };
  },
});
