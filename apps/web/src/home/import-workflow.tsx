import { Upload } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useRef } from "react";
import { useOperationMutation } from "@/api";
import { Button } from "@/ui/button";
import { toast } from "@/ui/toast";

/** Far above what the server takes. It only keeps a wrongly picked video from freezing the tab. */
const LARGEST_BYTES = 30_000_000;

export function ImportWorkflow(): ReactNode {
  const router = useRouter();
  const picker = useRef<HTMLInputElement>(null);
  const upload = useOperationMutation("workflows.import", { onSuccess: ({ id }) => router.push(`/workflow?id=${id}`) });
  async function read(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    if (!file) return;
    if (file.size > LARGEST_BYTES)
      toast.error(`${file.name} is too large to be a workflow. Pick an exported .ts or .json file.`);
    else upload.mutate({ content: await file.text() });
    input.value = "";
  }
  return (
    <>
      <input ref={picker} type="file" accept=".ts,.json,.js,.txt" hidden onChange={(event) => read(event.target)} />
      <Button icon={<Upload />} loading={upload.isPending} onClick={() => picker.current?.click()}>
        Import
      </Button>
    </>
  );
}
