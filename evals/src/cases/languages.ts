import type { CaseSpec } from "./case.ts";
import {
  at,
  call,
  changed,
  created,
  cron,
  dealMoves,
  form,
  hire,
  lead,
  mail,
  ME,
  on,
  post,
  request,
  supportCase,
  weather,
} from "./shorthand.ts";

export const languages: CaseSpec[] = [
  {
    id: "german-won",
    area: "sales",
    request: "Wenn eine Verkaufschance über 40.000 gewonnen wird, poste ihren Namen in #wins.",
    expect: {
      status: "proposed",
      trigger: changed("Opportunity"),
      numbers: [40_000],
      scenarios: [
        { event: dealMoves("Closed Won", { Amount: 41_000 }), effects: [post("#wins", "Orion rollout")] },
        { event: dealMoves("Closed Won", { Amount: 39_000 }), effects: [] },
      ],
    },
  },
  {
    id: "spanish-rain",
    area: "personal",
    request:
      "Todos los días a las 8 de la tarde, envíame un correo si mañana la probabilidad de lluvia en Madrid supera el 70 por ciento.",
    expect: {
      status: "proposed",
      trigger: cron("0 20 * * *"),
      scenarios: [
        { results: weather("tomorrow", { rainChance: 71, conditions: "rain" }), effects: [mail(ME)] },
        { results: weather("tomorrow", { rainChance: 70, conditions: "rain" }), effects: [] },
      ],
    },
  },
  {
    id: "french-hire",
    area: "it",
    request: "Quand le formulaire de nouvel employé est envoyé, crée son compte Okta puis annonce son prénom dans #it.",
    expect: {
      status: "proposed",
      trigger: form("newEmployee"),
      scenarios: [
        { event: hire(), effects: [call("okta.createUser", { email: at("mirela.kovac") }), post("#it", "Mirela")] },
      ],
    },
  },
  {
    id: "japanese-case",
    area: "sales",
    request: "Salesforceで優先度がHighのケースが作成されたら、件名を #support に投稿してください。",
    expect: {
      status: "proposed",
      trigger: created("Case"),
      scenarios: [
        { event: supportCase({ Priority: "High" }), effects: [post("#support", "Export times out")] },
        { event: supportCase({ Priority: "Low" }), effects: [] },
      ],
    },
  },
  {
    id: "polish-requests",
    area: "it",
    request: "Daj znać, gdy w service desku pojawi się nowe zgłoszenie z biura w Austin.",
    facts: ["Wyślij e-mail z tytułem zgłoszenia na noah.fischer@larkspur.example."],
    expect: {
      status: "asked",
      trigger: on("desk.requestCreated"),
      scenarios: [
        { event: request({ fields: { office: "Austin" } }), effects: [mail(at("noah.fischer"), "Printer jams")] },
        { event: request({ fields: { office: "Remote" } }), effects: [] },
      ],
    },
  },
  {
    id: "portuguese-leads",
    area: "sales",
    request:
      "Sempre que for criado um lead com mais de duzentos funcionários, envie o nome da empresa por e-mail para priya.nair@larkspur.example.",
    expect: {
      status: "proposed",
      trigger: created("Lead"),
      numbers: [200],
      scenarios: [
        { event: lead({ NumberOfEmployees: 201 }), effects: [mail(at("priya.nair"), "Tagus Tiles")] },
        { event: lead({ NumberOfEmployees: 200 }), effects: [] },
      ],
    },
  },
];
