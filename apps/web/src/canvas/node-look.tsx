import { type Catalog, describeNode, describeTrigger, findApp, type Node, type Trigger } from "@heddle/language";
import { capitalize } from "@heddle/language/views/words";
import clsx from "clsx";
import {
  Columns3,
  CornerDownLeft,
  Flag,
  Layers,
  LogOut,
  type LucideIcon,
  OctagonX,
  PenLine,
  Repeat,
  RotateCw,
  ShieldCheck,
  Split,
  Variable,
  Zap,
} from "lucide-react";
import type { ReactNode } from "react";
import { AppIcon } from "@/ui/app-icon";

export type BlockKind = Exclude<Node["kind"], "step">;

export const BLOCKS: Record<BlockKind, { title: string; icon: LucideIcon }> = {
  if: { title: "Branch", icon: Split },
  for: { title: "Loop over a list", icon: Repeat },
  each: { title: "Loop, several at once", icon: Layers },
  while: { title: "Repeat while", icon: RotateCw },
  parallel: { title: "At the same time", icon: Columns3 },
  try: { title: "Error path", icon: ShieldCheck },
  value: { title: "Value", icon: Variable },
  assign: { title: "Change a variable", icon: PenLine },
  return: { title: "Finish", icon: Flag },
  throw: { title: "Fail", icon: OctagonX },
  break: { title: "Leave the loop", icon: LogOut },
  continue: { title: "Skip to the next round", icon: CornerDownLeft },
};

/** `icon` is a catalog name, or a block's kind after a colon. */
export type Look = { icon: string; connector?: string; caption: string; text: string };

const looks = new WeakMap<Node, { catalog: Catalog; look: Look }>();

export function lookOf(node: Node, catalog: Catalog): Look {
  const known = looks.get(node);
  if (known?.catalog === catalog) return known.look;
  const text = describeNode(node, catalog);
  const app = node.kind === "step" ? findApp(catalog, node.step) : undefined;
  const look =
    node.kind === "step"
      ? {
          icon: node.step,
          connector: app?.connector,
          caption: app?.title ?? capitalize(node.step.split(".")[0]!),
          text,
        }
      : { icon: `:${node.kind}`, caption: BLOCKS[node.kind].title, text };
  if (node.title) look.caption = node.title;
  looks.set(node, { catalog, look });
  return look;
}

export function lookOfTrigger(trigger: Trigger | null, catalog: Catalog): Look {
  if (!trigger) return { icon: ":trigger", caption: "Trigger", text: "Choose what starts this workflow" };
  const connector = findApp(catalog, trigger.name)?.connector;
  return { icon: trigger.name, connector, caption: "Trigger", text: describeTrigger(trigger, catalog) };
}

export function NodeIcon(props: { look: Pick<Look, "icon" | "connector">; size?: "sm" | "md" }): ReactNode {
  const { look, size = "md" } = props;
  if (!look.icon.startsWith(":")) return <AppIcon app={look.icon} connector={look.connector} size={size} />;
  const Icon = look.icon === ":trigger" ? Zap : BLOCKS[look.icon.slice(1) as BlockKind].icon;
  return (
    <span
      aria-hidden
      className={clsx(
        "inline-flex shrink-0 items-center justify-center bg-accent-soft text-accent-text",
        size === "sm" ? "size-5 rounded-[5px]" : "size-7 rounded-[7px]",
      )}
    >
      <Icon className={clsx("size-[58%] stroke-2", look.icon === ":if" && "rotate-180")} />
    </span>
  );
}
