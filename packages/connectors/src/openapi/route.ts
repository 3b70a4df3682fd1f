/** How a list or an object is written in a query or a form. */
export type Spelling = {
  /** What joins a list's items. Without it, each item is a parameter of its own. */
  separator?: string;
  /** An object is sent as JSON text, as `name[key]=…`, or as one parameter for each field. */
  objects?: "json" | "brackets" | "fields";
};

/** How one input travels. */
export type RouteParameter = Spelling & {
  /** Its name among the step's inputs. */
  input: string;
  name: string;
  in: "path" | "query" | "header" | "cookie";
  /** In a path: `.a` and `;name=a` are RFC 6570's label and matrix forms, and `explode` gives each part its own mark. */
  style?: "label" | "matrix";
  explode?: true;
};

export type RouteBody = {
  mediaType: string;
  encoding: "json" | "form" | "multipart" | "raw";
  /** The multipart fields that are files. */
  files?: string[];
  /** The form fields whose spelling the document gives. In the others, lists repeat and objects are JSON. */
  spellings?: Record<string, Spelling>;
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
