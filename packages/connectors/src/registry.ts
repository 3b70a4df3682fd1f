import { calls } from "./calls/index.ts";
import { ai } from "./ai/index.ts";
import { code } from "./code/index.ts";
import { gemini } from "./media/gemini.ts";
import { veo } from "./media/veo.ts";
import { openai } from "./media/openai.ts";
import { approval, wait, workflows } from "./core/flow.ts";
import { http } from "./core/http/index.ts";
import { core } from "./core/triggers.ts";
import { desk } from "./desk/index.ts";
import { discord } from "./discord/index.ts";
import { email } from "./email/index.ts";
import { feeds } from "./feeds/index.ts";
import { gmail } from "./gmail/index.ts";
import type { Connector } from "./kit/connector.ts";
import { mcp } from "./mcp/index.ts";
import { microsoft365 } from "./microsoft365/index.ts";
import { okta } from "./okta/index.ts";
import { openapi } from "./openapi/index.ts";
import { salesforce } from "./salesforce/index.ts";
import { slack } from "./slack/index.ts";
import { snipeIt } from "./snipe-it/index.ts";
import { weather } from "./weather/index.ts";

/** Every connector, in the palette's order. None may load an SDK until a client is made. */
export const connectors: Connector[] = [
  core,
  http,
  wait,
  approval,
  workflows,
  code,
  ai,
  slack,
  email,
  gmail,
  salesforce,
  calls,
  desk,
  okta,
  microsoft365,
  snipeIt,
  discord,
  weather,
  feeds,
  openai,
  veo,
  gemini,
  mcp,
  openapi,
];
