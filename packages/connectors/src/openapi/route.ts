/** How one input travels. */
export type RouteParameter = {
  /** Its name among the step's inputs. */
  input: string;
  name: string;
  in: "path" | "query" | "header" | "cookie";
  /** What joins a list's items. Without it, each item is a parameter of its own. */
  separator?: string;
  /** An object is sent as JSON text, as `name[key]=…`, or as one parameter for each field. */
  objects?: "json" | "brackets" | "fields";
};

export type RouteBody = {
  mediaType: string;
  encoding: "json" | "form" | "multipart" | "raw";
  /** The multipart fields that are files. */
  files?: string[];
  /** What joins a list's items, for the form fields that do not repeat. */
  separators?: Record<string, string>;
  /** An empty body is sent when the step gives none. */
  required?: true;
};

/** All that calling an operation needs, so that the document is not read again. */
export type Route = {
  method: string;
  path: string;
  server?: string;
  accept: string;
  parameters: RouteParameter[];
  body?: RouteBody;
};

export type OpenApiState = { server?: string; routes: Record<string, Route> };
