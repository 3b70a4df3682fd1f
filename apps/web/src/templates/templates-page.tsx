"use client";

import { SearchX } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useOperation } from "@/api";
import { DemoOffer } from "@/demo/demo-offer";
import { Page, Section } from "@/shell/page";
import { SearchInput } from "@/ui/input";
import { EmptyState, Loaded } from "@/ui/states";
import { type Template, TemplateCards } from "./template-cards";

function matches({ name, description, category, apps }: Template, search: string): boolean {
  const text = [name, description, category, ...apps].join(" ").toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

export function TemplatesPage(): ReactNode {
  const [search, setSearch] = useState("");
  const list = useOperation("templates.list", {}, { live: ["catalog"] });
  const field = (
    <SearchInput label="Search templates" value={search} onChange={(event) => setSearch(event.target.value)} />
  );
  return (
    <Page title="Templates" actions={field}>
      <DemoOffer />
      <Loaded query={list}>
        {({ templates }) => {
          const found = templates.filter((template) => matches(template, search));
          if (found.length === 0) {
            return (
              <EmptyState icon={<SearchX />} title="No template matches">
                Describe what you need on Home instead.
              </EmptyState>
            );
          }
          return [...Map.groupBy(found, ({ category }) => category)].map(([category, group]) => (
            <Section key={category} title={category}>
              <TemplateCards templates={group} />
            </Section>
          ));
        }}
      </Loaded>
    </Page>
  );
}
