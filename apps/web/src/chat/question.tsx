import type { Question } from "@heddle/builder";
import type { Json, JsonObject, JsonSchema } from "@heddle/language";
import { type ReactNode, useMemo, useState } from "react";
import { AppIcon } from "@/ui/app-icon";
import { Button } from "@/ui/button";
import { LazySchemaForm } from "@/ui/lazy-schema-form";
import type { Answer } from "./use-conversation";

type Props = { question: Question; onAnswer(answer: Answer): void };

export function QuestionAnswers({ question: { id, choices, field }, onAnswer }: Props): ReactNode {
  const short = choices.every((choice) => !choice.detail && !choice.app && choice.label.length < 28);
  return (
    <>
      {choices.length > 0 && (
        <div role="group" aria-label="Choices" className={short ? "flex flex-wrap gap-1.5" : "space-y-1.5"}>
          {choices.map((choice) => (
            <button
              key={choice.id}
              type="button"
              onClick={() => onAnswer({ questionId: id, choiceId: choice.id })}
              className={`card flex items-center gap-2.5 px-2.5 py-1.5 text-left hover:border-accent ${short ? "" : "w-full"}`}
            >
              {choice.app && <AppIcon app={choice.app} />}
              <span className="min-w-0 wrap-anywhere">
                <span className="font-medium">{choice.label}</span>
                {choice.detail && (
                  <span
                    title={choice.detail}
                    className={`text-xs text-muted ${choices.length > 5 ? "line-clamp-1" : "line-clamp-2"}`}
                  >
                    {choice.detail}
                  </span>
                )}
              </span>
            </button>
          ))}
        </div>
      )}
      {field && <FieldAnswer field={field} onAnswer={(value) => onAnswer({ questionId: id, value })} />}
    </>
  );
}

function FieldAnswer({ field, onAnswer }: { field: JsonSchema; onAnswer(value: Json): void }): ReactNode {
  const whole = !!field.properties;
  const schema = useMemo<JsonSchema>(
    () => (whole ? field : { type: "object", properties: { answer: field }, required: ["answer"] }),
    [field, whole],
  );
  const [value, setValue] = useState<JsonObject>({});
  const answer = whole ? value : (value.answer ?? field.default);
  return (
    <form
      aria-label="Your answer"
      className="card space-y-3 p-3"
      onSubmit={(event) => {
        event.preventDefault();
        if (answer !== undefined) onAnswer(answer);
      }}
    >
      <LazySchemaForm schema={schema} value={value} onChange={setValue} />
      <Button type="submit" size="sm" variant="primary" disabled={answer === undefined}>
        Use this
      </Button>
    </form>
  );
}
