import { Command, InvalidArgumentError, Option } from "commander";

type Action = (...args: never[]) => Promise<void>;

/** A command's code is loaded only when it runs, which keeps the quick ones quick. */
function lazy<Module extends Record<Name, Action>, Name extends string>(
  load: () => Promise<Module>,
  name: Name,
): (...args: unknown[]) => Promise<void> {
  return async (...args) => (await load())[name](...(args as never[]));
}

function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

const json = (): Option => new Option("--json", "print the result as JSON");
const data = (): Option =>
  new Option("--data <dir>", "where the server keeps its data").env("HEDDLE_DATA").default(".data");
const source = (): Option =>
  new Option(
    "--source <name=file>",
    "add the steps of an OpenAPI document or an MCP tools/list result; repeatable",
  ).argParser((value, earlier: string[] | undefined) => [...(earlier ?? []), value]);

function addOfflineCommands(program: Command): void {
  program.commandsGroup("With no server:");
  const command = (usage: string, description: string): Command =>
    program.command(usage).description(description).addOption(source()).addOption(json());

  command("check <files...>", "find every mistake that can be known before a run").action(
    lazy(() => import("./commands/check.ts"), "check"),
  );
  command("rehearse <file>", "run a workflow without calling anything, and list what it would do")
    .option("--trigger <file>", "the event, as JSON (default: a sample)")
    .option("--results <file>", 'what steps give: { "app.step": { "output": … } or { "error": "…" } or a list }')
    .option("--now <time>", "where the clock starts")
    .action(lazy(() => import("./commands/rehearse.ts"), "rehearse"));
  command("test <files...>", "rehearse the tests that are saved in workflows").action(
    lazy(() => import("./commands/test.ts"), "test"),
  );
  command("catalog", "list the steps that workflows can use")
    .option("--search <text>", "rank the steps, best first")
    .option("--limit <n>", "how many a search gives", wholeNumber(1, 10_000), 50)
    .option("--sdk", "print the typed SDK module instead")
    .action(lazy(() => import("./commands/catalog.ts"), "catalog"));
}

function addRemoteCommands(program: Command): void {
  program.commandsGroup("With HEDDLE_URL and HEDDLE_TOKEN:");
  const command = (usage: string, description: string): Command =>
    program.command(usage).description(description).addOption(json());

  command("pull", "save the workspace's catalog, SDK and workflows in a folder")
    .argument("[dir]", "the folder", ".")
    .option("--force", "replace files that have changes of yours")
    .action(lazy(() => import("./commands/pull.ts"), "pull"));
  command("push <file>", "save a workflow as a draft")
    .option("--publish", "publish it too")
    .option("--force", "replace what was changed in the app since the last pull")
    .action(lazy(() => import("./commands/push.ts"), "push"));
  command("run <workflow>", "run a published workflow now, by its name or id")
    .option("--input <file>", "a manual trigger's input or a webhook's body, as JSON")
    .option("--no-wait", "return as soon as the run is accepted")
    .action(lazy(() => import("./commands/runs.ts"), "run"));
  command("runs [id]", "list the latest runs, or show one")
    .option("--workflow <workflow>", "only this workflow's, by its name or id")
    .option("--status <statuses>", "only these, such as failed,needs_attention")
    .option("--limit <n>", "how many", wholeNumber(1, 200), 20)
    .action(lazy(() => import("./commands/runs.ts"), "runs"));
}

function addOperatorCommands(program: Command): void {
  program.commandsGroup("For the operator:");
  program
    .command("start")
    .description("start Heddle, with its own Postgres and Temporal unless the settings name others")
    .addOption(data())
    .addOption(new Option("--port <n>", "the port").env("HEDDLE_PORT").argParser(wholeNumber(0, 65_535)).default(3000))
    .addOption(new Option("--host <address>", "the address to listen on").env("HEDDLE_HOST").default("127.0.0.1"))
    .addOption(new Option("--role <role>", "be only this part, beside other processes").choices(["web", "worker"]))
    .action(lazy(() => import("./commands/start.ts"), "start"));

  const admin = program.command("admin").description("look after a server");
  const command = (usage: string, description: string): Command =>
    admin.command(usage).description(description).addOption(data()).addOption(json());
  const load = (): Promise<typeof import("./commands/admin.ts")> => import("./commands/admin.ts");
  command("workspace <name>", "make a workspace, and print an API key for it").action(lazy(load, "workspace"));
  command("backup <folder>", "copy the database, the files and the keys, while it runs").action(
    lazy(() => import("./commands/backup.ts"), "backup"),
  );
  command("restore <folder>", "fill a new data folder from a backup").action(
    lazy(() => import("./commands/backup.ts"), "restore"),
  );
  command("rotate-key", "encrypt every secret with a new key").action(lazy(load, "rotateKey"));
}

export function createProgram(version: string): Command {
  const program = new Command("heddle")
    .description("Check, rehearse, publish and run Heddle workflows.")
    .version(version)
    .showHelpAfterError("Add --help to see how to call it.")
    .exitOverride();
  addOfflineCommands(program);
  addRemoteCommands(program);
  addOperatorCommands(program);
  return program;
}
