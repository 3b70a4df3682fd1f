import { readFile } from "node:fs/promises";
import { ProtocolError, ProtocolErrorCode, ResourceNotFoundError, type Server } from "@modelcontextprotocol/server";

const resource = { uri: "heddle://guide", name: "guide", title: "The workflow language", mimeType: "text/markdown" };

const prompt = {
  name: "build_workflow",
  title: "Build a workflow",
  description: "Turn a chore into a checked, rehearsed workflow.",
  arguments: [{ name: "chore", description: "What should happen, and when.", required: true }],
};

export function readGuide(): Promise<string> {
  return readFile(new URL("./guide.md", import.meta.url), "utf8");
}

/** For clients that let a person attach a resource, or pick a prompt as a command. */
export function offerGuide(server: Server): void {
  server.setRequestHandler("resources/list", () => ({ resources: [resource] }));
  server.setRequestHandler("resources/templates/list", () => ({ resourceTemplates: [] }));
  server.setRequestHandler("resources/read", async ({ params }) => {
    if (params.uri !== resource.uri) throw new ResourceNotFoundError(params.uri);
    return { contents: [{ uri: resource.uri, mimeType: resource.mimeType, text: await readGuide() }] };
  });

  server.setRequestHandler("prompts/list", () => ({ prompts: [prompt] }));
  server.setRequestHandler("prompts/get", ({ params }) => {
    const chore = params.name === prompt.name ? params.arguments?.chore : undefined;
    if (!chore) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Ask for ${prompt.name}, and give a chore.`);
    const text = `Build this as a Heddle workflow. Call get_guide first, and ask me before you publish.\n\n${chore}`;
    return { messages: [{ role: "user", content: { type: "text", text } }] };
  });
}
