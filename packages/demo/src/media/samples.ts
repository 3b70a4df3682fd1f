import { readFile } from "node:fs/promises";

const SAMPLES = {
  image: new URL("./stand-in.png", import.meta.url),
  video: new URL("./stand-in.mp4", import.meta.url),
  music: new URL("./stand-in.mp3", import.meta.url),
};

/** The same small file for every prompt. The picture and the clip say that they are stand-ins. */
export function readSample(kind: keyof typeof SAMPLES): Promise<Buffer<ArrayBuffer>> {
  return readFile(SAMPLES[kind]);
}
