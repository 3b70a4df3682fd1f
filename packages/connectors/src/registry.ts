import { approval, wait, workflows } from "./core/flow.ts";
import { http } from "./core/http/index.ts";
import { core } from "./core/triggers.ts";
import { email } from "./email/index.ts";
import { gmail } from "./gmail/index.ts";
import type { Connector } from "./kit/connector.ts";
import { mcp } from "./mcp/index.ts";
import { openapi } from "./openapi/index.ts";
import { slack } from "./slack/index.ts";

/** Every connector, in the palette's order. None may load an SDK until a client is made. */
export const connectors: Connector[] = [core, http, wait, approval, workflows, slack, email, gmail, mcp, openapi];
