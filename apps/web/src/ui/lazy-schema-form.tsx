import type { JsonObject } from "@heddle/language";
import dynamic from "next/dynamic";
import { Skeleton } from "./states";

export const LazySchemaForm = dynamic(
  () => import("@/forms/schema-form").then((module) => module.SchemaForm<JsonObject>),
  {
    loading: () => <Skeleton className="h-14" />,
  },
);
