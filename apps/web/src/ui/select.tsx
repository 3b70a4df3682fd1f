import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

export type SelectOption<Value extends string = string> = { value: Value; label: string; disabled?: boolean };

type Props<Value extends string> = Omit<ComponentProps<"select">, "value" | "onChange"> & {
  value: Value | undefined;
  onChange(value: NoInfer<Value>): void;
  options: readonly SelectOption<Value>[];
  placeholder?: string;
};

/** The browser's own list, which suits keyboards, screen readers and phones. `className` sizes it. */
export function Select<Value extends string>(props: Props<Value>): ReactNode {
  const { value, onChange, options, placeholder = "Choose…", className, ...rest } = props;
  const chosen = options.some((option) => option.value === value);
  return (
    <div className={clsx("relative", className)}>
      <select
        value={chosen ? value : ""}
        onChange={(event) => onChange(event.target.value as Value)}
        className={clsx("control h-8 cursor-pointer appearance-none truncate pr-7", !chosen && "text-faint")}
        {...rest}
      >
        {!chosen && (
          <option value="" disabled>
            {placeholder}
          </option>
        )}
        {options.map((option) => (
          <option key={option.value} value={option.value} disabled={option.disabled} className="text-fg">
            {option.label}
          </option>
        ))}
      </select>
      <ChevronDown className="pointer-events-none absolute top-2 right-2 text-faint" />
    </div>
  );
}
