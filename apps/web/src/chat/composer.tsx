import clsx from "clsx";
import { ArrowUp, Square } from "lucide-react";
import type { ReactNode, Ref } from "react";
import { IconButton } from "@/ui/button";
import { Spinner } from "@/ui/spinner";

type Props = {
  ref?: Ref<HTMLTextAreaElement>;
  label: string;
  placeholder: string;
  value: string;
  onChange(value: string): void;
  onSend(text: string): void;
  /** Typing goes on; only sending waits. */
  disabled?: boolean;
  loading?: boolean;
  onStop?(): void;
  large?: boolean;
};

export function Composer({ ref, ...props }: Props): ReactNode {
  const { label, placeholder, value, onChange, onSend, disabled, loading, onStop, large } = props;
  const ready = !disabled && !loading && value.trim() !== "";
  return (
    <form
      className={clsx(
        "flex items-end gap-2 border border-line-strong bg-raised shadow-card focus-within:border-accent focus-within:ring-2 focus-within:ring-accent/20",
        large ? "rounded-xl p-2.5" : "rounded-lg p-1.5",
      )}
      onSubmit={(event) => {
        event.preventDefault();
        if (ready) onSend(value.trim());
      }}
    >
      <textarea
        ref={ref}
        aria-label={label}
        placeholder={placeholder}
        autoFocus={large}
        rows={1}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          event.currentTarget.form?.requestSubmit();
        }}
        className={clsx(
          "field-sizing-content max-h-48 min-w-0 flex-1 resize-none bg-transparent px-1.5 py-1 outline-none",
          large && "min-h-18 text-base",
        )}
      />
      {onStop ? (
        <IconButton label="Stop" size="sm" variant="secondary" onClick={onStop}>
          <Square className="size-3 fill-current" />
        </IconButton>
      ) : (
        <IconButton type="submit" label="Send" size={large ? "md" : "sm"} variant="primary" disabled={!ready}>
          {loading ? <Spinner /> : <ArrowUp />}
        </IconButton>
      )}
    </form>
  );
}
