import { z } from "zod";
import { defineConnector } from "../kit/index.ts";
import { assignRequest } from "./assign-request.ts";
import { createChecklist } from "./create-checklist.ts";
import { createRequest } from "./create-request.ts";
import { discoverDesk } from "./discover.ts";
import { findRequests } from "./find-requests.ts";
import type { DeskService } from "./service.ts";
import { priorityLookup, teamLookup } from "./shapes.ts";
import { formSubmitted, requestChanged, requestCreated } from "./triggers.ts";
import { updateRequest } from "./update-request.ts";

export const desk = defineConnector({
  name: "desk",
  title: "Service desk",
  description: "Heddle's own help desk: forms, requests and checklists, with your teams, priorities and fields.",
  connection: "none",
  config: z.object({}),
  client: ({ host }): DeskService => host.desk,
  steps: [findRequests, createRequest, updateRequest, assignRequest, createChecklist],
  triggers: [formSubmitted, requestCreated, requestChanged],
  lookups: [teamLookup, priorityLookup],
  discover: async (service: DeskService) => discoverDesk(await service.setup()),
});
