import { type Json, jsonOrUndefined } from "@heddle/language";
import { type ReactNode, useState } from "react";
import { FormDialog } from "@/ui/dialog";
import { Field } from "@/ui/field";
import { Textarea } from "@/ui/input";

/** JSON, or the text of a form post. */
function readSample(text: string): Json | undefined {
  const sample = text.trim();
  if (/^[\w.%[\]-]+=\S*$/.test(sample)) return Object.fromEntries(new URLSearchParams(sample));
  const value = jsonOrUndefined(sample);
  return typeof value === "object" && value !== null ? value : undefined;
}

type SampleProps = {
  title: string;
  description: string;
  action: string;
  onSample(sample: Json): void;
  onClose(): void;
};

export function SampleDialog({ onSample, onClose, ...words }: SampleProps): ReactNode {
  const [text, setText] = useState("");
  const [error, setError] = useState<string>();
  function submit(): void {
    const sample = readSample(text);
    if (sample === undefined)
      return setError(
        "This is not JSON. Copy the whole example, from its first { to its last }, with straight quotes.",
      );
    onSample(sample);
    onClose();
  }
  return (
    <FormDialog {...words} size="md" onSubmit={submit} onClose={onClose}>
      <Field label="Sample" error={error}>
        <Textarea
          spellCheck={false}
          value={text}
          onChange={({ target }) => setText(target.value)}
          placeholder={'{ "name": "Example Ltd", "amount": 1200 }'}
          className="min-h-40 font-mono text-xs"
        />
      </Field>
    </FormDialog>
  );
}
