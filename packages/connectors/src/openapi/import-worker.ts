import { parentPort, workerData } from "node:worker_threads";
import { parseDocument } from "../sources/parse-document.ts";
import { importOpenApi } from "./import.ts";

parentPort!.postMessage(JSON.stringify(importOpenApi(parseDocument(workerData as string))));
