import clsx from "clsx";
import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import { IconButton } from "./button";
import { toast } from "./toast";

export function CopyButton({ text, label = "Copy" }: { text: string; label?: string }): ReactNode {
  const [copied, setCopied] = useState(false);
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    } catch {
      toast.error("The browser did not allow copying. Select the text and copy it yourself.");
    }
  }
  return (
    <IconButton size="sm" label={copied ? "Copied" : label} onClick={copy}>
      {copied ? <Check className="text-success" /> : <Copy />}
    </IconButton>
  );
}

/** An address, key or command, with a button that copies it. */
export function CopyBlock({ text, label, className }: { text: string; label?: string; className?: string }): ReactNode {
  return (
    <div className={clsx("flex items-start gap-1 rounded-md border bg-subtle p-0.5 pl-2.5", className)}>
      <code className="min-w-0 flex-1 py-1.5 font-mono text-xs whitespace-pre-wrap wrap-anywhere">{text}</code>
      <CopyButton text={text} label={label} />
    </div>
  );
}
