import { findConnector, type TriggerDefinition } from "@heddle/connectors";

export const appOf = (triggerName: string): string => triggerName.slice(0, triggerName.indexOf("."));

export function definitionOf(triggerName: string): TriggerDefinition<unknown> | undefined {
  const app = appOf(triggerName);
  return findConnector(app)?.triggers?.find(({ name }) => `${app}.${name}` === triggerName);
}
