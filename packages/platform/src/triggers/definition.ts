import { findConnector, type TriggerDefinition } from "@heddle/connectors";

export const appOf = (triggerName: string): string => triggerName.split(".")[0] as string;

export function definitionOf(triggerName: string): TriggerDefinition<unknown> | undefined {
  const app = appOf(triggerName);
  return findConnector(app)?.triggers?.find(({ name }) => `${app}.${name}` === triggerName);
}
