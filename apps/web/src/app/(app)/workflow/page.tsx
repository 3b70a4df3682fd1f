"use client";

export { EditorPage as default } from "@/editor/editor-page";
