export * from "./conversation/shapes.ts";
export * from "./models/model.ts";
export * from "./models/create-model.ts";
export * from "./models/roles.ts";
