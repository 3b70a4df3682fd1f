import { type AuthConfig, namedKeys } from "../core/http/auth.ts";
import type { Discovery } from "../kit/contracts.ts";
import type { OpenApiState, RouteParameter } from "./route.ts";

/** Some documents list the API key as a plain parameter. No step may ask for what the connection keeps secret. */
export function withoutKeyInputs(discovery: Discovery & { state: OpenApiState }, config: AuthConfig): Discovery {
  const keys = namedKeys(config);
  const isKey = ({ in: place, name }: RouteParameter): boolean =>
    keys.some((key) => key.in === place && key.name === (place === "header" ? name.toLowerCase() : name));
  const steps = discovery.steps?.map((step) => {
    const supplied = discovery.state.routes[step.name]!.parameters.filter(isKey).map(({ input }) => input);
    const properties = Object.entries(step.input.properties ?? {}).filter(([name]) => !supplied.includes(name));
    const required = step.input.required?.filter((name) => !supplied.includes(name));
    return { ...step, input: { ...step.input, properties: Object.fromEntries(properties), required } };
  });
  return { ...discovery, steps };
}
