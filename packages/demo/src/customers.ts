const LINES = [
  "Acme Corporation|Manufacturing|Chicago",
  "Bluefin Logistics|Transportation|Rotterdam",
  "Cedar Health|Healthcare|Boston",
  "Dunmore Bank|Banking|Dublin",
  "Evergreen Energy|Energy|Denver",
  "Foxglove Retail|Retail|Manchester",
  "Granite Insurance|Insurance|Hartford",
  "Harbor & Pine|Hospitality|Seattle",
  "Ionic Software|Technology|Austin",
  "Juniper Schools|Education|Toronto",
  "Kestrel Air|Transportation|Madrid",
  "Lumen Biotech|Healthcare|Basel",
  "Meridian Media|Media|New York",
  "Nordlys Energi|Energy|Oslo",
  "O'Hara Foods|Retail|Cork",
  "Pinnacle Robotics|Manufacturing|Munich",
  "Quartz Analytics|Technology|London",
  "Riverbend Clinics|Healthcare|Portland",
  "Summit Outfitters|Retail|Boulder",
  "Tidewater Shipping|Transportation|Singapore",
  "Umber Studios|Media|Los Angeles",
  "Vantage Credit Union|Banking|Phoenix",
  "Willow Hotels|Hospitality|Lisbon",
  "Yarrow University|Education|Edinburgh",
  "Zephyr Telecom|Technology|Warsaw",
];

export type Customer = { name: string; industry: string; city: string; slug: string };

export const CUSTOMERS: Customer[] = LINES.map((line) => {
  const [name = "", industry = "", city = ""] = line.split("|");
  const slug = name
    .toLowerCase()
    .replace(/ corporation$|'/, "")
    .replaceAll(/[^a-z]+/g, "-");
  return { name, industry, city, slug };
});
