import clsx from "clsx";
import {
  Braces,
  Clapperboard,
  Clock,
  Cloud,
  CloudSun,
  Code,
  Globe,
  Hash,
  Hourglass,
  Image,
  Laptop,
  LayoutGrid,
  LifeBuoy,
  type LucideIcon,
  Mail,
  MousePointerClick,
  Music,
  Phone,
  Sparkles,
  UserCheck,
  Webhook,
  Workflow,
} from "lucide-react";
import type { ReactNode } from "react";
import { siDiscord, siGithub, siGmail, siModelcontextprotocol, siOkta, siRss } from "simple-icons";

/** A glyph is an icon, or the path of a brand's own mark. */
type Look = [glyph: LucideIcon | string, colour: string];

const SLATE = "#64687a";

const LOOKS: Record<string, Look> = {
  manual: [MousePointerClick, SLATE],
  webhook: [Webhook, "#c2417a"],
  schedule: [Clock, "#0e8585"],
  http: [Globe, "#3f6fd1"],
  code: [Code, SLATE],
  wait: [Hourglass, "#b7791f"],
  approval: [UserCheck, "#238a54"],
  workflows: [Workflow, "#5451d6"],
  slack: [Hash, "#7c2d82"],
  salesforce: [Cloud, "#0d8fd0"],
  calls: [Phone, "#8039df"],
  okta: [siOkta.path, "#1662dd"],
  microsoft365: [LayoutGrid, "#d8500f"],
  snipeit: [Laptop, "#2f80ad"],
  email: [Mail, "#d1493f"],
  gmail: [siGmail.path, "#d1493f"],
  discord: [siDiscord.path, "#5865f2"],
  weather: [CloudSun, "#2492c9"],
  feeds: [siRss.path, "#e07a10"],
  desk: [LifeBuoy, "#128a72"],
  ai: [Sparkles, "#8b4fe0"],
  openai: [Image, "#2b8a7a"],
  veo: [Clapperboard, "#c93f8d"],
  gemini: [Music, "#4a6fdc"],
  mcp: [siModelcontextprotocol.path, "#3d404d"],
  openapi: [Braces, "#55902c"],
  github: [siGithub.path, "#3d404d"],
};

const SIZES = { sm: "size-5 rounded-[5px]", md: "size-7 rounded-[7px]", lg: "size-9 rounded-[9px]" };

type Props = {
  /** An app's name, or a step's or trigger's: `slack`, `slack.postMessage`, `webhook`. */
  app: string;
  /** Gives the icon of an app that a tenant added: `mcp` or `openapi`. */
  connector?: string;
  size?: keyof typeof SIZES;
  className?: string;
};

export function AppIcon({ app, connector = "", size = "md", className }: Props): ReactNode {
  const known = [app.split(".")[0]!.toLowerCase(), connector].find((name) => Object.hasOwn(LOOKS, name));
  const [Glyph, colour] = known ? LOOKS[known]! : [LayoutGrid, SLATE];
  return (
    <span
      aria-hidden
      style={{ background: colour }}
      className={clsx("inline-flex shrink-0 items-center justify-center text-white", SIZES[size], className)}
    >
      {typeof Glyph === "string" ? (
        <svg viewBox="0 0 24 24" className="size-[55%] fill-current">
          <path d={Glyph} />
        </svg>
      ) : (
        <Glyph className="size-[58%] stroke-2" />
      )}
    </span>
  );
}
