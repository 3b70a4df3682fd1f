import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "@/ui/button";
import { ErrorNotice } from "@/ui/notice";

type CardProps = { title: string; description?: ReactNode; footer?: ReactNode; children?: ReactNode };

export function AuthCard({ title, description, footer, children }: CardProps): ReactNode {
  return (
    <>
      <div className="card space-y-5 rounded-xl p-6 wrap-anywhere sm:p-8">
        <div>
          <h1 className="text-lg font-semibold">{title}</h1>
          {description && <p className="mt-1 text-muted">{description}</p>}
        </div>
        {children}
      </div>
      {footer && <p className="mt-5 text-center text-muted">{footer}</p>}
    </>
  );
}

type FormProps = {
  action: string;
  /** Gets each named field's text. */
  onSubmit(fields: Record<string, string>): Promise<unknown>;
  children?: ReactNode;
};

export function AuthForm({ action, onSubmit, children }: FormProps): ReactNode {
  const submit = useMutation({ mutationFn: onSubmit });
  return (
    <form
      method="post"
      className="space-y-4"
      onSubmit={(event) => {
        event.preventDefault();
        submit.mutate(Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>);
      }}
    >
      {children}
      <ErrorNotice error={submit.error} />
      <Button type="submit" variant="primary" size="lg" className="w-full" loading={submit.isPending}>
        {action}
      </Button>
    </form>
  );
}
