import clsx from "clsx";
import { Mail } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useOperation } from "@/api";
import { LinkedText } from "@/ui/linked-text";
import { EmptyState, Loaded } from "@/ui/states";
import { TimeAgo } from "@/ui/time";

export function Mailbox(): ReactNode {
  const mailbox = useOperation("demo.mailbox", {}, { live: ["demo"] });
  const [openId, setOpenId] = useState<string>();
  return (
    <div className="card h-[max(24rem,calc(100dvh-20.5rem))] overflow-hidden">
      <Loaded query={mailbox}>
        {({ mails }) => {
          const open = mails.find(({ id }) => id === openId) ?? mails[0];
          if (!open) {
            return (
              <EmptyState icon={<Mail />} title="No email yet" className="h-full">
                Whatever address a workflow writes to, the demo company's mail lands here.
              </EmptyState>
            );
          }
          return (
            <div className="flex h-full">
              <ul aria-label="Emails" className="w-36 shrink-0 divide-y overflow-y-auto border-r sm:w-72">
                {mails.map(({ id, at, to, subject }) => (
                  <li key={id}>
                    <button
                      type="button"
                      aria-current={id === open.id}
                      onClick={() => setOpenId(id)}
                      className={clsx(
                        "block w-full px-3 py-2 text-left -outline-offset-2",
                        id === open.id ? "bg-hover" : "hover:bg-subtle",
                      )}
                    >
                      <span className="block truncate font-medium">{subject || "No subject"}</span>
                      <span className="flex justify-between gap-2 text-xs text-muted">
                        <span className="truncate">{to.join(", ")}</span>
                        <TimeAgo time={at} className="shrink-0" />
                      </span>
                    </button>
                  </li>
                ))}
              </ul>
              <article
                tabIndex={0}
                className="flex min-w-0 flex-1 flex-col overflow-y-auto p-5 wrap-anywhere -outline-offset-2"
              >
                <h3 className="text-base font-semibold">{open.subject || "No subject"}</h3>
                <p className="mt-1 mb-4 border-b pb-4 text-muted">
                  From {open.from} to {open.to.join(", ")}
                </p>
                {open.html ? (
                  <iframe
                    title="The email"
                    sandbox=""
                    srcDoc={open.html}
                    className="w-full flex-1 rounded-md bg-white"
                  />
                ) : (
                  <p className="whitespace-pre-wrap">
                    <LinkedText text={open.text} />
                  </p>
                )}
              </article>
            </div>
          );
        }}
      </Loaded>
    </div>
  );
}
